//go:build e2e && unix

package giteatest

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
)

// Object is a JSON request.
type Object = map[string]any

// User is an account that is no administrator of the server.
type User struct {
	Name, Token string

	server *Server
}

// User makes an account, with a token that may write repositories, issues and its own profile.
func (s *Server) User(t testing.TB, name string) *User {
	t.Helper()
	s.admin.API(t, http.MethodPost, "/admin/users", Object{
		"username": name, "password": password, "email": name + "@example.invalid", "must_change_password": false,
	}, nil)
	return (&User{Name: name, server: s}).WithScopes(t, "write:repository", "write:issue", "write:user")
}

// WithScopes returns the same account with a new token.
func (u *User) WithScopes(t testing.TB, scopes ...string) *User {
	t.Helper()
	var token struct{ SHA1 string }
	fresh := &User{Name: u.Name, server: u.server}
	fresh.API(t, http.MethodPost, "/users/"+u.Name+"/tokens", Object{"name": t.Name() + strings.Join(scopes, " "), "scopes": scopes}, &token)
	fresh.Token = token.SHA1
	return fresh
}

// Try calls a path under /api/v1, and returns the status and the answer.
func (u *User) Try(t testing.TB, method, path string, body any) (int, []byte) {
	t.Helper()
	var data []byte
	if body != nil {
		var err error
		data, err = json.Marshal(body)
		check(t, err)
	}
	req := request(t, method, u.server.URL+"/api/v1"+path, bytes.NewReader(data))
	req.Header.Set("Content-Type", "application/json")
	if u.Token == "" {
		req.SetBasicAuth(u.Name, password)
	} else {
		req.Header.Set("Authorization", "token "+u.Token)
	}
	return send(t, http.DefaultClient, req)
}

// API is Try for a call that must succeed. It decodes the answer into result, unless that is nil.
func (u *User) API(t testing.TB, method, path string, body, result any) {
	t.Helper()
	status, answer := u.Try(t, method, path, body)
	if status/100 != 2 {
		t.Fatalf("%s %s as %s: %d %s", method, path, u.Name, status, answer)
	}
	if result != nil {
		check(t, json.Unmarshal(answer, result))
	}
}

// submit signs in as a browser does and posts a form, for what the API cannot do.
func (u *User) submit(t testing.TB, path string, form url.Values) {
	t.Helper()
	jar, err := cookiejar.New(nil)
	check(t, err)
	browser := &http.Client{Jar: jar}
	post := func(path string, form url.Values) {
		page := request(t, http.MethodGet, u.server.URL+"/user/login", nil)
		send(t, browser, page)
		for _, cookie := range jar.Cookies(page.URL) {
			if cookie.Name == "_csrf" {
				form.Set("_csrf", cookie.Value)
			}
		}
		req := request(t, http.MethodPost, u.server.URL+path, strings.NewReader(form.Encode()))
		req.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		if status, answer := send(t, browser, req); status != http.StatusOK {
			t.Fatalf("POST %s as %s: %d %.300s", path, u.Name, status, answer)
		}
	}
	post("/user/login", url.Values{"user_name": {u.Name}, "password": {password}})
	post(path, form)
}
