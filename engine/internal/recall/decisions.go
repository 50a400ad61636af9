package recall

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

type decision struct {
	schemas.Decision
	local     bool
	firstSeen schemas.FirstSeen
}

// addDecisions hands each decision to its finding, oldest first. A comment has no round of its own, and a later run on
// one head rewrites that round's entries, so the ledger notes how things stood when a decision was first seen.
func (m *Memory) addDecisions(pull *schemas.Pull) {
	latest := 0
	if count := len(m.ledger.Rounds); count > 0 {
		latest = m.ledger.Rounds[count-1].Number
	}
	m.firstSeen = map[string]schemas.FirstSeen{}
	maps.Copy(m.firstSeen, m.ledger.Heard)

	var all []decision
	note := func(key string, d decision, after int) {
		if _, known := m.firstSeen[key]; !known {
			seen := schemas.FirstSeen{Round: cmp.Or(d.Round, latest), After: after}
			if e := m.timeline(strings.ToLower(d.Finding)).at(seen.Round); e != nil {
				seen.Severity = state.Highest(e.Sources)
			}
			m.firstSeen[key] = seen
		}
		d.firstSeen, d.Round = m.firstSeen[key], m.firstSeen[key].Round
		all = append(all, d)
	}
	for _, d := range cmp.Or(pull, &schemas.Pull{}).Decisions {
		note(cmp.Or(d.Comment, state.Hash(d.Finding, string(d.Status), d.By, d.Reason)), decision{Decision: d}, len(m.ledger.Decisions))
	}
	for i, d := range m.ledger.Decisions {
		note(fmt.Sprintf("local %d %s", i, d.Finding), decision{Decision: d, local: true}, i)
	}
	slices.SortStableFunc(all, func(a, b decision) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.firstSeen.After, b.firstSeen.After))
	})
	for _, d := range all {
		t := m.timeline(strings.ToLower(d.Finding))
		t.decisions = append(t.decisions, d)
	}
}

func (m *Memory) unknownDecisions() []schemas.Notice {
	var notices []schemas.Notice
	for _, t := range m.timelines {
		if len(t.entries) == 0 && !t.taken {
			d := t.decisions[len(t.decisions)-1]
			notices = append(notices, schemas.Notice{Rule: "ledger", Reason: fmt.Sprintf(
				"%s marked %q as %s, but no finding has that id", cmp.Or(d.By, "somebody"), d.Finding, d.Status)})
		}
	}
	return notices
}

// attachDecisions compares each decision's finding as it was then with the finding and the code today.
func (m *Memory) attachDecisions(findings []*state.Finding) error {
	var decided []*state.Decision
	var then []*entry
	for _, f := range findings {
		t := m.byID[f.ID]
		f.Decisions = make([]state.Decision, len(t.decisions))
		for i, d := range t.decisions {
			later := func(e *entry) bool { return e.round > d.Round && !e.Carried }
			f.Decisions[i] = state.Decision{
				Decision: d.Decision, Local: d.local, Severity: cmp.Or(d.firstSeen.Severity, f.Reported),
				RaisedSince: f.Given || f.History.Raised && m.Round > d.Round || slices.ContainsFunc(t.entries, later),
			}
			if e := t.at(d.Round); e != nil {
				decided, then = append(decided, &f.Decisions[i]), append(then, e)
			}
		}
	}
	if err := m.follow(slices.Clone(then)); err != nil {
		return err
	}
	for i, d := range decided {
		d.CodeChanged, _ = m.changed(then[i])
	}
	return nil
}

// at returns the finding as a round showed it, or its oldest entry if that round has been trimmed.
func (t *timeline) at(round int) *entry {
	for i := len(t.entries) - 1; i >= 0; i-- {
		if t.entries[i].round <= round || i == 0 {
			return t.entries[i]
		}
	}
	return nil
}
