package recall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/merge"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// A rating is one source at one severity.
type rating struct {
	fingerprint string
	severity    schemas.Severity
}

func ratingsIn(findings []*state.Finding) map[rating]bool {
	ratings := map[rating]bool{}
	for _, f := range findings {
		for _, s := range f.Sources {
			ratings[rating{s.Fingerprint, s.Severity}] = true
		}
	}
	return ratings
}

// raised fills in the history of a finding that somebody raised in this round. today holds this run's ratings.
func (m *Memory) raised(f *state.Finding, pull *schemas.Pull, today map[rating]bool) {
	if leftBehind(f) {
		m.inherit(f)
		return
	}
	t := m.byID[f.ID]
	f.History = state.History{FirstRound: m.Round, TimesRaised: 1}
	if t.before != nil {
		f.History = m.history(t, t.before)
		if t.before.round < m.Round {
			f.History.TimesRaised++
		}
	}
	f.History.Raised = true

	// A ledger may have been trimmed of its reviews, and have stored others since. What they said about this head must still count.
	if t.now != nil && !t.now.Carried {
		adopt(f, t.now, 0, func(old schemas.Source) bool {
			return old.Round == 0 && (len(m.current.Reviews) == 0 || t.now.blocked() && !old.Stale && !today[rating{old.Fingerprint, old.Severity}])
		})
	}
	if t.before != nil && t.before.Status == schemas.Open {
		claimed := slices.ContainsFunc(f.Sources, namesThread)
		adopt(f, t.before, t.before.round, func(old schemas.Source) bool {
			return t.before.blocked() && stillHolds(old, f) || !claimed && old.Thread != nil && !resolved(pull, old.Thread.ID)
		})
		if t.before.blocked() && !f.History.CodeChanged {
			adoptConfirmations(f, t.before)
		}
	}
	for _, e := range []*entry{t.before, t.now} {
		if e != nil && e.blocked() && state.Highest(e.Sources) == schemas.Suggestion && !e.changedInSubstance() {
			keepPathAndCategory(f, e.today())
		}
	}
}

// keepPathAndCategory holds on to what a rule may have blocked a mere suggestion for. Each comes from one source alone, which
// a further review could otherwise displace.
func keepPathAndCategory(f *state.Finding, blocker schemas.ReportFinding) {
	if !strings.EqualFold(f.Category, "security") {
		f.Category = cmp.Or(blocker.Category, f.Category)
	}
	first := state.First(blocker.Locations)
	if first.Path == "" || state.Missing(first) || first.Path == state.First(f.Locations).Path {
		return
	}
	others := slices.DeleteFunc(slices.Clone(f.Locations), func(place schemas.Place) bool { return spotOf(place) == spotOf(first) })
	if f.Locations = slices.Insert(others, 0, first); f.Fix != nil {
		f.Fix = &schemas.Fix{Text: f.Fix.Text, Diff: f.Fix.Diff} // Its replacement is for other lines.
	}
}

// stillHolds reports whether an earlier source speaks of today's code, and its reviewer has not simply said it again.
// A tool reads the whole file, so any edit of that may have answered it.
func stillHolds(old schemas.Source, f *state.Finding) bool {
	if f.History.CodeChanged || old.Kind == schemas.KindTool && f.History.FileChanged {
		return false
	}
	return !slices.ContainsFunc(f.Sources, func(s schemas.Source) bool {
		return s.Reviewer == old.Reviewer && s.Severity == old.Severity && s.OriginalSeverity == old.OriginalSeverity &&
			s.Facts == old.Facts && s.Decisive == old.Decisive && s.Suppressed == old.Suppressed &&
			state.Missing(state.First(s.Locations)) == state.Missing(state.First(old.Locations))
	})
}

// adoptConfirmations keeps each examiner's firmest confirmation, so that asking again until one disagrees gains nothing.
func adoptConfirmations(f *state.Finding, e *entry) {
	firmness := func(a schemas.Judgement) float64 { return *cmp.Or(a.Likelihood, new(1.0)) }
	for _, a := range slices.SortedStableFunc(slices.Values(e.Assessments), func(a, b schemas.Judgement) int { return cmp.Compare(firmness(b), firmness(a)) }) {
		if a.Result == "confirmed" && !slices.ContainsFunc(f.Assessments, func(kept schemas.Judgement) bool { return kept.Reviewer == a.Reviewer }) {
			a.Round = cmp.Or(a.Round, e.round)
			f.Assessments, f.AssessedIn = append(f.Assessments, a), append(f.AssessedIn, schemas.Complete)
		}
	}
}

// adopt adds some of an entry's sources to what was said today.
func adopt(f *state.Finding, e *entry, round int, keep func(schemas.Source) bool) {
	var kept []schemas.Source
	for _, old := range e.today().Sources {
		repeated := slices.ContainsFunc(f.Sources, func(s schemas.Source) bool {
			return s.Fingerprint == old.Fingerprint && s.Severity == old.Severity && s.Facts == old.Facts &&
				s.OriginalSeverity == old.OriginalSeverity && s.Decisive == old.Decisive && namesThread(s) == namesThread(old)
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
	_, h.FileChanged = m.changed(last)
	h.CodeChanged = last.changedInSubstance()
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
	f.WouldBlock = nil
	f.Locations, f.Sources, f.Assessments = slices.Clone(f.Locations), slices.Clone(f.Sources), slices.Clone(f.Assessments)
	moved := map[spot]schemas.Place{}
	for i, trace := range e.traces {
		if i >= len(f.Locations) || trace.Place.Path == "" {
			continue
		}
		old, place := f.Locations[i], trace.Place
		if place.Quote == "" && !trace.CodeChanged {
			place.Quote = old.Quote
		}
		moved[spotOf(old)], f.Locations[i] = place, place
		if trace.CodeChanged && f.Fix != nil {
			f.Fix = &schemas.Fix{Text: f.Fix.Text, Diff: f.Fix.Diff}
		}
	}
	for i := range f.Sources {
		source := &f.Sources[i]
		source.Body, source.Locations = cmp.Or(source.Body, f.Body), slices.Clone(source.Locations)
		for j, old := range source.Locations {
			if place, ok := moved[spotOf(old)]; ok {
				source.Locations[j] = place
			}
		}
	}
	return f
}
