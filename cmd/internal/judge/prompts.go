package judge

import (
	"fmt"
	"path"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// Plan words a reviewer's task with the template that a policy has for it.
func Plan(source engine.PolicySource, reviewer *model.Reviewer, task model.Task) (*model.Job, error) {
	config, examines := reviewer.Config(), task.Examine != nil
	name, optional := "prompt.md", true
	if examines {
		name = "cross-examine.md"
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
	for _, config := range configs {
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
