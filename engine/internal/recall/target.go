package recall

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// Target is the branch that a change merges into, or "", and the digest of its policy.
type Target struct{ Branch, Policy string }

func (m *Memory) elsewhere(round *schemas.Round) bool {
	return m.target.Branch != "" && round.Target != "" && round.Target != m.target.Branch
}

// foreign reports whether a round was judged by another branch's own rules and reviewers.
func (m *Memory) foreign(round *schemas.Round) bool {
	return m.elsewhere(round) && round.Policy != m.target.Policy
}

// forAnotherBranch keeps what a review objects to, but not its place in the quorum.
func forAnotherBranch(review schemas.Review) schemas.Review {
	if status := cmp.Or(review.Status, schemas.Complete); review.Bot == "" && (status == schemas.Complete || status == schemas.Skipped) {
		review.Status, review.InputHash, review.Reviewer.Setup = schemas.Partial, "", ""
		review.Problems = append(slices.Clip(review.Problems), schemas.Problem{Message: "it was made under the former base's policy; run it again"})
	}
	return review
}

// SeenElsewhere reports whether a bot's word on this head was already given for another change, into another branch.
func (m *Memory) SeenElsewhere(bot schemas.Reviewer) bool {
	return bot.Setup != "" && slices.ContainsFunc(m.earlier, func(round schemas.Round) bool {
		return m.elsewhere(&round) && round.Change != m.code.Digest() && slices.ContainsFunc(round.Reviewers, func(r schemas.ReportReviewer) bool {
			return r.Name == bot.Name && r.Setup == bot.Setup && r.Status == schemas.Complete
		})
	})
}
