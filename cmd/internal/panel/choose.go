package panel

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// Choose picks the reviewers to run. Each name is a configured reviewer or an adapter, and may end in ":MODEL".
// Without names it picks every configured reviewer, except hosted bots and those that only say how to weigh a review.
func Choose(config schemas.Config, names []string) ([]schemas.ReviewerConfig, error) {
	if len(names) == 0 {
		return slices.DeleteFunc(slices.Clone(config.Reviewers), func(r schemas.ReviewerConfig) bool {
			weighs := r.Trust != "" || r.Scope != "" || len(r.Levels)+len(r.Rules) > 0
			return r.Bot != "" || weighs && reflect.ValueOf(r.RunConfig).IsZero()
		}), nil
	}
	var chosen []schemas.ReviewerConfig
	uses := map[string]int{}
	for _, name := range names {
		adapter, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(name)), ":")
		uses[adapter]++
	}
	for _, name := range names {
		name = strings.TrimSpace(name)
		reviewer, configured := config.Reviewer(name)
		if !configured {
			var modelName string
			name, modelName, _ = strings.Cut(name, ":")
			if reviewer, configured = config.Reviewer(name); modelName != "" {
				reviewer.Model = modelName
			}
		}
		if reviewer.Bot != "" {
			return nil, fmt.Errorf("%s is a hosted bot, which cannot be run from here; its comments are read with --pr", reviewer.Name)
		}
		isAdapter := slices.Contains(model.Adapters(), strings.ToLower(name))
		if !configured && !isAdapter {
			return nil, unknownReviewer(config, name)
		}
		if !configured {
			// Two models behind one adapter are two reviewers.
			if reviewer.Name = strings.ToLower(name); uses[reviewer.Name] > 1 && reviewer.Model != "" {
				reviewer.Name += ":" + reviewer.Model
			}
		}
		if reviewer.Adapter == "" && isAdapter {
			reviewer.Adapter = strings.ToLower(name)
		}
		chosen = append(chosen, reviewer)
	}
	return chosen, nil
}

func unknownReviewer(config schemas.Config, name string) error {
	known := modelAdapters()
	for _, reviewer := range config.Reviewers {
		known = append(known, reviewer.Name)
	}
	slices.Sort(known)
	known = slices.Compact(known)
	return fmt.Errorf("there is no reviewer or adapter %q; %s", name, suggest.Hint(name, known, "choose from "+strings.Join(known, ", ")))
}

// EveryAdapter returns a reviewer for each adapter that needs no command, to find out which of them could run.
func EveryAdapter() []schemas.ReviewerConfig {
	var all []schemas.ReviewerConfig
	for _, name := range modelAdapters() {
		// The model decides only which key OpenCode needs.
		all = append(all, schemas.ReviewerConfig{Name: name, RunConfig: schemas.RunConfig{Adapter: name, Model: "openai/any"}})
	}
	return all
}

func modelAdapters() []string {
	return slices.DeleteFunc(model.Adapters(), func(adapter string) bool { return adapter == "command" })
}

// UseLogins sets login for each reviewer that is an agent.
func UseLogins(reviewers []schemas.ReviewerConfig) {
	for i := range reviewers {
		reviewers[i].Login = reviewers[i].Login || model.HasLogin(reviewers[i].RunConfig)
	}
}
