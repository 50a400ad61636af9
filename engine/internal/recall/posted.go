package recall

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// PostedAnchors returns a look-up of the code that hosted bots' findings cited, by their fingerprints.
func (m *Memory) PostedAnchors() func(fingerprint string) []schemas.Anchor {
	anchors := map[string][]schemas.Anchor{}
	for _, round := range m.ledger.Rounds {
		for _, e := range round.Findings {
			for _, source := range e.Sources {
				if source.Posted != nil && source.Posted.Anchors != nil {
					anchors[source.Fingerprint] = source.Posted.Anchors
				}
			}
		}
	}
	return func(fingerprint string) []schemas.Anchor { return anchors[fingerprint] }
}

func leftBehind(f *state.Finding) bool {
	return !slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return !state.LeftBehind(s) })
}

// answered reports whether a bot's comment is about code that has changed, or is marked as addressed.
func answered(s schemas.Source) bool {
	return s.Posted != nil && (s.Posted.CodeChanged || s.Posted.Addressed)
}

// inherit fills in the history of a finding that only stands on the pull request from before. A bot reviews what is new,
// so nobody has raised it in this round, and it is carried whether or not the ledger knows it.
func (m *Memory) inherit(f *state.Finding) {
	t := m.byID[f.ID]
	changed := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Posted.CodeChanged })
	unanswered := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return len(s.Locations) > 0 && !answered(s) })
	f.Carried, f.Memory = true, firstEntry(f)
	f.History = state.History{FirstRound: m.Round, TimesRaised: 1, CodeChanged: changed, FileChanged: changed}
	if t.before != nil {
		f.History = m.history(t, t.before)
	}
	if unanswered && f.History.CodeChanged && f.History.Status == schemas.Fixed {
		// The fix has been undone, so the code that the bot saw is the starting point again.
		f.History.Status, f.History.CodeChanged = schemas.Open, false
		return
	}
	f.History.CodeChanged = f.History.CodeChanged && !unanswered

	last := t.latest()
	if last == nil {
		return
	}
	f.Memory = last.Entry
	// What others said of it leaves by the same rules as if the bot had never spoken.
	if t.lasts() {
		adopt(f, last, last.round, func(old schemas.Source) bool { return old.Posted == nil || stillHolds(old, f) })
		adoptConfirmations(f, last)
	}
}

// firstEntry stands for the entry that the ledger would hold, had it been there when the bot wrote.
func firstEntry(f *state.Finding) *schemas.Entry {
	anchors := map[schemas.Location]schemas.Anchor{}
	for _, source := range f.Sources {
		for i, anchor := range source.Posted.Anchors {
			anchors[source.Locations[i].Location] = anchor
		}
	}
	e := &schemas.Entry{ReportFinding: schemas.ReportFinding{Blocking: f.Reported != schemas.Suggestion}}
	for _, place := range f.Locations {
		e.Anchors = append(e.Anchors, cmp.Or(anchors[place.Location], schemas.Anchor{Path: place.Path, Line: place.Line}))
	}
	return e
}
