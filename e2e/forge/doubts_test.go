package forge

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestEachDoubtIsRecordedAndReplayed(t *testing.T) {
	for name, c := range map[string]struct {
		rule string
		// arrange returns the address at which the doubt arises.
		arrange func(*job) string
	}{
		"a lost ledger": {"forge.ledger", func(j *job) string {
			j.run(1, j.named("eval", "--publish", j.review(division))...)
			j.Delete(j.Look().Comments[0])
			return j.Address().URL
		}},
		"newer blockers": {"forge.ledger", func(j *job) string {
			other := newJob(j.T, j.World)
			var readings atomic.Int32
			return j.proxy(func(r *http.Request) int {
				if strings.HasSuffix(r.URL.Path, "/issues/1/comments") && readings.Add(1) == 2 {
					other.run(1, other.named("eval", "--publish", other.review(division))...)
				}
				return 0
			})
		}},
		"unreadable permissions": {"forge.permissions", func(j *job) string {
			j.Start("maintainer", 12, "This must change.")
			return j.proxy(func(r *http.Request) int {
				if strings.HasSuffix(r.URL.Path, "/permission") {
					return http.StatusForbidden
				}
				return 0
			})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			j := newJob(t, world.GitHub(t))
			address, recorded, replayed := c.arrange(j), filepath.Join(j.dir, "case.json"), filepath.Join(j.dir, "replayed.json")
			report := j.judge(3, j.named("eval", "--publish", "--forge-url", address, "--record", recorded, j.review())...)
			j.has(fmt.Sprint(report.Reasons), c.rule)
			j.equal("the status", j.Status(j.Head()), "error")
			j.has(j.run(0, "replay", "--check", "--format", "json="+replayed, recorded), "incomplete, as recorded")
			j.equal("the replayed report", j.read(replayed), j.read(j.report()))
		})
	}
}

func TestAReportWithNoLedgerLeavesABlockedHeadBlocked(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		j := newJob(t, w)
		j.run(1, j.named("eval", "--publish", j.review(ignored))...)
		threads, softer := j.Look().Inline, ignored
		softer.Severity = schemas.Suggestion
		for _, findings := range [][]schemas.Finding{nil, {softer}} {
			j.judge(0, "eval", "--base", "main", j.review(findings...))
			j.has(j.run(0, j.named("publish", j.report())...), "published incomplete")
			j.equal("the status and the threads", []any{j.Status(j.Head()), j.Look().Inline}, []any{"error", threads})
		}
		j.run(1, j.named("eval", j.review(softer))...)

		file := filepath.Join(j.dir, "ledger.json")
		j.run(0, "eval", "--base", "main", "--ledger", file, j.review())
		j.run(1, j.named("eval", "--publish", "--ledger", file, j.review())...)

		j.Push(world.Source(fixed))
		j.run(0, j.named("eval", "--publish", j.review())...)
		j.judge(0, "eval", "--base", "main", j.review())
		j.has(j.run(0, j.named("publish", j.report())...), "published merge")
		j.equal("it merges", j.Merge(), true)
	})
}

// publishBare publishes a report that was made with no ledger, in the clone or in a job that has none.
func (j *job) publishBare(inClone bool, evalArgs ...string) string {
	j.Helper()
	_ = j.command(filepath.Join(temp, "reviewctl-bin", "reviewctl"), append([]string{"eval", "--base=main", "--format=json=" + j.report()}, evalArgs...)...).Run()
	cmd := j.command(filepath.Join(temp, "reviewctl-bin", "reviewctl"), j.named("publish", j.report())...)
	if !inClone {
		cmd.Dir = j.dir
	}
	j.exits(0, cmd)
	return j.Status(j.Head())
}

func TestARealFixPassesInReportsWithNoLedger(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.equal("a blocker", j.publishBare(true, j.review(ignored)), "failure")
	j.Push(world.Source(map[int]string{40: ignored.Locations[0].Quote + " // fine"}))
	j.equal("a comment on its line", j.publishBare(true, j.review()), "error")

	j.Push(world.Source(fixed))
	j.World.(world.History).ForcePush()
	j.git("reflog", "expire", "--expire=now", "--all")
	j.git("gc", "-q", "--prune=now")
	j.equal("a failed review", j.publishBare(true, j.write("model.json", "cut off")), "error")
	strict := j.TempDir()
	j.equal("writing a policy", os.WriteFile(filepath.Join(strict, "config.yaml"), []byte("rules: {rounds.fixed: {by_silence: false}}"), 0o600), nil)
	for _, flag := range []string{"--policy", "--org-policy"} {
		j.equal("another policy", j.publishBare(true, flag, strict, j.review()), "error")
	}
	j.equal("the fix", j.publishBare(true, j.review()), "success")
	j.equal("its thread is resolved", j.Look().Inline[0].Resolved, true)
}

func TestABlockerThatWasPublishedOutsideACloneCanBeFixed(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.equal("a blocker", j.publishBare(false, j.review(ignored)), "failure")
	j.Push(nil)
	j.equal("an empty commit", j.publishBare(false, j.review()), "error")
	j.run(1, j.named("eval", j.review())...)
	j.Push(world.Source(fixed))
	j.run(0, j.named("eval", "--publish", j.review())...)
}

func TestAnEditDoesNotFixABlockerThatIsRaisedAgainWithNoLedger(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	unquoted := ignored
	unquoted.Locations = []schemas.Location{{Path: "a.go", Line: 40}}
	j.run(1, j.named("eval", "--publish", j.review(unquoted))...)
	j.Push(world.Source(map[int]string{40: "file, _ := os.Create(name)"}))
	j.equal("it is raised again", j.publishBare(false, j.review(unquoted)), "failure")
	j.Push(nil)
	j.run(1, j.named("eval", "--publish", j.review())...)
}
