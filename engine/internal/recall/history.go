package recall

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/merge"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// raised fills in the history of a finding that somebody raised in this round.
func (m *Memory) raised(f *state.Finding, pull *schemas.Pull) {
	t := m.byID[f.ID]
	f.History = state.History{FirstRound: m.Round, TimesRaised: 1}
	if t.before != nil {
		f.History = m.history(t, t.before)
		f.History.TimesRaised += number(t.before.round < m.Round)
	}
	f.History.Raised = true

	// A ledger may have been trimmed of its reviews. What they said about this head must still count.
	if t.now != nil && !t.now.Carried && len(m.Stored()) == 0 {
		adopt(f, t.now, 0, func(old schemas.Source) bool { return old.Round == 0 })
	}
	if t.before != nil && t.before.Status == schemas.Open {
		stands := t.before.blocked() && !f.History.CodeChanged && !f.Firm
		claimed := slices.ContainsFunc(f.Sources, namesThread)
		adopt(f, t.before, t.before.round, func(old schemas.Source) bool {
			return stands && !slices.Contains(f.Restated, old.Reviewer) || !claimed && old.Thread != nil && !resolved(pull, old.Thread.ID)
		})
	}
}

// adopt keeps some of an entry's sources. Today's word on a finding replaces an earlier round's, but a withdrawn,
// unfinished or distrusted one does not replace another reviewer's, and silence does not undo a thread's claim.
func adopt(f *state.Finding, e *entry, round int, keep func(schemas.Source) bool) {
	var kept []schemas.Source
	for _, old := range e.today().Sources {
		repeated := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool {
			return s.Fingerprint == old.Fingerprint && s.Severity == old.Severity && s.Facts == old.Facts && namesThread(s) == namesThread(old)
		})
		if byReviewer(old) && !repeated && keep(old) {
			old.Round = cmp.Or(old.Round, round)
			kept = append(kept, old)
		}
	}
	if len(kept) > 0 {
		merge.Adopt(f, kept)
	}
}

func byReviewer(source schemas.Source) bool { return source.Kind != schemas.KindPolicy }

func resolved(pull *schemas.Pull, id string) bool {
	return pull != nil && !slices.ContainsFunc(pull.Threads, func(t schemas.Thread) bool { return t.ID == id && !t.Resolved })
}

// history is what is known of a finding that was last seen in an entry.
func (m *Memory) history(t *timeline, last *entry) state.History {
	h := state.History{FirstRound: cmp.Or(last.FirstRound, last.round), TimesRaised: max(last.TimesRaised, 1)}
	h.CodeChanged, h.FileChanged = m.changed(last)
	if t.before != nil {
		h.Status, h.Blocked = t.before.Status, t.before.blocked()
	}
	for _, e := range t.entries {
		if rated := state.Highest(e.Sources); e.round < m.Round && rated.Rank() > h.Highest.Rank() {
			h.Highest = rated
		}
	}
	return h
}

// carry revives a finding that nobody raised in this run. Policy judges it afresh, from what was said before.
func (m *Memory) carry(t *timeline) *state.Finding {
	last := t.latest()
	f := &state.Finding{ReportFinding: last.today(), Memory: last.Entry}
	f.Carried, f.Trail = last.Carried || t.now == nil, []schemas.Step{}
	if f.Carried {
		for i := range f.Sources {
			f.Sources[i].Round = cmp.Or(f.Sources[i].Round, last.round)
		}
		for i := range f.Assessments {
			f.Assessments[i].Round = cmp.Or(f.Assessments[i].Round, last.round)
		}
	}
	f.AssessedIn = slices.Repeat([]schemas.ReviewStatus{schemas.Complete}, len(f.Assessments))
	merge.Restate(f)

	// A rule runs every time, so its silence is real. Anyone else who spoke about this head has still said it.
	f.History = m.history(t, last)
	f.History.Raised = !f.Carried && slices.ContainsFunc(f.Sources, byReviewer)
	f.Carried = !f.History.Raised
	return f
}

// today returns a copy of the entry's finding, with its places moved to where the code is now.
func (e *entry) today() schemas.ReportFinding {
	f := e.ReportFinding
	f.Locations, f.Sources, f.Assessments = slices.Clone(f.Locations), slices.Clone(f.Sources), slices.Clone(f.Assessments)
	type spot struct {
		path string
		line int
	}
	moved := map[spot]schemas.Place{}
	for i, trace := range e.traces {
		if i >= len(f.Locations) || trace.Place.Path == "" {
			continue
		}
		old, place := f.Locations[i], trace.Place
		if place.Quote == "" && !trace.CodeChanged {
			place.Quote = old.Quote
		}
		moved[spot{old.Path, old.Line}], f.Locations[i] = place, place
		if trace.CodeChanged && f.Fix != nil {
			f.Fix = &schemas.Fix{Text: f.Fix.Text, Diff: f.Fix.Diff}
		}
	}
	for i := range f.Sources {
		source := &f.Sources[i]
		source.Body, source.Locations = cmp.Or(source.Body, f.Body), slices.Clone(source.Locations)
		for j, old := range source.Locations {
			if place, ok := moved[spot{old.Path, old.Line}]; ok {
				source.Locations[j] = place
			}
		}
	}
	return f
}
