package forge

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

// inPipeline gives the job what GitLab's runner would. Any but a detached pipeline runs on a trial merge.
func (j *job) inPipeline(kind string) {
	a := j.Address()
	j.env["GITLAB_CI"], j.env["CI_API_V4_URL"], j.env["CI_PROJECT_PATH"] = "true", a.URL+"/api/v4", a.Repo
	j.env["CI_MERGE_REQUEST_PROJECT_PATH"], j.env["CI_MERGE_REQUEST_IID"], j.env["CI_MERGE_REQUEST_EVENT_TYPE"] = a.Repo, "1", kind
	j.env["GITLAB_TOKEN"], j.env["REVIEWCTL_TOKEN"] = a.Token, ""
	if kind != "detached" {
		j.env["CI_MERGE_REQUEST_SOURCE_BRANCH_SHA"] = j.Head()
		j.git("checkout", "-q", "--detach", "main")
		j.git("merge", "-q", "--no-ff", "-m", "A trial merge", "topic")
	}
	j.env["CI_COMMIT_SHA"] = j.git("rev-parse", "HEAD")
}

func TestGitLabCINeedsNoFlags(t *testing.T) {
	for kind, ref := range map[string]string{"detached": world.Detached, "merged_result": world.MergedResults, "merge_train": world.Train} {
		t.Run(kind, func(t *testing.T) {
			j := newJob(t, world.GitLab(t))
			world.OnGitLab(j.World, func(s *world.MergeRequest) { s.Run(ref) })
			j.inPipeline(kind)
			j.equal("the judged head", j.judge(1, "eval", "--publish", j.review(division)).Change.Head, j.Head())
			j.equal("the threads and the status", []any{len(j.Look().Inline), j.Status(j.Head())}, []any{1, "failure"})

			j.Reply("maintainer", j.Look().Inline[0], "/reviewctl decline the list is never empty")
			j.run(0, "eval", "--publish")
			j.equal("the thread is resolved, and it merges", []bool{j.Look().Inline[0].Resolved, j.Merge()}, []bool{true, true})

			j.git("checkout", "-q", "topic")
			j.Push(nil)
			j.has(j.run(2, "eval", "--publish", j.review()), "this job is stale")
		})
	}
}

func TestAGitLabJobTakesNoOtherToken(t *testing.T) {
	j := newJob(t, world.GitLab(t))
	j.inPipeline("detached")
	j.env["GITLAB_TOKEN"], j.env["GITHUB_TOKEN"], j.env["CI_JOB_TOKEN"] = "", "another", "another"
	j.has(j.run(2, "eval", "--publish", j.review()), "set REVIEWCTL_TOKEN or GITLAB_TOKEN\n")
	j.env["GITLAB_TOKEN"] = j.Address().ReadOnlyToken
	j.has(j.run(1, "eval", "--publish", j.review(division)), "the verdict is in the exit code, since the token may not write")
}

func TestAForksBranchIsNoBase(t *testing.T) {
	j := newJob(t, world.GitLab(t))
	j.inPipeline("detached")
	j.env["CI_PROJECT_PATH"] = "stranger/app"
	j.git("update-ref", "refs/remotes/origin/main", "topic")
	j.equal("the base", j.judge(1, "eval", "--pr=auto", j.review(division)).Change.Base, j.git("rev-parse", "main"))

	missing := strings.Repeat("d", 40)
	world.OnGitLab(j.World, func(s *world.MergeRequest) { s.Push(missing) })
	j.env["CI_COMMIT_SHA"] = missing
	j.has(j.run(2, "eval", "--pr=auto", j.review()), "git fetch origin refs/merge-requests/1/head")
}

func TestAHostedBotOnGitLabCountsByItsAccountAndTheCommitThatItNames(t *testing.T) {
	j := &hostedJob{job: newJob(t, world.GitLab(t)), codex: "chatgpt-codex-connector"}
	const clean = "Codex Review: Didn't find any major issues."
	reviewer := schemas.ReviewerConfig{Name: "codex", BotConfig: schemas.BotConfig{Bot: "codex", Accounts: []string{j.codex}}}
	j.configure(reviewer)
	j.Say(j.codex, clean)
	j.has(j.run(3, j.eval()...), "names no commit")
	j.Say(j.codex, clean+"\n\n**Reviewed commit:** `"+j.Head()+"`")
	j.run(0, j.eval()...)

	j.Start(j.codex, 40, "**![P1 Badge](b)  Check the error from os.Open**\n\nA missing file gives a nil file.")
	j.equal("the states", states(j.judge(1, j.eval()...)), map[int]string{40: "open"})
	j.Push(world.Source(fixed))
	j.equal("the states after the fix", states(j.judge(3, j.eval()...)), map[int]string{40: "fixed"})

	reviewer.Accounts = nil
	j.configure(reviewer)
	j.Say(j.codex, clean+"\n\n**Reviewed commit:** `"+j.Head()+"`")
	j.has(j.run(3, j.eval()...), "it has not reviewed")
}
