package webhook

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

func event(action, rest string) string {
	return fmt.Sprintf(`{"action":%q,"repository":{"full_name":"Acme/App"},"sender":{"login":"ann"},%s}`, action, rest)
}

const (
	onPull  = `"pull_request":{"number":7,"head":{"sha":"abc"}}`
	onIssue = `"issue":{"number":7,"pull_request":{"url":"x"}}`
	asking  = `,"comment":{"body":"/reviewctl review"}`
)

func sign(secret, body string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(body))
	return hex.EncodeToString(mac.Sum(nil))
}

func TestAnswers(t *testing.T) {
	push := event("synchronize", onPull)
	github := func(body string) http.Header {
		return http.Header{"X-Github-Event": {"pull_request"}, "X-Hub-Signature-256": {"sha256=" + sign("secret", body)}}
	}
	own := func(forge, secret string) http.Header {
		return http.Header{"X-" + forge + "-Event": {"pull_request"}, "X-" + forge + "-Signature": {sign(secret, push)}}
	}
	for name, c := range map[string]struct {
		gitea  bool
		body   string
		header http.Header
		store  error
		want   string
	}{
		"GitHub":             {body: push, want: "202 accepted"},
		"a form":             {body: "payload=" + url.QueryEscape(push), want: "202 accepted"},
		"Gitea":              {gitea: true, body: push, header: own("Gitea", "secret"), want: "202 accepted"},
		"Forgejo":            {gitea: true, body: push, header: own("Forgejo", "secret"), want: "202 accepted"},
		"Gitea's form":       {gitea: true, body: "payload=" + url.QueryEscape(push), header: own("Gitea", "secret"), want: "202 accepted"},
		"another secret":     {gitea: true, body: push, header: own("Gitea", "other"), want: "401 unsigned"},
		"no signature":       {body: push, header: http.Header{"X-Github-Event": {"pull_request"}}, want: "401 unsigned"},
		"a changed body":     {body: push + " ", header: github(push), want: "401 unsigned"},
		"the wrong forge":    {gitea: true, body: push, want: "400 invalid"},
		"no JSON":            {body: "{", want: "400 invalid"},
		"deep JSON":          {body: `{"a":` + strings.Repeat("[", 1<<20), want: "400 invalid"},
		"a path for a name":  {body: strings.Replace(push, "Acme/App", "acme/../x", 1), want: "400 invalid"},
		"too large":          {body: push + strings.Repeat(" ", maxBody), want: "413 too-large"},
		"another repository": {body: strings.Replace(push, "App", "Other", 1), want: "403 not-allowed"},
		"its own event":      {body: strings.Replace(push, "ann", "bot", 1), want: "200 ignored"},
		"an assignment":      {body: event("assigned", onPull), want: "200 ignored"},
		"no database":        {body: push, store: errors.New("down"), want: "503 error"},
	} {
		stored := false
		handler := New(Options{
			GitHub: !c.gitea, Secret: "secret", Log: slog.New(slog.DiscardHandler), Observe: func(string, time.Duration) {},
			Allows: func(repo string) bool { return repo == "acme/app" }, IsOwn: func(sender string) bool { return sender == "bot" },
			Receive: func(context.Context, store.Delivery) (bool, error) { stored = c.store == nil; return stored, c.store },
		})
		// The reader hides the length, as a chunked body does.
		request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/webhook", io.MultiReader(strings.NewReader(c.body)))
		if request.Header = c.header; c.header == nil {
			request.Header = github(c.body)
		}
		answer := httptest.NewRecorder()
		handler.ServeHTTP(answer, request)
		if got := fmt.Sprint(answer.Code, " ", answer.Body); !strings.HasPrefix(got, c.want) || stored != (answer.Code == http.StatusAccepted) {
			t.Errorf("%s: %q, stored %v; want %q", name, got, stored, c.want)
		}
		if !handler.buffered.TryAcquire(maxBuffered) {
			t.Errorf("%s: the body's memory is still charged", name)
		}
	}
}

func TestOnlyAThreadsEventCanRecur(t *testing.T) {
	for name, want := range map[string]int{"pull_request_review": 1, "pull_request_review_thread": 2} {
		digests, body := map[string]bool{}, event("unresolved", onPull)
		handler := New(Options{
			GitHub: true, Allows: func(string) bool { return true }, IsOwn: func(string) bool { return false },
			Receive: func(_ context.Context, d store.Delivery) (bool, error) { digests[d.Digest] = true; return true, nil },
		})
		for _, id := range []string{"1", "2"} {
			handler.accept(&http.Request{Header: http.Header{"X-Github-Event": {name}, "X-Github-Delivery": {id}}}, []byte(body))
		}
		if len(digests) != want {
			t.Errorf("one %s under two ids has %d digests, want %d", name, len(digests), want)
		}
	}
}

func TestMeanings(t *testing.T) {
	for _, c := range []struct {
		event, body string
		want        store.Action
	}{
		{"pull_request", event("opened", onPull), store.Opened},
		{"pull_request", event("ready_for_review", onPull), store.Opened},
		{"pull_request", event("edited", onPull+`,"changes":{"title":{"from":"wip: Add"}}`), store.Opened},
		{"pull_request", event("edited", `"pull_request":{"number":7,"draft":true},"changes":{"title":{"from":"WIP: Add"}}`), store.Discussed},
		{"pull_request", event("edited", onPull+`,"changes":{"title":{"from":"Add"}}`), store.Discussed},
		{"pull_request", event("synchronized", onPull), store.Pushed},
		{"pull_request", event("closed", onPull), store.Closed},
		{"pull_request", event("unlabeled", onPull), store.Discussed},
		{"pull_request", event("label_cleared", onPull), store.Discussed},
		{"pull_request_approved", event("reviewed", onPull), store.Discussed},
		{"pull_request_review", event("dismissed", onPull+`,"review":{"body":"/reviewctl rerun"}`), store.Discussed},
		{"pull_request_review", event("submitted", onPull+`,"review":{"body":"/reviewctl rerun"}`), store.AskRerun},
		{"pull_request_review_thread", event("resolved", onPull), store.Discussed},
		{"issue_comment", event("created", onIssue+asking), store.AskReview},
		{"issue_comment", event("edited", onIssue+asking), store.Discussed},
		{"issue_comment", event("deleted", onIssue+asking), store.Discussed},
		{"issue_comment", event("created", onIssue+`,"comment":{"body":"/reviewctl decline I1 no"}`), store.Discussed},
		{"issue_comment", event("created", `"issue":{"number":7,"pull_request":null}`+asking), ""},
		{"ping", `{"zen":"x"}`, ""},
	} {
		d, err := parse(c.event, []byte(c.body))
		if err != nil || d.Action != c.want || c.want != "" && d.Pull != (store.Pull{Repo: "acme/app", Number: 7}) {
			t.Errorf("%s %s\n= %+v, %v; want %q", c.event, c.body, d, err, c.want)
		}
	}
}

func TestCommands(t *testing.T) {
	for comment, want := range map[string]store.Action{
		"Thanks!\r\n  /ReviewCtl  Review please\r\n": store.AskReview,
		"/reviewctl rerun\n/reviewctl review":        store.AskRerun,
		"> /reviewctl review":                        "",
		"/reviewctl reviewed":                        "",
		"/reviewctl retry":                           "",
	} {
		if got := command(comment); got != want {
			t.Errorf("command(%q) = %q, want %q", comment, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("pull_request", event("opened", onPull))
	f.Add("pull_request", "payload="+url.QueryEscape(event("edited", onPull)))
	f.Add("issue_comment", event("created", onIssue+asking))
	f.Fuzz(func(t *testing.T, event, body string) {
		d, err := parse(event, []byte(body))
		if err == nil && d.Action != "" && (d.Number < 1 || d.Action == store.Retry || strings.Count(d.Repo, "/") != 1 ||
			strings.ContainsAny(d.Repo, " ?#%\\") || strings.Contains(d.Sender+d.Head, "\x00")) {
			t.Errorf("accepted %+v", d)
		}
	})
}
