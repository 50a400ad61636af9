package judge

import (
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// The templates that a policy may have for every reviewer.
const (
	reviewPrompt  = "prompt.md"
	examinePrompt = "cross-examine.md"
)

// Plan words a reviewer's task with the template that a policy has for it.
func Plan(source engine.PolicySource, reviewer *model.Reviewer, task model.Task) (*model.Job, error) {
	config, examines := reviewer.Config(), task.Examine != nil
	name, optional := reviewPrompt, true
	if examines {
		name = examinePrompt
	}
	if config.Prompt != "" && examines == (config.Role == schemas.Examiner) {
		name, optional = path.Clean(config.Prompt), false
	}
	template, found := source.Files[name]
	if !found && !optional {
		return nil, fmt.Errorf("reviewer %q: the policy in use has no %s; put the prompt in .reviewctl, and name it from there", config.Name, name)
	}
	task.Template = string(template)
	job, err := reviewer.Plan(task)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return job, nil
}

// checkReviewers finds the faults in a policy's reviewers and prompts that would stop `review` on any machine.
func checkReviewers(source engine.PolicySource, configs []schemas.ReviewerConfig) error {
	// Those that --with or the bot's operator sets up use the templates too.
	unlisted := schemas.ReviewerConfig{Name: "any", RunConfig: schemas.RunConfig{Adapter: "openai", Model: "any"}}
	for _, config := range append(slices.Clip(configs), unlisted) {
		if config.Adapter == "" {
			continue
		}
		reviewer, err := model.New(config, func(string) string { return "" }, DefaultTimeout)
		for _, examine := range [][]schemas.ReportFinding{nil, {{}}} {
			if err == nil && config.Role != schemas.Transcriber && (examine != nil || config.Reviews()) {
				_, err = Plan(source, reviewer, model.Task{Change: new(schemas.Change), Examine: examine})
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// replaceFaultyPrompts lets the base's reviewers judge a repair with the built-in prompts. It fails if one still cannot run.
func (s *Session) replaceFaultyPrompts() error {
	s.Source.Files, s.Config.Reviewers = withoutFaultyPrompts(s.Source, s.Config.Reviewers)
	return checkReviewers(s.Source, s.Config.Reviewers)
}

func withoutFaultyPrompts(source engine.PolicySource, reviewers []schemas.ReviewerConfig) (map[string][]byte, []schemas.ReviewerConfig) {
	source.Files, reviewers = maps.Clone(source.Files), slices.Clone(reviewers)
	if checkReviewers(source, nil) != nil {
		delete(source.Files, reviewPrompt)
		delete(source.Files, examinePrompt)
	}
	for i := range reviewers {
		if checkReviewers(source, reviewers[i:i+1]) != nil {
			reviewers[i].Prompt = ""
		}
	}
	return source.Files, reviewers
}

// keepRunnable removes from a policy the prompts, and then the reviewers, that would stop `review`.
func keepRunnable(source *engine.PolicySource, config *schemas.Config) {
	source.Files, config.Reviewers = withoutFaultyPrompts(*source, config.Reviewers)
	listed := len(config.Reviewers)
	config.Reviewers = slices.DeleteFunc(config.Reviewers, func(r schemas.ReviewerConfig) bool {
		return checkReviewers(*source, []schemas.ReviewerConfig{r}) != nil
	})
	// The quorum may wait for such a reviewer, so the maintainer's approval that a repair needs must do.
	if len(config.Reviewers) < listed {
		config.Quorum = schemas.Quorum{Min: new(0)}
	}
}
