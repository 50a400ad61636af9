package merge

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// finerLevels orders the words that all mean suggestion on our scale, lowest first.
var finerLevels = [][]string{
	{"nit", "nitpick", "note", "info", "informational", "trivial", "style", "optional", "praise"},
	{"low", "minor", "p3"},
	{"suggestion", ""},
	{"medium", "moderate", "warning", "p2"},
}

// decisive returns a test for the findings because of which a review requests changes: those that it rates highest.
func decisive(review schemas.Review) func(schemas.Finding) bool {
	highest := 0
	for _, f := range review.Findings {
		highest = max(highest, rating(f))
	}
	return func(f schemas.Finding) bool {
		return review.Verdict == schemas.RequestChanges && !f.Withdrawn && rating(f) == highest
	}
}

func rating(f schemas.Finding) int {
	word := strings.ToLower(f.OriginalSeverity)
	switch level := slices.IndexFunc(finerLevels, func(words []string) bool { return slices.Contains(words, word) }); {
	case f.Withdrawn:
		return 0
	case f.Severity != schemas.Suggestion:
		return len(finerLevels)
	case level < 0:
		f.OriginalSeverity = ""
		return rating(f)
	default:
		return level
	}
}
