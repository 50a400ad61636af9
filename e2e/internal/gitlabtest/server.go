// Package gitlabtest is a double of GitLab's API for one merge request, owner/team/app!1. It follows GitLab's
// documentation and source, and has never been compared with a running server.
package gitlabtest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// A token is "token-of-" and a login. The two others are the bot's too: one only reads, and one may not ask whose it is.
const (
	Repo          = "owner/team/app"
	Bot           = "project_42_bot_5f1e"
	ReadOnlyToken = "read-only-token"
	NamelessToken = "nameless-token"

	projectID = 42
	site      = "https://gitlab.invalid/" + Repo + "/-/merge_requests/1"
)

// Server is the double.
type Server struct {
	URL string

	mu    sync.Mutex
	state State
}

// call is a request, as a handler sees it.
type call struct {
	*State
	request *http.Request
	header  http.Header
	login   string
	body    []byte
}

type object = map[string]any

// Start serves the double on loopback until the test ends.
func Start(t testing.TB) *Server {
	s := &Server{state: State{Members: map[string]int{"owner": 50, Bot: 30}}}
	mux := http.NewServeMux()
	for pattern, handle := range routes() {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			s.mu.Lock()
			defer s.mu.Unlock()
			status, answer := (&call{State: &s.state, request: r, header: w.Header(), body: body}).serve(handle)
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("RateLimit-Limit", "60") // the SDK would pace itself by this, with the real clock
			if w.WriteHeader(status); answer != nil {
				_ = json.NewEncoder(w).Encode(answer)
			}
		})
	}
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("the double has no %s %s", r.Method, r.URL)
		w.WriteHeader(http.StatusNotFound)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Do reads or changes the merge request, as a person would through the site.
func (s *Server) Do(f func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(&s.state)
}

func (c *call) serve(handle func(*call) (int, any)) (int, any) {
	token, path := strings.TrimPrefix(c.request.Header.Get("Authorization"), "Bearer "), c.request.URL.Path
	login, known := strings.CutPrefix(token, "token-of-")
	if c.login = login; token == ReadOnlyToken || token == NamelessToken {
		c.login, known = Bot, true
	}
	project, writes := c.request.PathValue("project"), c.request.Method != http.MethodGet && path != "/api/graphql"
	switch {
	case !known:
		return refuse(http.StatusUnauthorized)
	case !slices.Contains([]string{"", Repo, strconv.Itoa(projectID)}, project), c.id("iid") > 2:
		return refuse(http.StatusNotFound)
	case token == ReadOnlyToken && writes, token == NamelessToken && path == "/api/v4/user":
		return http.StatusForbidden, object{"error": "insufficient_scope"}
	case c.Moved && writes && project == Repo:
		return refuse(http.StatusMethodNotAllowed)
	}
	return handle(c)
}

func refuse(status int) (int, any) {
	return status, object{"message": strconv.Itoa(status) + " " + http.StatusText(status)}
}

func invalid(field, why string) (int, any) {
	return http.StatusBadRequest, object{"message": object{field: []string{why}}}
}

func (c *call) query(name string) string { return c.request.URL.Query().Get(name) }

func (c *call) id(name string) int64 {
	id, _ := strconv.ParseInt(c.request.PathValue(name), 10, 64)
	return id
}

// page answers with one page of a list, and no total.
func (c *call) page(list []object) (int, any) {
	size, _ := strconv.Atoi(c.query("per_page"))
	number, _ := strconv.Atoi(c.query("page"))
	if size, number = min(cmp.Or(size, 20), 100), max(number, 1); number*size < len(list) {
		c.header.Set("X-Next-Page", strconv.Itoa(number+1))
	}
	return http.StatusOK, append([]object{}, list[min(len(list), (number-1)*size):min(len(list), number*size)]...)
}

// user gives each login an id when it is first shown.
func (s *State) user(login string) object {
	if login == "" {
		return nil
	}
	if !slices.Contains(s.users, login) {
		s.users = append(s.users, login)
	}
	return object{"id": slices.Index(s.users, login) + 1, "username": login, "state": "active"}
}
