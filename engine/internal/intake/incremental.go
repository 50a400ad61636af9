package intake

import (
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// CheckIncrements makes a review partial if it builds on a round that the ledger lacks, since that round's blockers
// are missing too.
func CheckIncrements(passes []state.Pass, round int) {
	for i := range passes {
		if pass := &passes[i]; pass.SinceRound >= round && pass.Status == schemas.Complete {
			pass.Status, pass.InputHash = schemas.Partial, ""
			pass.Problems = append(slices.Clip(pass.Problems), schemas.Problem{File: pass.File, Field: "since_round", Message: fmt.Sprintf(
				"it covers only what changed since round %d; judge it with the ledger of that round", pass.SinceRound)})
		}
	}
}

// CheckBots makes partial a hosted bot's review that was of this head, but of the diff against a former base.
func CheckBots(passes []state.Pass, seenElsewhere func(schemas.Reviewer) bool) {
	for i := range passes {
		if pass := &passes[i]; pass.Bot != "" && pass.Status == schemas.Complete && seenElsewhere(pass.Reviewer) {
			pass.Status = schemas.Partial
			pass.Problems = append(slices.Clip(pass.Problems), schemas.Problem{Message: "it reviewed this commit against the former base; ask it for a full review"})
		}
	}
}
