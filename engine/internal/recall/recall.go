package recall

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/match"
	"github.com/reviewctl/reviewctl/engine/internal/merge"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Recall gives each finding its id, history and decisions, and appends the earlier findings that last.
// pull may be nil.
func (m *Memory) Recall(findings []*state.Finding, pull *schemas.Pull) ([]*state.Finding, []schemas.Notice, error) {
	known := slices.Clone(m.timelines)
	m.addDecisions(pull)
	if err := m.followAll(known); err != nil {
		return nil, nil, err
	}

	matchByLine(findings, known)
	matchExactly(findings, known)
	gone := absorbed(findings, known)
	for _, t := range gone {
		// A settled entry stays free a step longer: a worse source that it was merged with may be the same complaint.
		t.taken = t.taken || !t.settled()
	}
	m.matchByLikeness(findings, known)
	for _, t := range gone {
		t.taken = true
	}
	m.nameNew(findings)
	today := ratingsIn(findings)
	for _, f := range findings {
		m.raised(f, pull, today)
	}
	for _, t := range known {
		if !t.taken && t.lasts() {
			findings = append(findings, m.carry(t))
		}
	}
	m.markSeen(findings)
	return findings, m.unknownDecisions(), m.attachDecisions(findings)
}

// mayTake keeps a finding that is likely to be dropped from taking an earlier blocker down with it.
func mayTake(f *state.Finding, t *timeline) bool {
	impossible := state.Missing(state.First(f.Locations))
	wasImpossible := state.Missing(state.First(t.latest().Locations))
	return !t.taken && (!t.lasts() || !f.Stale() && (!impossible || wasImpossible))
}

func (t *timeline) settled() bool {
	status := t.latest().Status
	if len(t.decisions) > 0 {
		status = t.decisions[len(t.decisions)-1].Status
	}
	return status == schemas.Declined || status == schemas.Deferred || t.latest().Status == schemas.Waived
}

func matchExactly(findings []*state.Finding, known []*timeline) {
	byFingerprint := map[string][]*timeline{}
	for _, t := range known {
		for _, source := range t.latest().Sources {
			byFingerprint[source.Fingerprint] = append(byFingerprint[source.Fingerprint], t)
		}
	}
	for _, f := range findings {
		if f.ID != "" {
			continue
		}
		if t := firstChoice(f, byFingerprint); t != nil {
			f.ID, t.taken = t.id, true
		}
	}
}

// absorbed returns the entries of this head whose sources all live on in today's findings. They are not carried.
func absorbed(findings []*state.Finding, known []*timeline) (gone []*timeline) {
	present := map[string]bool{}
	for _, f := range findings {
		for _, source := range f.Sources {
			present[source.Fingerprint] = true
		}
	}
	for _, t := range known {
		if t.now != nil && t.before == nil && !slices.ContainsFunc(t.now.Sources, func(s schemas.Source) bool { return !present[s.Fingerprint] }) {
			gone = append(gone, t)
		}
	}
	return gone
}

// firstChoice returns the timeline that a finding continues, among those that hold one of its fingerprints, or nil.
func firstChoice(f *state.Finding, byFingerprint map[string][]*timeline) (best *timeline) {
	// Ids of this head come first. When two findings have become one, the one that nobody settled lives on.
	beats := func(t *timeline) bool {
		return best == nil || cmp.Or(lists.TrueFirst(t.now != nil, best.now != nil), lists.TrueFirst(!t.settled(), !best.settled())) < 0
	}
	for _, source := range f.Sources {
		for _, t := range byFingerprint[source.Fingerprint] {
			if mayTake(f, t) && !t.wouldHideWorse(f, source) && beats(t) {
				best = t
			}
		}
	}
	return best
}

// wouldHideWorse reports whether a source repeats a settled finding, but has been merged with a worse one.
func (t *timeline) wouldHideWorse(f *state.Finding, source schemas.Source) bool {
	if len(f.Sources) == 1 || !t.settled() {
		return false
	}
	earlier := issue(t.wordings())
	return issue(f.Sources).Exceeds(earlier) && !issue([]schemas.Source{source}).Exceeds(earlier)
}

func (m *Memory) matchByLikeness(findings []*state.Finding, known []*timeline) {
	unnamed := slices.DeleteFunc(slices.Clone(findings), func(f *state.Finding) bool { return f.ID != "" || f.Stale() })
	free := slices.DeleteFunc(slices.Clone(known), func(t *timeline) bool {
		// A rule's message is the same for every breach, so other code under it is another finding.
		codeChanged, _ := m.changed(t.latest())
		return t.taken || t.latest().Sources[0].Stale || codeChanged && t.settled() && !slices.ContainsFunc(t.latest().Sources, byReviewer)
	})
	if len(unnamed) == 0 || len(free) == 0 {
		return
	}
	now := lists.Map(unnamed, func(f *state.Finding) match.Issue { return issue(f.Sources) })
	earlier := lists.Map(free, func(t *timeline) match.Issue {
		return match.Issue{Items: issue(t.wordings()).Items, Settled: t.settled()}
	})
	for i, j := range match.Recall(now, earlier) {
		if j >= 0 && mayTake(unnamed[i], free[j]) {
			unnamed[i].ID, free[j].taken = free[j].id, true
		}
	}
}

// wordings returns the latest sources, and then what people and models called the finding in the rounds before.
// Only the latest entry is followed to today's code, so the older wordings take its places.
func (t *timeline) wordings() []schemas.Source {
	today := t.latest().today()
	sources := today.Sources
	for _, e := range slices.Backward(t.entries) {
		for _, old := range e.Sources {
			if len(sources) >= match.MaxSources {
				return sources
			}
			known := slices.ContainsFunc(sources, func(s schemas.Source) bool { return s.Fingerprint == old.Fingerprint })
			if !known && !old.Stale && !state.Mechanical(old.Kind) {
				old.Body, old.Locations = cmp.Or(old.Body, e.Body), today.Locations
				sources = append(sources, old)
			}
		}
	}
	return sources
}

func issue(sources []schemas.Source) match.Issue {
	var result match.Issue
	for i, source := range sources {
		result.Items = append(result.Items, merge.Item(source, i))
	}
	return result
}

// nameNew takes each new id from a fingerprint. A tool's or a rule's comes first, as it is the same in every round.
func (m *Memory) nameNew(findings []*state.Finding) {
	for _, f := range findings {
		if f.ID != "" {
			continue
		}
		seed := slices.MinFunc(f.Sources, func(a, b schemas.Source) int {
			return cmp.Or(lists.TrueFirst(state.Mechanical(a.Kind), state.Mechanical(b.Kind)), cmp.Compare(a.Fingerprint, b.Fingerprint))
		}).Fingerprint
		for t := m.timeline(seed[:merge.IDLength]); t.taken || len(t.entries) > 0; t = m.timeline(seed[:merge.IDLength]) {
			seed = state.Hash(seed)
		}
		f.ID = seed[:merge.IDLength]
		m.timeline(f.ID).taken = true
	}
}

func (m *Memory) markSeen(findings []*state.Finding) {
	if len(m.earlier) == 0 {
		return
	}
	previous := m.earlier[len(m.earlier)-1]
	sameChange := m.code.Digest() == "" || previous.Change == m.code.Digest()
	seen := m.code.SeenIn(previous.Seen)
	for _, f := range findings {
		f.History.SeenBefore = sameChange ||
			len(f.Locations) > 0 && !slices.ContainsFunc(f.Locations, func(place schemas.Place) bool { return !seen(place) })
	}
}
