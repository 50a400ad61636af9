package authoring

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

var scenarioFile = regexp.MustCompile(`(?i)\.scenario\.ya?ml$`)

// scenario is one entry of schemas/scenario.cue.
type scenario struct {
	Base     map[string]string  `json:"base,omitempty"`
	Files    map[string]*string `json:"files,omitempty"`
	Commit   string             `json:"commit,omitempty"`
	Target   string             `json:"target,omitempty"`
	Findings []schemas.Finding  `json:"findings,omitempty"`
	Reviews  []schemas.Review   `json:"reviews,omitempty"`
	Pull     *schemas.Pull      `json:"pull,omitempty"`
	Now      string             `json:"now,omitempty"`
	Verdict  schemas.Verdict    `json:"verdict"`
	Rules    []string           `json:"rules,omitempty"`
}

// testScenarios takes each scenario through the same path as a real change.
func testScenarios(ctx context.Context, source engine.PolicySource, options TestOptions) (results []testResult, err error) {
	wanted, err := regexp.Compile(options.Run)
	if err != nil {
		return nil, fmt.Errorf("--run: %w", err)
	}
	for _, file := range slices.Sorted(maps.Keys(source.Files)) {
		if !scenarioFile.MatchString(file) {
			continue
		}
		var scenarios map[string]scenario
		shown := path.Join(source.Dir, file)
		if err := schemas.Decode("scenario", shown, source.Files[file], &scenarios); err != nil {
			return nil, err
		}
		for name, s := range scenarios {
			if !wanted.MatchString(name) {
				continue
			}
			result := testResult{outcome: passed, title: shown + "  " + name}
			if report, err := s.judge(ctx, options.Judge); err != nil {
				result.outcome, result.details = failed, strings.Split(err.Error(), "\n")
			} else if result.details = s.faults(report); result.details != nil {
				result.outcome = failed
			}
			results = append(results, result)
		}
	}
	return results, nil
}

func (s scenario) judge(ctx context.Context, options judge.Options) (*schemas.Report, error) {
	dir, err := os.MkdirTemp("", "reviewctl-scenario-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := s.commit(ctx, dir); err != nil {
		return nil, err
	}
	options.Dir, options.Base, options.Head, options.AllowEmpty = dir, "base", "change", true
	options.Now, options.Target = s.Now, cmp.Or(s.Target, "main")
	session, err := judge.Open(ctx, options)
	if err != nil {
		return nil, err
	}
	defer session.Close()
	if s.Reviews == nil && (s.Pull == nil || len(s.Pull.Reviews)+len(s.Pull.Comments)+len(s.Pull.Threads) == 0) {
		session.Bots = nil // Like the other reviewers, they find nothing.
	}
	if s.Pull != nil {
		for i := range s.Pull.Approvals {
			s.Pull.Approvals[i].Head = cmp.Or(s.Pull.Approvals[i].Head, session.Change.Head)
		}
	}
	result, err := session.Evaluate(ctx, judge.Evidence{Reviews: s.reviews(session.Config.Quorum), Pull: s.Pull})
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}

// commit makes a repository with the branches base and change. No file is checked out, so no path can lead outside it.
func (s scenario) commit(ctx context.Context, dir string) error {
	var stream bytes.Buffer
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace
	begin := func(branch, message string) {
		fmt.Fprintf(&stream, "commit refs/heads/%s\ncommitter author <author@example.invalid> 0 +0000\ndata %d\n%s\n", branch, len(message), message)
	}
	write := func(name, content string) {
		fmt.Fprintf(&stream, "M 644 inline \"%s\"\ndata %d\n%s\n", quote(name), len(content), content)
	}
	begin("base", "Start")
	for name, content := range s.Base {
		write(name, content)
	}
	begin("change", cmp.Or(s.Commit, "Change"))
	stream.WriteString("from refs/heads/base\n")
	for _, name := range slices.Sorted(maps.Keys(s.Files)) {
		if content := s.Files[name]; content != nil {
			write(name, *content)
		} else if _, exists := s.Base[name]; exists {
			fmt.Fprintf(&stream, "D \"%s\"\n", quote(name))
		} else {
			return fmt.Errorf("files deletes %s, which base lacks; for an empty file, write \"\"", name)
		}
	}
	for _, args := range [][]string{{"init", "--quiet", "--bare", "--template="}, {"fast-import", "--quiet"}} {
		git := exec.CommandContext(ctx, "git", args...)
		// Inside a hook, git's variables name the user's repository.
		git.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "GIT_") })
		git.Dir, git.Stdin = dir, bytes.NewReader(stream.Bytes())
		if said, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("git cannot commit the files (%w): %s", err, bytes.TrimSpace(said))
		}
	}
	return nil
}

func (s scenario) reviews(quorum schemas.Quorum) []schemas.Review {
	review := func(name string, findings []schemas.Finding) schemas.Review {
		return schemas.Review{Reviewer: schemas.Reviewer{Name: name}, Findings: append([]schemas.Finding{}, findings...)}
	}
	if s.Reviews != nil && s.Findings == nil {
		return s.Reviews
	}
	reviews := append(slices.Clip(s.Reviews), review("reviewer", s.Findings))
	if s.Reviews != nil {
		return reviews
	}
	for _, name := range quorum.Required {
		reviews = append(reviews, review(name, nil))
	}
	for quorum.Min != nil && len(reviews) < *quorum.Min {
		reviews = append(reviews, review(fmt.Sprint("reviewer-", len(reviews)+1), nil))
	}
	return reviews
}

// faults says how a report differs from what the scenario expects, and then what the rules did.
func (s scenario) faults(report *schemas.Report) (faults []string) {
	var story []string
	acted := map[string]bool{}
	note := func(rule, what string) {
		acted[rule], story = true, append(story, "  "+rule+": "+what)
	}
	for _, reason := range report.Reasons {
		note(reason.Rule, reason.Reason)
	}
	for _, notice := range report.Notices {
		note(notice.Rule, notice.Reason)
	}
	for _, f := range report.Findings {
		story = append(story, fmt.Sprintf("  %s (%s, %s)", f.Title, f.Severity, f.Status))
		for _, step := range f.Trail {
			note(step.Rule, fmt.Sprintf("%s: %s", step.Effect, step.Reason))
			story[len(story)-1] = "  " + story[len(story)-1]
		}
	}
	if report.Verdict != s.Verdict {
		faults = append(faults, fmt.Sprintf("the verdict is %s, not %s", report.Verdict, s.Verdict))
	}
	for _, rule := range s.Rules {
		if !acted[rule] {
			faults = append(faults, "the rule "+rule+" did nothing")
		}
	}
	if faults == nil {
		return nil
	}
	return append(faults, story...)
}
