// Package modeltest is a scripted model server for tests. It speaks Messages, Responses, Chat Completions and
// Gemini, streamed or not, on loopback.
package modeltest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// The usage that every reply reports.
const (
	InputTokens  = 100
	OutputTokens = 20
)

// Reply is what the server answers to one request.
type Reply struct {
	Text string
	// Truncated marks the text as cut off by the limit on tokens.
	Truncated bool
	// Tool is called with Arguments, in place of an answer. Responses takes it as "namespace/name".
	Tool      string
	Arguments map[string]any
	// Status makes the reply an error, with Text as its message.
	Status int
	Header http.Header
	// Body is sent as it is, with Status or else 200.
	Body string
	// Hang keeps the request open until the client or the test ends.
	Hang bool
}

// Request is what a client sent.
type Request struct {
	Path, Query string
	Header      http.Header
	Body        string
}

// Server answers by a script.
type Server struct {
	URL string

	mu       sync.Mutex
	requests []Request
}

// Start serves the replies in order until the test ends. The last one is repeated.
func Start(t testing.TB, replies ...Reply) *Server {
	return StartFunc(t, func(earlier int, _ Request) Reply { return replies[min(earlier, len(replies)-1)] })
}

// StartFunc serves what script returns for each request, given the number of earlier ones.
func StartFunc(t testing.TB, script func(earlier int, r Request) Reply) *Server {
	s := new(Server)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		at := slices.IndexFunc(dialects, func(d dialect) bool { return strings.HasSuffix(r.URL.Path, d.suffix) })
		body, err := io.ReadAll(r.Body)
		if at < 0 || err != nil {
			http.NotFound(w, r)
			return
		}
		request := Request{Path: r.URL.Path, Query: r.URL.RawQuery, Header: r.Header, Body: string(body)}
		s.mu.Lock()
		reply := script(len(s.requests), request)
		s.requests = append(s.requests, request)
		s.mu.Unlock()
		for name, values := range reply.Header {
			w.Header()[name] = values
		}
		switch {
		case reply.Hang:
			select {
			case <-r.Context().Done():
			case <-t.Context().Done():
			}
		case reply.Body != "":
			w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
			fmt.Fprint(w, reply.Body)
		case reply.Status != 0:
			message := cmp.Or(reply.Text, http.StatusText(reply.Status))
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(reply.Status)
			fmt.Fprint(w, encode(object{"type": "error", "error": object{"type": "scripted", "code": reply.Status, "message": message}}))
		default:
			dialects[at].write(w, request, reply)
		}
	}))
	t.Cleanup(server.Close)
	s.URL = server.URL
	return s
}

// Requests returns what was received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

type object = map[string]any

func encode(value any) string {
	data, _ := json.Marshal(value) // replies are plain data
	return string(data)
}

func (r Request) streams() bool {
	var body struct{ Stream bool }
	return json.Unmarshal([]byte(r.Body), &body) == nil && body.Stream
}

func plain(w http.ResponseWriter, body object) {
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprint(w, encode(body))
}

func stream(w http.ResponseWriter, events ...object) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", encode(event))
	}
}
