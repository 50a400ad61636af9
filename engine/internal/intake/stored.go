package intake

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// resume splits the stored reviews into those that speak for this run and those of earlier runs.
//
// A run that brings reviews replaces the failures of earlier ones. A run that brings none only judges again, so a
// reviewer who never finished is still missing. Hosted bots' reviews come with every run, and do not make it a new one.
func resume(given, stored []schemas.Review) (current, earlier []schemas.Review) {
	judgesAgain := !slices.ContainsFunc(given, func(r schemas.Review) bool { return r.Bot == "" })
	current = slices.Clip(given)
	for _, review := range stored {
		same := func(other schemas.Review) bool {
			return strings.EqualFold(other.Reviewer.Name, review.Reviewer.Name) && other.Purpose == review.Purpose
		}
		finished := slices.ContainsFunc(stored, func(other schemas.Review) bool { return same(other) && other.Status == schemas.Complete })
		switch {
		case judgesAgain && !finished && review.Bot == "":
			current = append(current, review)
		case review.Status == schemas.Complete || len(review.Findings) > 0 || (state.Pass{Review: review}).LostFinding() ||
			review.Verdict == schemas.RequestChanges || review.InputHash != "":
			earlier = append(earlier, review)
		}
	}
	return current, earlier
}
