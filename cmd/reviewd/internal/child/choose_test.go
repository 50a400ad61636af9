package child

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestARepositoryChoosesOnlyByName(t *testing.T) {
	o := operator{}
	for _, name := range []string{"a", "b", "c"} {
		o.Reviewers = append(o.Reviewers, schemas.ReviewerConfig{Name: name, RunConfig: schemas.RunConfig{Command: []string{"run-" + name}}})
	}
	o.Reviewers = append(o.Reviewers, schemas.ReviewerConfig{Name: "x", RunConfig: schemas.RunConfig{Role: schemas.Examiner, Command: []string{"examine"}}})
	for _, c := range []struct {
		defaults, repo, want string
		notices              int
	}{
		{"", "{}", "run-a run-b run-c", 0},
		{"b", "{}", "run-b", 0},
		{"b", "reviewers: [{name: C, adapter: command, command: [mine]}]", "run-c", 0},
		{"b", "reviewers: [{name: mine, adapter: command, command: [mine]}]", "run-b", 1},
		{"b", "reviewers: [{name: linter, scope: added}]", "run-b", 0},
		{"b", "reviewers: [{name: x}]", "run-b", 0},
		{"", "reviewers: [{name: a, bot: codex}]", "run-b run-c", 0},
		{"b", "quorum: {required: [a]}", "run-a run-b", 0},
	} {
		var repo schemas.Config
		if err := schemas.Decode("config", "config.yaml", []byte(c.repo), &repo); err != nil {
			t.Fatal(err)
		}
		o.Default = strings.Fields(c.defaults)
		chosen, notices := o.choose(repo)
		var commands []string
		for _, reviewer := range chosen {
			commands = append(commands, reviewer.Command...)
		}
		if got := strings.Join(commands, " "); got != c.want+" examine" || len(notices) != c.notices {
			t.Errorf("%s runs %q with the notices %v, want %q and the examiner", c.repo, got, notices, c.want)
		}
	}
}
