//go:build e2e && linux

package bot

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/e2e/internal/githubtest"
)

func TestItJudgesAgainWhenAHostedBotWrites(t *testing.T) {
	const codex = "chatgpt-codex-connector[bot]"
	policy := t.TempDir()
	check(t, os.WriteFile(filepath.Join(policy, "config.yaml"), []byte("reviewers: [{name: codex, bot: codex}]"), 0o600))
	c, double, head := onGitHub(t, object{"org_policy": policy})
	c.settings["reviewers"], c.settings["default_reviewers"] = []object{}, nil
	config, err := json.Marshal(c.settings)
	check(t, err)
	check(t, os.WriteFile(c.instances[0].config, config, 0o600))
	c.start(t)

	after := func(want string, d delivery) {
		t.Helper()
		d.send(t.Context(), c.url)
		giteatest.Eventually(t, "the status "+want, func() (shown bool) {
			double.Do(func(s *githubtest.State) {
				status := s.Status(head, "reviewctl")
				shown = strings.HasPrefix(status.State+" "+status.Description, want)
			})
			return shown
		})
	}
	after("error incomplete", newDelivery("pull_request", "synchronize", "owner/app", 1, "owner", object{
		"pull_request": object{"number": 1, "head": object{"sha": head}},
	}))

	var thread *githubtest.Comment
	double.Do(func(s *githubtest.State) {
		review := s.AddReview(githubtest.Review{Author: codex, State: "COMMENTED", Commit: head, Body: "### 💡 Codex Review"})
		thread = s.Add(githubtest.Comment{Author: codex, Review: review.ID, Path: "app.txt", Line: 2, Body: "**![P1 Badge](b) The total is wrong**"})
	})
	after("failure merge-with-fixes: 1 blocker", newDelivery("pull_request_review", "submitted", "owner/app", 1, codex, nil))

	double.Do(func(*githubtest.State) { thread.ResolvedBy = "owner" })
	after("success merge", newDelivery("pull_request_review_thread", "resolved", "owner/app", 1, "owner", nil))
}
