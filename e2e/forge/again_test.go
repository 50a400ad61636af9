package forge

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
)

func TestJudgingAgainKeepsAFailedReviewerMissing(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	second := func(status string) string {
		return j.write("second.json", map[string]any{"reviewer": map[string]string{"name": "second"}, "status": status, "findings": []any{}})
	}
	j.run(3, j.named("eval", "--publish", j.review(), second("failed"))...)
	for range 2 {
		j.has(j.run(3, j.named("eval", "--publish", "--again")...), "the review by second does not count")
	}
	j.run(0, j.named("eval", "--publish", j.review(), second("complete"))...)
	j.run(0, j.named("eval", "--publish", "--again")...)

	j.Delete(j.Look().Comments[0])
	j.run(3, j.named("eval", "--publish", "--again")...)
	j.equal("the status of a pass whose ledger is gone", j.Status(j.Head()), "error")
}

// The job that the comment starts may have published before this one does.
func TestACommentDuringAPublicationCounts(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	id := j.on(j.judge(1, j.named("eval", "--publish", j.review(division))...), division).ID
	j.Say("maintainer", "/reviewctl decline "+id+" The list is never empty.")
	reopen := sync.OnceFunc(func() { j.Say("maintainer", "/reviewctl reopen "+id+" It can be.") })
	address := j.proxy(func(r *http.Request) int {
		if r.Method == http.MethodPatch {
			reopen()
		}
		return 0
	})
	j.run(1, j.named("eval", "--publish", "--again", "--forge-url", address)...)
	j.equal("the status", j.Status(j.Head()), "failure")
}

func TestDependabotPublishesNoUnsignedLedger(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.inActions(j.pullEvent())
	key := j.env["REVIEWCTL_LEDGER_KEY"]
	j.env["GITHUB_ACTOR"], j.env["REVIEWCTL_LEDGER_KEY"] = "dependabot[bot]", ""
	j.has(j.run(2, "eval", "--publish", j.review()), "Dependabot secrets")
	j.equal("the page", j.Look(), world.Page{})
	j.env["REVIEWCTL_LEDGER_KEY"] = key
	j.run(0, "eval", "--publish", j.review())
}

// The job that the new base starts may not be able to cancel this one.
func TestAPassAgainstAFormerBaseIsNotPublished(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.judge(0, j.named("eval", j.review())...)
	address := j.proxy(func(r *http.Request) int {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/comments") {
			world.Double(j.World, func(s *world.State) { s.BaseRef = "release" })
		}
		return 0
	})
	j.has(j.run(2, j.named("eval", "--publish", "--forge-url", address, j.review())...), "base is now release")
	j.has(j.run(2, j.named("publish", j.report())...), "base is now release")
	j.equal("the page and the status", []any{j.Look(), j.Status(j.Head())}, []any{world.Page{}, ""})
}
