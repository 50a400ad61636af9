package ledger

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// The ledger's share of a comment, in bytes. Only what decides a verdict may take the larger one.
const (
	usualShare   = 32_000
	largestShare = 58_000
)

const (
	// bodyStart is enough of a body to recognise its finding when that is reworded.
	bodyStart = 300
	// mostWhole is about as many entries as fit with their titles and anchors.
	mostWhole = 512
)

// Pack seals the contents without their decisions, and trims a copy of the ledger as little as it must. It returns
// "" if even the ids of its blockers and settled findings do not fit.
func (s Seal) Pack(c Contents) (string, error) {
	l := new(*c.Ledger)
	l.Decisions, l.Rounds, c.Ledger = []schemas.Decision{}, slices.Clone(l.Rounds), l
	for i := range l.Rounds {
		l.Rounds[i].Findings = append([]schemas.Entry{}, l.Rounds[i].Findings...)
	}
	trims := []func(*schemas.Ledger){dropReviews, dropSuperseded, keepEssentials}
	// Without these reviews, the next run pays for them again.
	if slices.ContainsFunc(lastRound(l).Reviews, func(r schemas.Review) bool { return r.InputHash != "" }) {
		trims[0], trims[1] = trims[1], trims[0]
	}
	for _, trim := range trims {
		if sealed, err := s.seal(c, usualShare); sealed != "" || err != nil {
			return sealed, err
		}
		trim(l)
	}
	sealed, err := s.seal(c, largestShare)
	for whole := 2 * mostWhole; sealed == "" && err == nil && whole > 0; {
		whole /= 2
		keepIDs(l, whole)
		sealed, err = s.seal(c, largestShare)
	}
	return sealed, err
}

func dropReviews(l *schemas.Ledger) {
	for i, round := range l.Rounds {
		l.Rounds[i].Reviews, l.Rounds[i].Seen = objections(round.Reviews), ""
	}
}

// objections is what must outlast some reviews, or those of hosted bots alone would pass the change next time: who did
// not finish, who lost a finding, and who requested changes with no finding to carry that.
func objections(reviews []schemas.Review) (kept []schemas.Review) {
	for _, r := range reviews {
		finished := func(other schemas.Review) bool {
			return other.Reviewer.Name == r.Reviewer.Name && other.Purpose == r.Purpose && cmp.Or(other.Status, schemas.Complete) == schemas.Complete
		}
		left := schemas.Review{Reviewer: r.Reviewer, Purpose: r.Purpose, Bot: r.Bot, Status: r.Status, Findings: []schemas.Finding{}}
		if slices.ContainsFunc(r.Problems, func(p schemas.Problem) bool { return p.LostFinding }) {
			left.Problems = schemas.Problems{{Message: "a finding could not be read", LostFinding: true}}
		}
		if r.Verdict == schemas.RequestChanges && len(r.Findings) == 0 {
			left.Verdict = r.Verdict
		}
		if left.Problems != nil || left.Verdict != "" || !slices.ContainsFunc(reviews, finished) {
			kept = append(kept, left)
		}
	}
	return kept
}

// dropSuperseded keeps each finding's latest entry and, if that says fixed or only carries it, the one in which it
// last blocked, by which the engine sees that what let it go is undone.
func dropSuperseded(l *schemas.Ledger) {
	seen, goneSince := map[string]bool{}, map[string]bool{}
	filter(l, func(e *schemas.Entry) bool {
		if seen[e.ID] && len(e.Sources) == 0 { // The engine abridged it, and would pass over it.
			return false
		}
		keep := !seen[e.ID] || goneSince[e.ID] && blocks(*e)
		gone := e.Status == schemas.Fixed || e.Status == schemas.Open && e.Carried && e.Severity != schemas.Suggestion && !blocks(*e)
		goneSince[e.ID] = gone && (!seen[e.ID] || goneSince[e.ID])
		seen[e.ID] = true
		e.Body, e.Fix, e.Excerpt, e.Sources = text.Clip(e.Body, bodyStart), nil, nil, slices.Clone(e.Sources)
		for i := range e.Sources {
			e.Sources[i].Body = text.Clip(e.Sources[i].Body, bodyStart)
		}
		return keep
	})
	for i := range l.Rounds {
		l.Rounds[i].Reviewers = slices.Clone(l.Rounds[i].Reviewers)
		for j := range l.Rounds[i].Reviewers {
			l.Rounds[i].Reviewers[j].Summary, l.Rounds[i].Reviewers[j].Problems = "", nil
		}
	}
}

// keepEssentials leaves the blockers and the settled findings, with what decides whether they still stand.
func keepEssentials(l *schemas.Ledger) {
	filter(l, func(e *schemas.Entry) bool {
		trail := []schemas.Step{}
		if !e.Blocking && blocks(*e) {
			trail = append(trail, schemas.Step{Effect: schemas.EffectBlock})
		}
		e.Label, e.URL, e.Body, e.Trail = "", "", "", trail
		e.Assessments, e.Locations = slices.Clone(e.Assessments), slices.Clone(e.Locations)
		for i := range e.Assessments {
			e.Assessments[i].Reason = ""
		}
		for i := range e.Locations {
			e.Locations[i].Quote = ""
		}
		for i := range e.Sources {
			e.Sources[i].Body, e.Sources[i].Joined = "", ""
		}
		return blocks(*e) || settled(*e)
	})
}

// keepIDs is for many hundreds of findings. The fixed ones go, and of the others only the first stay whole. The
// rest keep their id, severity and reviewers, so they still block, and are known when they are raised again.
func keepIDs(l *schemas.Ledger, whole int) {
	const title = "A finding of an earlier round, whose details did not fit in the ledger"
	today := byID(latest(l))
	filter(l, func(e *schemas.Entry) bool { return today[e.ID].Status != schemas.Fixed })
	eachEntry(l, func(e *schemas.Entry) {
		if whole--; whole >= 0 {
			return
		}
		e.Title, e.Locations, e.Anchors, e.Assessments = title, []schemas.Place{}, nil, nil
		for i := range e.Sources {
			e.Sources[i].ID, e.Sources[i].Title, e.Sources[i].Locations = "", title, nil
		}
	})
}

// filter visits the newest round first. Of the rounds that it empties, the last two stay, since progress is
// measured against them.
func filter(l *schemas.Ledger, keep func(*schemas.Entry) bool) {
	recent := len(l.Rounds) - 2
	for i, round := range slices.Backward(l.Rounds) {
		kept := round.Findings[:0]
		for _, e := range round.Findings {
			if keep(&e) {
				kept = append(kept, e)
			}
		}
		if l.Rounds[i].Findings = kept; len(kept) == 0 && i < recent {
			l.Rounds = slices.Delete(l.Rounds, i, i+1)
		}
	}
}
