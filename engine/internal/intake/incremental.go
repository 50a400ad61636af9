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
