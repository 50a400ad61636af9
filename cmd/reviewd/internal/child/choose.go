package child

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// choose returns the operator's reviewers that a repository names, or else the default ones, with the operator's
// examiners and transcribers. Only the names in the repository's config count. The notices are for the reviewers that it would run itself,
// and the bot will not.
func (o operator) choose(repo schemas.Config) (chosen []schemas.ReviewerConfig, notices []schemas.Notice) {
	// A hosted bot's review is read from the pull request. Ours under its name would pass for a part of that.
	o.Reviewers = slices.DeleteFunc(slices.Clone(o.Reviewers), func(r schemas.ReviewerConfig) bool {
		namesake, _ := repo.Reviewer(r.Name)
		return namesake.Bot != ""
	})
	var names []string
	for _, wanted := range repo.Reviewers {
		names = append(names, wanted.Name)
		if len(o.named(wanted.Name)) == 0 && !reflect.ValueOf(wanted.RunConfig).IsZero() {
			notices = append(notices, schemas.Notice{Rule: "bot.reviewers", Reason: fmt.Sprintf("the bot has no reviewer named %s, so it did not run", wanted.Name)})
		}
	}
	switch {
	case slices.ContainsFunc(o.named(names...), schemas.ReviewerConfig.Reviews):
	case len(o.Default) > 0:
		names = o.Default
	default:
		return o.Reviewers, notices
	}
	for _, r := range o.Reviewers {
		if !r.Reviews() {
			names = append(slices.Clip(names), r.Name)
		}
	}
	return o.named(slices.Concat(names, repo.Quorum.Required)...), notices
}

func (o operator) named(names ...string) []schemas.ReviewerConfig {
	return slices.DeleteFunc(slices.Clone(o.Reviewers), func(r schemas.ReviewerConfig) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, r.Name) })
	})
}
