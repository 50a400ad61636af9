package ledger

import (
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

func lastRound(l *schemas.Ledger) schemas.Round {
	if len(l.Rounds) == 0 {
		return schemas.Round{}
	}
	return l.Rounds[len(l.Rounds)-1]
}

// eachEntry visits the newest round first.
func eachEntry(l *schemas.Ledger, visit func(*schemas.Entry)) {
	for _, round := range slices.Backward(l.Rounds) {
		for i := range round.Findings {
			visit(&round.Findings[i])
		}
	}
}

// latest lists each finding's newest entry.
func latest(l *schemas.Ledger) (entries []schemas.Entry) {
	seen := map[string]bool{}
	eachEntry(l, func(e *schemas.Entry) {
		if !seen[e.ID] {
			seen[e.ID], entries = true, append(entries, *e)
		}
	})
	return entries
}

func byID(entries []schemas.Entry) map[string]schemas.Entry {
	index := make(map[string]schemas.Entry, len(entries))
	for _, e := range entries {
		index[e.ID] = e
	}
	return index
}

// blocks includes a finding that is only excused, since the excuse may end.
func blocks(e schemas.Entry) bool {
	return e.Status == schemas.Open &&
		(e.Blocking || slices.ContainsFunc(e.Trail, func(step schemas.Step) bool { return step.Effect == schemas.EffectBlock }))
}

func settled(e schemas.Entry) bool {
	return slices.Contains([]schemas.Status{schemas.Fixed, schemas.Waived, schemas.Declined, schemas.Deferred}, e.Status)
}
