package forge

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func blocker(title, body string, line int, quote string) schemas.Finding {
	return schemas.Finding{Title: title, Body: body, Severity: schemas.Important, Locations: []schemas.Location{{Path: "a.go", Line: line, Quote: quote}}}
}

var (
	division = blocker("Division by zero when count is 0", "An empty list makes count zero, and the division panics.", 10, "total := sum / count")
	ignored  = blocker("The error from os.Open is ignored", "A missing file gives a nil file, which is then read.", 40, "file, _ := os.Open(name)")
	fixed    = map[int]string{10: "total := sum / count", 40: "file := mustOpen(name)"}
)

func (j *job) thread(id string) world.Comment {
	j.Helper()
	inline := j.Look().Inline
	i := slices.IndexFunc(inline, func(c world.Comment) bool { return c.Author == j.Address().Bot && strings.Contains(c.Body, id) })
	if i < 0 {
		j.Fatalf("finding %s has no thread: %+v", id, inline)
	}
	return inline[i]
}

// proxy passes requests on to the test's forge, unless intercept returns a status to answer with.
func (j *job) proxy(intercept func(*http.Request) (status int)) string {
	forge, err := url.Parse(j.Address().URL)
	if err != nil {
		j.Fatal(err)
	}
	proxy := httputil.NewSingleHostReverseProxy(forge)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if status := intercept(r); status != 0 {
			w.WriteHeader(status)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	j.Cleanup(server.Close)
	return server.URL
}

// pushingProxy runs push just before a review is submitted.
func (j *job) pushingProxy(push func()) string {
	once, submits := sync.OnceFunc(push), map[string]string{"github": "/events", "gitea": "/reviews", "gitlab": "/discussions"}[j.Address().Kind]
	return j.proxy(func(r *http.Request) int {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, submits) {
			once()
		}
		return 0
	})
}

func TestThreeRoundsEndInAMerge(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j := newJob(t, w)
		publish := func(code int, findings ...schemas.Finding) schemas.Report {
			t.Helper()
			return j.judge(code, j.named("eval", "--publish", j.review(findings...))...)
		}

		t.Log("round 1: two blockers, published twice")
		first := publish(1, division, ignored)
		divisionID, ignoredID := j.on(first, division).ID, j.on(first, ignored).ID
		page := j.Look()
		j.equal("the page", []any{len(page.Comments), len(page.Inline), j.Status(j.Head())}, []any{1, 2, "failure"})
		j.equal("the reviews", len(page.Reviews), map[string]int{"github": 1, "gitea": 1}[j.Address().Kind])
		j.equal("it merges", j.Merge(), false)
		publish(1, division, ignored)
		j.equal("the page after the same run", j.Look(), page)
		publish(1)
		j.equal("the threads after a run that missed them", j.Look().Inline, page.Inline)

		t.Log("a reply, and a decline by a maintainer and by a stranger")
		j.Reply("author", j.thread(ignoredID), "I will look into it.")
		j.Reply("maintainer", j.thread(divisionID), "/reviewctl decline the list is never empty")
		j.Say("stranger", "/reviewctl decline "+ignoredID+" who cares")
		decided := j.judge(1, j.named("eval", "--publish")...)
		j.equal("the states", []any{j.on(decided, division).Status, j.on(decided, ignored).Status}, []any{"declined", "open"})

		t.Log("round 2: a push in mid-publication")
		j.Push(map[string]string{"notes.txt": "one\n"})
		page, overtaken := j.Look(), j.Head()
		novel := blocker("step12 runs before the lock is taken", "Two goroutines race here.", 12, "step12()")
		proxy := j.pushingProxy(func() { j.Push(map[string]string{"notes.txt": "two\n"}) })
		j.has(j.run(2, j.named("eval", "--publish", "--forge-url", proxy, j.review(ignored, novel))...), "stale")
		after := j.Look()
		j.equal("the page", []any{after.Comments, after.Reviews, after.Pending, len(after.Inline)}, []any{page.Comments, page.Reviews, page.Pending, len(page.Inline)})
		j.equal("the statuses", []string{j.Status(overtaken), j.Status(j.Head())}, []string{"", ""})

		reworded := blocker("os.Open error is ignored, so file can be nil", "When the file is missing, the nil file is read.", 40, "file, _ := os.Open(name)")
		second := publish(1, division, reworded)
		j.equal("round 2", []any{second.Round, j.on(second, reworded).ID, j.on(second, division).Status}, []any{2, ignoredID, "declined"})
		j.equal("the inline comments", len(j.Look().Inline), len(page.Inline))
		j.equal("it merges", j.Merge(), false)

		t.Log("round 3: the fix")
		j.Push(world.Source(fixed))
		third := publish(0, division)
		j.equal("round 3", []any{third.Round, j.on(third, reworded).Status, j.Status(j.Head())}, []any{3, "fixed", "success"})
		j.has(fmt.Sprint(j.Look().Inline), "I will look into it.")
		j.equal("the thread is resolved", j.thread(ignoredID).Resolved, j.Address().Kind != "gitea")
		j.equal("the summary's id", j.Look().Comments[0].ID, page.Comments[0].ID)
		j.equal("it merges", j.Merge(), true)
	})
}

func TestRoundsAreRememberedAcrossTwoJobs(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		reader, writer := newJob(t, w), newJob(t, w)
		reader.env["REVIEWCTL_TOKEN"] = w.Address().ReadOnlyToken
		round := func(code int, findings ...schemas.Finding) schemas.Report {
			t.Helper()
			report := reader.judge(code, reader.named("eval", reader.review(findings...))...)
			writer.run(0, writer.named("publish", reader.report())...)
			return report
		}
		round(1, ignored)
		w.Push(map[string]string{"notes.txt": "one\n"})
		writer.has(writer.run(2, writer.named("publish", reader.report())...), "stale")
		reader.equal("the blocker is carried", reader.on(round(1), ignored).Carried, true)
		w.Push(world.Source(fixed))
		reader.equal("the blocker", reader.on(round(0), ignored).Status, "fixed")
		reader.equal("the status", w.Status(w.Head()), "success")
	})
}

func TestActionsNeedNoFlags(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j := newJob(t, w)
		if w.Address().Kind == "gitlab" {
			t.Skip("GitLab has no Actions")
		}
		j.inActions(j.pullEvent())
		head := j.Head()
		j.git("checkout", "-q", "--detach", "main")
		j.git("merge", "-q", "--no-ff", "-m", "A trial merge", "topic")

		j.has(j.run(1, "eval", "--dry-run", j.review(division)), "would comment on a.go:10")
		j.env["GITHUB_TOKEN"] = j.Address().ReadOnlyToken
		j.has(j.run(1, "eval", "--publish", j.review(division)), "::error file=a.go,line=10")
		j.has(j.read(j.env["GITHUB_STEP_SUMMARY"]), division.Title)
		j.equal("the judged head", j.judge(1, "eval", "--pr=auto", j.review(division)).Change.Head, head)
		j.has(j.run(1, "publish", j.report()), "::error file=a.go,line=10")
		j.equal("the page", j.Look(), world.Page{})

		j.env["GITHUB_TOKEN"] = j.Address().Token
		echo := division
		echo.Body += " " + j.Address().Token
		j.run(1, "eval", "--publish", j.review(echo))
		j.has(j.Look().Inline[0].Body, "redacted")
		j.equal("the status", j.Status(head), "failure")
		j.run(2, "eval", "--publish", "--policy", "nowhere", j.review())
		j.equal("the status without a verdict", j.Status(head), "error")

		j.git("checkout", "-q", "topic")
		j.Push(nil)
		j.has(j.run(2, "eval", "--publish", j.review()), "this job is stale")
	})
}

func TestAMergeQueueGetsOnlyAStatus(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.git("checkout", "-q", "--detach", "main")
	j.git("merge", "-q", "--no-ff", "-m", "Queued", "topic")
	queued := j.git("rev-parse", "HEAD")
	world.Double(j.World, func(s *world.State) { s.Commits = slices.Insert(s.Commits, 0, queued) })
	j.inActions(map[string]any{"merge_group": map[string]string{
		"head_sha": queued, "base_sha": j.git("rev-parse", "main"), "head_ref": "refs/heads/gh-readonly-queue/main/pr-1-" + j.Head(),
	}})
	j.run(0, "eval", "--publish", j.review())
	j.equal("the statuses", []string{j.Status(queued), j.Status(j.Head())}, []string{"success", ""})
	j.judge(1, "eval", "--pr=auto", j.review(division))
	j.run(0, "publish", j.report())
	j.equal("the status and the page", []any{j.Status(queued), j.Look()}, []any{"failure", world.Page{}})
}
