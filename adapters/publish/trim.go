package publish

import (
	"slices"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// The ledger's share of the summary, in bytes. Open blockers alone may take the larger one.
const (
	usualShare   = 32_000
	largestShare = 58_000
)

// pack seals a memory, and trims it as little as it must. It returns "" if even the blockers' ids do not fit.
func (s sealer) pack(m memory) (string, error) {
	l := *m.Ledger
	l.Decisions, l.Rounds, m.Ledger = []schemas.Decision{}, slices.Clone(l.Rounds), &l
	for i := range l.Rounds {
		l.Rounds[i].Findings = append([]schemas.Entry{}, l.Rounds[i].Findings...)
	}
	for _, trim := range []func(*schemas.Ledger){
		func(*schemas.Ledger) {},
		eachRound(func(r *schemas.Round) { r.Reviews = nil }),
		eachRound(func(r *schemas.Round) { r.Seen = "" }),
		eachEntry(func(e *schemas.Entry) { shorten(e, 300) }),
		dropSuperseded,
		eachEntry(func(e *schemas.Entry) { shorten(e, 0) }),
		dropStatus(schemas.Dropped),
		dropStatus(schemas.Open),
		eachEntry(keepEssentials),
		dropFixed,
	} {
		trim(&l)
		if sealed, err := s.seal(m, usualShare); sealed != "" || err != nil {
			return sealed, err
		}
	}
	// These come back if a waiver ends or a decision is withdrawn, so they are the last to go.
	excused := dropStatus(schemas.Waived, schemas.Declined, schemas.Deferred)
	for _, trim := range append([]func(*schemas.Ledger){func(*schemas.Ledger) {}, excused}, stubbings(&l)...) {
		trim(&l)
		if sealed, err := s.seal(m, largestShare); sealed != "" || err != nil {
			return sealed, err
		}
	}
	return "", nil
}

// blocks includes a finding that is only excused, since the excuse may end.
func blocks(e schemas.Entry) bool {
	return e.Status == schemas.Open && (e.Blocking || slices.ContainsFunc(e.Trail, isBlock))
}

func isBlock(step schemas.Step) bool { return step.Effect == schemas.EffectBlock }

func eachRound(change func(*schemas.Round)) func(*schemas.Ledger) {
	return func(l *schemas.Ledger) {
		for i := range l.Rounds {
			change(&l.Rounds[i])
		}
	}
}

func eachEntry(change func(*schemas.Entry)) func(*schemas.Ledger) {
	return eachRound(func(r *schemas.Round) {
		for i := range r.Findings {
			change(&r.Findings[i])
		}
	})
}

// shorten keeps the start of each body, which helps to recognise the finding when it is reworded.
func shorten(e *schemas.Entry, limit int) {
	e.Body, e.Fix, e.Excerpt = text.Clip(e.Body, limit), nil, nil
	e.Sources = slices.Clone(e.Sources)
	for i := range e.Sources {
		e.Sources[i].Body = text.Clip(e.Sources[i].Body, limit)
	}
}

// dropSuperseded keeps each finding's latest entry and, if that says fixed, the one in which it last blocked,
// by which the engine sees that a fix is undone. It must precede dropStatus, which would otherwise uncover an
// older one.
func dropSuperseded(l *schemas.Ledger) {
	seen, fixedSince := map[string]bool{}, map[string]bool{}
	for i := range slices.Backward(l.Rounds) {
		round := &l.Rounds[i]
		var kept []schemas.Entry
		for _, e := range round.Findings {
			if !seen[e.ID] || fixedSince[e.ID] && blocks(e) {
				kept = append(kept, e)
			}
			fixedSince[e.ID] = e.Status == schemas.Fixed && (!seen[e.ID] || fixedSince[e.ID])
			seen[e.ID] = true
		}
		round.Findings = append(round.Findings[:0], kept...)
		round.Reviewers = slices.Clone(round.Reviewers)
		for j := range round.Reviewers {
			round.Reviewers[j].Summary, round.Reviewers[j].Problems = "", nil
		}
	}
	dropEmptyRounds(l)
}

// dropFixed removes every entry of a fixed finding, so that the one in which it blocked is not uncovered.
func dropFixed(l *schemas.Ledger) {
	entries, index := latest(l)
	eachRound(func(r *schemas.Round) {
		r.Findings = slices.DeleteFunc(r.Findings, func(e schemas.Entry) bool { return entries[index[e.ID]].Status == schemas.Fixed })
	})(l)
	dropEmptyRounds(l)
}

// dropEmptyRounds keeps the last two rounds, against which progress is measured.
func dropEmptyRounds(l *schemas.Ledger) {
	if n := len(l.Rounds); n > 2 {
		recent := l.Rounds[n-2].Number
		l.Rounds = slices.DeleteFunc(l.Rounds, func(r schemas.Round) bool { return len(r.Findings) == 0 && r.Number < recent })
	}
}

func dropStatus(states ...schemas.Status) func(*schemas.Ledger) {
	return func(l *schemas.Ledger) {
		eachRound(func(r *schemas.Round) {
			r.Findings = slices.DeleteFunc(r.Findings, func(e schemas.Entry) bool { return !blocks(e) && slices.Contains(states, e.Status) })
		})(l)
		dropEmptyRounds(l)
	}
}

// keepEssentials leaves what decides whether a finding still stands.
func keepEssentials(e *schemas.Entry) {
	trail := []schemas.Step{}
	if !e.Blocking && blocks(*e) {
		trail = append(trail, schemas.Step{Effect: schemas.EffectBlock})
	}
	e.Label, e.URL, e.Trail = "", "", trail
	e.Assessments = slices.Clone(e.Assessments)
	for i := range e.Assessments {
		e.Assessments[i].Reason = ""
	}
	e.Locations = slices.Clone(e.Locations)
	for i := range e.Locations {
		e.Locations[i].Quote = ""
	}
	for i := range e.Sources {
		e.Sources[i].Joined = ""
	}
}

// stubbings are for hundreds of blockers. Each halves the number that stay whole. The others keep their
// id, severity and reviewers, so they still block.
func stubbings(l *schemas.Ledger) []func(*schemas.Ledger) {
	whole := 0
	eachEntry(func(*schemas.Entry) { whole++ })(l)
	var steps []func(*schemas.Ledger)
	for whole > 0 {
		whole = min(whole/2, 512)
		keep := whole
		steps = append(steps, eachEntry(func(e *schemas.Entry) {
			if keep--; keep < 0 {
				stub(e)
			}
		}))
	}
	return append(steps, eachEntry(func(e *schemas.Entry) {
		for i := range e.Sources {
			e.Sources[i].Fingerprint = ""
		}
	}))
}

func stub(e *schemas.Entry) {
	const title = "A blocker of an earlier round, whose details did not fit in the ledger"
	e.Title, e.Locations, e.Anchors, e.Assessments = title, []schemas.Place{}, nil, nil
	for i := range e.Sources {
		e.Sources[i].ID, e.Sources[i].Title, e.Sources[i].Locations = "", title, nil
	}
}
