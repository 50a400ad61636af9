package forge

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	rabbitDone = "**Actionable comments posted: 1**"
	codexDone  = "### 💡 Codex Review"
)

// hostedJob is a job whose policy has CodeRabbit and Codex as reviewers.
type hostedJob struct {
	*job
	world         world.Hosted
	rabbit, codex string
}

func eachHosted(t *testing.T, test func(*hostedJob)) {
	world.Each(t, func(t *testing.T, w world.World) {
		hosted, ok := w.(world.Hosted)
		if !ok {
			t.Skip("this forge's world has no hosted bots")
		}
		j := &hostedJob{job: newJob(t, w), world: hosted, rabbit: hosted.Join("coderabbitai", true), codex: hosted.Join("chatgpt-codex-connector", true)}
		rabbit, codex := schemas.BotConfig{Bot: "coderabbit"}, schemas.BotConfig{Bot: "codex"}
		if w.Address().Kind == "gitea" { // its accounts have no type
			rabbit.Accounts, codex.Accounts = []string{j.rabbit}, []string{j.codex}
		}
		j.configure(schemas.ReviewerConfig{Name: "rabbit", BotConfig: rabbit}, schemas.ReviewerConfig{Name: "codex", BotConfig: codex})
		test(j)
	})
}

func (j *hostedJob) configure(reviewers ...schemas.ReviewerConfig) {
	if err := os.MkdirAll(filepath.Join(j.dir, "policy"), 0o755); err != nil {
		j.Fatal(err)
	}
	j.write(filepath.Join("policy", "config.json"), schemas.Config{Reviewers: reviewers})
}

func (j *hostedJob) eval(args ...string) []string {
	return j.named(append([]string{"eval", "--publish", "--policy", filepath.Join(j.dir, "policy")}, args...)...)
}

func (j *hostedJob) summary() string {
	comments := j.Look().Comments
	return comments[slices.IndexFunc(comments, func(c world.Comment) bool { return c.Author == j.Address().Bot })].Body
}

// states gives each finding's status by its line.
func states(report schemas.Report) map[int]schemas.Status {
	byLine := map[int]schemas.Status{}
	for _, f := range report.Findings {
		byLine[f.Locations[0].Line] = f.Status
	}
	return byLine
}

// waitFor runs eval with --wait, and calls finish once it waits.
func (j *hostedJob) waitFor(code int, finish func()) {
	cmd := j.command(filepath.Join(temp, "reviewctl-bin", "reviewctl"), j.eval("--wait", "2m")...)
	stderr, err := cmd.StderrPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		j.Fatal(err)
	}
	lines := bufio.NewScanner(stderr)
	for lines.Scan() && !strings.Contains(lines.Text(), "waiting up to") {
		j.Log(lines.Text())
	}
	j.has(lines.Text(), "for codex")
	j.equal("the status while it waits", j.Status(j.Head()), "pending")
	finish()
	rest, _ := io.ReadAll(stderr)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != code {
		j.Fatalf("%v, want exit code %d\n%s", err, code, rest)
	}
}

func TestHostedBotsGateAPullRequest(t *testing.T) {
	eachHosted(t, func(j *hostedJob) {
		j.Log("one bot is clean, and the other is at its rate limit")
		j.world.Review(j.rabbit, rabbitDone)
		j.Say(j.codex, "You have reached your Codex usage limits.")
		j.has(j.run(3, j.eval()...), "usage limits")
		j.equal("it merges", j.Merge(), false)

		j.Log("an impostor")
		j.world.Review(j.world.Join("chatgpt-codex-connecter", false), codexDone)
		j.run(3, j.eval()...)

		j.Log("two bots find one bug")
		division := j.Start(j.rabbit, 10, "_⚠️ Potential issue_ | _🔴 Critical_\n\n**Division by zero when count is 0.**\n\nAn empty list makes count zero.")
		j.Start(j.codex, 10, "**![P1 Badge](b)  Guard the division against a zero count**\n\nWith an empty list, count is zero and the division panics.")
		j.Start(j.codex, 40, "**![P1 Badge](b)  Check the error from os.Open**\n\nA missing file gives a nil file.")
		lock := j.Start(j.rabbit, 12, "_🟠 Major_\n\n**The step runs before the lock is taken.**")
		j.world.Review(j.codex, codexDone)
		first := j.judge(1, j.eval()...)
		j.equal("the findings", []any{len(first.Findings), states(first)}, []any{3, map[int]string{10: "open", 12: "open", 40: "open"}})
		j.equal("the inline comments", len(j.Look().Inline), 4)
		j.has(j.summary(), fmt.Sprintf("comment-%d)", division.ID))
		j.has(j.summary(), "codex, rabbit")

		j.Log("the author resolves a critical thread, and a maintainer replies with a command")
		j.Resolve("author", division)
		j.Reply("maintainer", lock, "/reviewctl defer the lock comes next week")
		j.equal("the states", states(j.judge(1, j.eval()...)), map[int]string{10: "open", 12: "deferred", 40: "open"})
		j.has(j.summary(), "author cannot mark")

		j.Log("a push fixes one finding and outdates both reviews, and a maintainer resolves the other")
		j.Push(world.Source(fixed))
		j.equal("the states", states(j.judge(1, j.eval()...)), map[int]string{10: "open", 12: "deferred", 40: "fixed"})
		j.world.Reopen("maintainer", division)
		j.Resolve("maintainer", division)
		j.has(j.run(3, j.eval()...), "its last review is of")
		j.equal("it merges", j.Merge(), false)

		j.Log("a wait")
		j.world.Review(j.rabbit, rabbitDone)
		j.waitFor(0, func() { j.world.Review(j.codex, codexDone) })
		j.equal("the states", states(j.judge(0, j.eval()...)), map[int]string{10: "declined", 12: "deferred", 40: "fixed"})
		j.equal("it merges", j.Merge(), true)
	})
}

func TestOnlyABotsOwnWordsCount(t *testing.T) {
	eachHosted(t, func(j *hostedJob) {
		j.world.Review(j.rabbit, rabbitDone)
		j.Edit("owner", j.Say(j.codex, "Codex usage limits"), fmt.Sprintf("Codex Review: Didn't find any major issues.\n\n**Reviewed commit:** `%s`", j.Head()))
		j.has(j.run(3, j.eval("--wait", "1ms")...), "edited what it wrote")

		const finding = "_🟠 Major_\n\n**It divides by zero.**"
		j.world.Review(j.codex, codexDone)
		j.Edit("owner", j.Start(j.rabbit, 10, finding), finding+"\n\n✅ Addressed in commit "+j.Head())
		j.run(1, j.eval()...)

		j.configure(schemas.ReviewerConfig{Name: "copilot", BotConfig: schemas.BotConfig{Bot: "copilot"}})
		j.world.Review(j.world.Join("Copilot", false), "Copilot reviewed 1 out of 1 changed files and generated no new comments.")
		j.has(j.run(1, j.eval()...), "it has not reviewed")
	})
}

func TestInitFindsTheBots(t *testing.T) {
	j := newJob(t, world.GitHub(t))
	j.has(j.run(2, j.named("init")...), "no known review bot")
	j.Start("cursor[bot]", 10, "### It divides by zero\n\n**High Severity**")
	j.Say("sentry[bot]", "A report of errors, which is no review.")
	j.Say("Copilot", "Copilot reviewed 1 out of 1 changed files.")
	j.has(j.run(0, j.named("init")...), "  - {name: bugbot, bot: bugbot}\nThey count")

	j.Say("chatgpt-codex-connector[bot]", "Codex usage limits")
	j.has(j.run(0, j.named("init")...), "  - {name: codex, bot: codex}\nThey count")
	j.has(j.run(0, j.named("init")...), "already lists")
	report := j.judge(1, j.named("eval", "--policy", ".reviewctl")...)
	j.equal("the reviewers and the finding", []any{len(report.Reviewers), report.Findings[0].Title}, []any{2, "It divides by zero"})
}

func TestAMergeQueueTakesTheBotsWordOnThePullRequest(t *testing.T) {
	w := world.GitHub(t).(world.Hosted)
	j := &hostedJob{job: newJob(t, w)}
	j.configure(schemas.ReviewerConfig{Name: "codex", BotConfig: schemas.BotConfig{Bot: "codex"}})
	j.git("checkout", "-q", "--detach", "main")
	j.git("merge", "-q", "--no-ff", "-m", "Queued", "topic")
	queued := j.git("rev-parse", "HEAD")
	world.Double(w, func(s *world.State) { s.Commits = slices.Insert(s.Commits, 0, queued) })
	j.inActions(map[string]any{"merge_group": map[string]string{
		"head_sha": queued, "base_sha": j.git("rev-parse", "main"), "head_ref": "refs/heads/gh-readonly-queue/main/pr-1-" + j.Head(),
	}})
	eval := []string{"eval", "--publish", "--policy", filepath.Join(j.dir, "policy")}
	j.run(3, eval...)
	w.Review("chatgpt-codex-connector[bot]", codexDone)
	j.run(0, eval...)
	j.Start("chatgpt-codex-connector[bot]", 10, "It divides by zero.")
	j.run(1, eval...)
}
