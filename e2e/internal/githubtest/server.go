// Package githubtest is a double of GitHub's API for one pull request, owner/app#1. It enforces the rules that
// GitHub's own descriptions leave out: anchors, sizes, and what may be done to a review.
package githubtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

// The accounts. A token is "token-of-" and a login. ReadOnlyToken is the bot's too, as in a fork's workflow.
const (
	Bot           = "reviewer[bot]"
	ReadOnlyToken = "read-only-token"
)

// Hunk is the lines that one hunk of the diff shows.
type Hunk struct{ OldStart, OldLines, NewStart, NewLines int }

// Comment is a comment. An inline one has a Review; its Line is 0 once it is outdated.
type Comment struct {
	ID, Review, ReplyTo    int64
	Author, Editor, Body   string
	Path, Side, ResolvedBy string
	StartLine, Line        int
	commit                 string
	originalLine           int
	created, updated       time.Time
}

// Review is a review.
type Review struct {
	ID                          int64
	Author, Body, State, Commit string
	Minimized                   bool
	submitted                   time.Time
}

// Status is a commit status.
type Status struct {
	State, Context, Description string
	TargetURL                   string `json:"target_url"`
	commit, creator             string
	created                     time.Time
}

// Label is a label with the login that set it.
type Label struct{ Name, By string }

// State is the pull request. The last of its Commits is the head.
type State struct {
	Base string
	// BaseRef is main if it is empty.
	BaseRef     string
	Commits     []string
	Diff        map[string][]Hunk
	Permissions map[string]string
	Labels      []Label
	Comments    []*Comment
	Reviews     []*Review
	Statuses    []Status
	// Teams holds the teams of each login. If it is nil, the token may not read them.
	Teams map[string][]string
	// PushedAway are the commits that each force-push removed, oldest first.
	PushedAway [][]string
	// OtherPulls has the heads of the other open pull requests, by number. Only their statuses can be read and set.
	OtherPulls map[int]string
	// NoResolving makes the token lack contents: write, and NoViewer hides its account even from GraphQL.
	NoResolving, NoViewer bool

	clock int64
}

// Server is the double.
type Server struct {
	URL string

	mu    sync.Mutex
	state State
}

// Exchange is a request with its answer. Route is the path's template in GitHub's description.
type Exchange struct {
	Request          *http.Request
	Route            string
	Body, AnswerBody []byte
	Status           int
}

// call is a request, as a handler sees it.
type call struct {
	*State
	*http.Request
	header http.Header
	login  string
	body   []byte
}

type object = map[string]any

// Start serves the double on loopback until the test ends, and shows each exchange to check, if there is one.
func Start(t testing.TB, check func(Exchange) error) *Server {
	s := &Server{state: State{Permissions: map[string]string{"owner": "admin"}}}
	mux := http.NewServeMux()
	for pattern, handle := range routes() {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			body, _ := io.ReadAll(r.Body)
			status, answer := s.serve(handle, &call{Request: r, header: w.Header(), body: body})
			if _, route, _ := strings.Cut(pattern, " "); check != nil {
				if err := check(Exchange{Request: r, Route: route, Body: body, AnswerBody: answer, Status: status}); err != nil {
					t.Errorf("%s %s is not as GitHub describes it: %.2000v", r.Method, r.URL, err)
				}
			}
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_, _ = w.Write(answer)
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

// Do reads or changes the pull request, as a person would through the site.
func (s *Server) Do(f func(*State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f(&s.state)
}

func (s *Server) serve(handle func(*call) (int, any), c *call) (int, []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	token := strings.TrimPrefix(c.Header.Get("Authorization"), "Bearer ")
	login, known := strings.CutPrefix(token, "token-of-")
	if c.State, c.login = &s.state, login; token == ReadOnlyToken {
		c.login, known = Bot, true
	}
	var status int
	var answer any
	switch {
	case !known:
		status, answer = refuse(http.StatusUnauthorized, "Bad credentials")
	case c.URL.Path != "/user" && c.URL.Path != "/graphql" && !strings.HasPrefix(c.URL.Path, "/repos/owner/app/"),
		c.PathValue("pull_number")+c.PathValue("issue_number") != "" && c.PathValue("pull_number")+c.PathValue("issue_number") != "1":
		status, answer = refuse(http.StatusNotFound, "Not Found")
	case token == ReadOnlyToken && c.Method != http.MethodGet && c.URL.Path != "/graphql":
		status, answer = refuse(http.StatusForbidden, "Resource not accessible by integration")
	default:
		status, answer = handle(c)
	}
	if answer == nil {
		return status, nil
	}
	data, _ := json.Marshal(answer) // it is made of maps, lists and scalars
	return status, data
}

func refuse(status int, message string) (int, any) {
	return status, object{"message": message, "documentation_url": site}
}

// tick gives a new id, and a time one second after the last.
func (s *State) tick() (int64, time.Time) {
	s.clock++
	return s.clock, epoch.Add(time.Duration(s.clock) * time.Second)
}

// Head is the last commit.
func (s *State) Head() string { return s.Commits[len(s.Commits)-1] }

// Add adds a comment, and gives it its id.
func (s *State) Add(c Comment) *Comment {
	c.ID, c.created = s.tick()
	c.updated, c.commit, c.originalLine = c.created, s.Head(), c.Line
	s.Comments = append(s.Comments, &c)
	return &c
}

// AddReview adds a review, and gives it its id.
func (s *State) AddReview(r Review) *Review {
	r.ID, r.submitted = s.tick()
	s.Reviews = append(s.Reviews, &r)
	return &r
}

// Comment finds a comment, or returns nil.
func (s *State) Comment(id int64) *Comment {
	return find(s.Comments, func(c *Comment) bool { return c.ID == id })
}

// Edit changes a comment's body.
func (s *State) Edit(c *Comment, editor, body string) {
	_, c.updated = s.tick()
	c.Editor, c.Body = editor, body
}

// Delete removes a comment. The first reply to it then starts the thread.
func (s *State) Delete(id int64) {
	s.Comments = slices.DeleteFunc(s.Comments, func(c *Comment) bool { return c.ID == id })
	var first int64
	for _, c := range s.Comments {
		if c.ReplyTo == id {
			if c.ReplyTo = first; first == 0 {
				first = c.ID
			}
		}
	}
}

// Status is a commit's latest status of that name.
func (s *State) Status(commit, name string) Status {
	for _, status := range slices.Backward(s.Statuses) {
		if status.commit == commit && status.Context == name {
			return status
		}
	}
	return Status{}
}

func find[T any](list []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(list, match); i >= 0 {
		return list[i]
	}
	return nil
}

// page answers with one page of a list, and links to the next.
func (c *call) page(list []object) (int, any) {
	size, _ := strconv.Atoi(c.URL.Query().Get("per_page"))
	number, _ := strconv.Atoi(c.URL.Query().Get("page"))
	if size, number = min(size, 100), max(number, 1); size < 1 {
		size = 30
	}
	if number*size < len(list) {
		c.header.Set("Link", fmt.Sprintf(`<http://%s%s?per_page=%d&page=%d>; rel="next"`, c.Host, c.URL.Path, size, number+1))
	}
	return http.StatusOK, append([]object{}, list[min(len(list), (number-1)*size):min(len(list), number*size)]...)
}

func (c *call) id(name string) int64 {
	id, _ := strconv.ParseInt(c.PathValue(name), 10, 64)
	return id
}
