package intake

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// withoutReread leaves out of the stored reviews what hosted bots' reviews of this run say again, since a bot edits its
// comments. What has been deleted or rated lower since stays, but only this run says whether the bot has finished.
func withoutReread(stored, given []schemas.Review) (kept []schemas.Review) {
	today := map[string]map[string]schemas.Severity{}
	for _, review := range given {
		if review.Bot == "" {
			continue
		}
		ratings := map[string]schemas.Severity{}
		for _, f := range review.Findings {
			ratings[postedKey(f)] = f.Severity
		}
		today[strings.ToLower(review.Reviewer.Name)] = ratings
	}
	for _, review := range stored {
		if ratings, reread := today[strings.ToLower(review.Reviewer.Name)]; reread && review.Bot != "" {
			review.Status, review.Problems = schemas.Partial, nil
			review.Findings = slices.DeleteFunc(slices.Clone(review.Findings), func(f schemas.Finding) bool {
				return ratings[postedKey(f)].Rank() >= f.Severity.Rank()
			})
			if len(review.Findings) == 0 {
				continue
			}
		}
		kept = append(kept, review)
	}
	return kept
}

func postedKey(f schemas.Finding) string {
	if f.Posted == nil {
		return ""
	}
	return f.Posted.Key
}
