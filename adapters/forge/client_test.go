package forge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

const token = "a-secret-token"

// call makes one request of a server, and returns how often the server was asked and how long was waited.
func call(t *testing.T, method, path string, handle http.HandlerFunc) (requests int32, waits []time.Duration, err error) {
	var count atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		count.Add(1)
		handle(w, r)
	}))
	defer server.Close()
	api, _ := url.Parse(server.URL)
	client := Config{
		Token: func(context.Context) (string, error) { return token + "\r\n", nil },
		Sleep: func(_ context.Context, d time.Duration) error {
			waits = append(waits, d)
			return nil
		},
	}.Client(api)
	req, _ := http.NewRequestWithContext(t.Context(), method, server.URL+path, nil)
	resp, err := client.Do(req)
	if err == nil {
		resp.Body.Close()
	}
	return count.Load(), waits, err
}

func TestReadsWaitAsTheForgeAsks(t *testing.T) {
	const date = "Thu, 01 Jan 2026 00:00:00 GMT" // 1767225600
	for _, c := range []struct {
		status              int
		header, body, waits string
	}{
		{502, "", "<html>", "[500ms 1s 2s]"},
		{429, "Retry-After=7", "", "[7s 7s 7s]"},
		{403, "Retry-After=Thu, 01 Jan 2026 00:00:09 GMT", "", "[9s 9s 9s]"},
		{403, "X-Ratelimit-Remaining=0;X-Ratelimit-Reset=1767225630", "", "[30s 30s 30s]"},
		{403, "", `{"message":"You have exceeded a secondary rate limit"}`, "[1m0s 2m0s 4m0s]"},
		{200, "X-Ratelimit-Remaining=0;X-Ratelimit-Reset=1767225605", `{"errors":[{"type":"RATE_LIMITED"}]}`, "[5s 5s 5s]"},
		{200, "", `{"errors":[{"message":"You have exceeded a secondary rate limit"}]}`, "[1m0s 2m0s 4m0s]"},
		{422, "", `{"message":"Validation Failed","errors":[{"message":"was submitted too quickly"}]}`, "[1m0s 2m0s 4m0s]"},
		{422, "X-Ratelimit-Remaining=0", `{"message":"Validation Failed"}`, "[]"},
		{429, "Retry-After=3600", "", "[]"},
		{403, "X-Ratelimit-Remaining=9;X-Ratelimit-Reset=1767225630", "", "[]"},
		{404, "", "", "[]"},
	} {
		_, waits, err := call(t, http.MethodGet, "/graphql", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Date", date)
			for pair := range strings.SplitSeq(c.header, ";") {
				if name, value, ok := strings.Cut(pair, "="); ok {
					w.Header().Set(name, value)
				}
			}
			w.WriteHeader(c.status)
			_, _ = io.WriteString(w, c.body)
		})
		if err == nil || fmt.Sprint(waits) != c.waits || Denied(err) != (c.status == 403 && c.waits == "[]") {
			t.Errorf("%d %s: waited %v, want %s; got %v", c.status, c.header, waits, c.waits, err)
		}
	}
}

func TestAWriteIsSentOnce(t *testing.T) {
	requests, _, err := call(t, http.MethodPost, "/", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	if requests != 1 || !Transient(err) {
		t.Errorf("%d requests, %v", requests, err)
	}
}

func TestRetriesDoNotNest(t *testing.T) {
	tries := 0
	sleep := Sleeper(func(context.Context, time.Duration) error { return nil })
	err := sleep.Retry(t.Context(), func() error {
		return sleep.Retry(t.Context(), func() error {
			tries++
			return &Error{}
		})
	})
	if _, ok := errors.AsType[*Error](err); !ok || tries != maxTries {
		t.Errorf("%d tries, %v", tries, err)
	}
}

func TestBadAnswersAreRefusedAndTheTokenStays(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another server was asked") }))
	defer other.Close()
	for want, handle := range map[string]http.HandlerFunc{
		"not its URL": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, other.URL, http.StatusTemporaryRedirect)
		},
		"check its URL": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/moved", http.StatusMovedPermanently)
		},
		"not JSON":    func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>Sign in") },
		"larger than": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, maxAnswer+1)) },
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "10")
			_, _ = io.WriteString(w, "[]")
		},
		"no Bearer [redacted]": func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusUnauthorized)
			fmt.Fprintf(w, `{"message":"no\n%s"}`, r.Header.Get("Authorization"))
		},
	} {
		if _, _, err := call(t, http.MethodPost, "/", handle); !strings.Contains(fmt.Sprint(err), want) || strings.Contains(fmt.Sprint(err), token) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRefusal(f *testing.F) {
	f.Add(403, "7", "", `{"message":"rate limit","errors":[{"type":"RATE_LIMITED"}]}`)
	f.Add(429, "Thu, 01 Jan 2026 00:00:09 GMT", "-9223372036854775808", "<html>")
	f.Fuzz(func(t *testing.T, status int, after, reset, body string) {
		header := http.Header{"Retry-After": {after}, "X-Ratelimit-Reset": {reset}, "X-Ratelimit-Remaining": {"0"}}
		if limited, wait := rateLimit(status, header, explanation(status, []byte(body))); wait < 0 || limited && status/100 != 4 {
			t.Errorf("limited %t, with a wait of %s", limited, wait)
		}
	})
}
