package recall

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/merge"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// raised fills in the history of a finding that somebody raised in this round.
func (m *Memory) raised(f *state.Finding) {
	t := m.byID[f.ID]
	f.History = state.History{Raised: true, FirstRound: m.Round, TimesRaised: 1}
	if t.before != nil {
		f.History.FirstRound, f.History.Status = cmp.Or(t.before.FirstRound, t.before.round), t.before.Status
		f.History.TimesRaised = max(t.before.TimesRaised, 1) + number(t.before.round < m.Round)
	}
	if t.now == nil {
		if t.before != nil {
			f.History.CodeChanged, f.History.FileChanged = m.changed(t.before, t.traces)
		}
		return
	}
	// A ledger may have been trimmed of its reviews. What they said about this head must still count.
	lost := slices.DeleteFunc(t.today().Sources, func(old schemas.Source) bool {
		return old.Kind == schemas.KindPolicy || slices.ContainsFunc(f.Sources, func(s schemas.Source) bool {
			return s.Fingerprint == old.Fingerprint && s.Severity == old.Severity
		})
	})
	if len(lost) > 0 && !t.now.Carried && len(m.Stored()) == 0 {
		merge.Adopt(f, lost)
	}
}

// carry revives a finding that nobody raised in this run. Policy judges it afresh, from what was said before.
func (m *Memory) carry(t *thread) *state.Finding {
	last := t.latest()
	f := &state.Finding{ReportFinding: t.today(), Memory: last.Entry}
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
	byReviewer := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool { return s.Kind != schemas.KindPolicy })
	f.History = state.History{
		Raised: !f.Carried && byReviewer, FirstRound: cmp.Or(last.FirstRound, last.round), TimesRaised: max(last.TimesRaised, 1),
	}
	if t.before != nil {
		f.History.Status = t.before.Status
	}
	f.Carried = !f.History.Raised
	f.History.CodeChanged, f.History.FileChanged = m.changed(last, t.traces)
	return f
}

// today returns a copy of the latest entry's finding, with its places moved to where the code is now.
func (t *thread) today() schemas.ReportFinding {
	f := t.latest().ReportFinding
	f.Locations, f.Sources, f.Assessments = slices.Clone(f.Locations), slices.Clone(f.Sources), slices.Clone(f.Assessments)
	type spot struct {
		path string
		line int
	}
	moved := map[spot]schemas.Place{}
	for i, trace := range t.traces {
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
