package intake

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// Misnamed warns of settings that apply to no review, while a review of nearly that name has none. A reviewer may
// simply be absent from a run, so it is no error.
func Misnamed(passes []state.Pass, config schemas.Config) []schemas.Notice {
	present := map[string]bool{}
	var unconfigured []string
	for _, pass := range passes {
		name := pass.Reviewer.Name
		if _, configured := config.Reviewer(name); !configured && !present[name] {
			unconfigured = append(unconfigured, name)
		}
		present[name], present[strings.ToLower(name)] = true, true
	}
	var notices []schemas.Notice
	for _, r := range config.Reviewers {
		if present[strings.ToLower(r.Name)] || r.Trust == "" && r.Scope == "" && len(r.Levels)+len(r.Rules) == 0 {
			continue
		}
		if meant, ok := resembling(r.Name, unconfigured); ok {
			notices = append(notices, schemas.Notice{Rule: "config", Reason: fmt.Sprintf(
				"the settings of the reviewer %q apply to no review; did you mean %q?", r.Name, meant)})
		}
	}
	return notices
}

// resembling also takes "golangci" for "golangci-lint".
func resembling(name string, names []string) (string, bool) {
	if i := slices.IndexFunc(names, func(other string) bool { return strings.HasPrefix(strings.ToLower(other), strings.ToLower(name)) }); i >= 0 {
		return names[i], true
	}
	return suggest.Nearest(name, names)
}
