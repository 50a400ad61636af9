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
	local bool
}

// hear hands each decision to its finding, oldest first. A comment has no round of its own, so the ledger
// notes the round that was the latest when the comment was first seen.
func (m *Memory) hear(pull *schemas.Pull) {
	latest := 0
	if count := len(m.ledger.Rounds); count > 0 {
		latest = m.ledger.Rounds[count-1].Number
	}
	m.heard = map[string]int{}
	maps.Copy(m.heard, m.ledger.Heard)

	var all []decision
	for _, d := range cmp.Or(pull, &schemas.Pull{}).Decisions {
		key := cmp.Or(d.Comment, state.Hash(d.Finding, string(d.Status), d.By, d.Reason))
		if _, known := m.heard[key]; !known {
			m.heard[key] = cmp.Or(d.Round, latest)
		}
		d.Round = m.heard[key]
		all = append(all, decision{Decision: d})
	}
	for _, d := range m.ledger.Decisions {
		all = append(all, decision{Decision: d, local: true})
	}
	slices.SortStableFunc(all, func(a, b decision) int { return cmp.Compare(a.Round, b.Round) })
	for _, d := range all {
		t := m.thread(strings.ToLower(d.Finding))
		t.decisions = append(t.decisions, d)
	}
}

func (m *Memory) unknownDecisions() []schemas.Notice {
	var notices []schemas.Notice
	for _, t := range m.threads {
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
			later := func(e entry) bool { return e.round > d.Round && !e.Carried }
			f.Decisions[i] = state.Decision{
				Decision: d.Decision, Local: d.local, Severity: f.Reported,
				RaisedSince: f.Given || f.History.Raised && m.Round > d.Round || slices.ContainsFunc(t.entries, later),
			}
			if e := t.at(d.Round); e != nil {
				f.Decisions[i].Severity = state.Highest(e.Sources)
				decided, then = append(decided, &f.Decisions[i]), append(then, e)
			}
		}
	}
	traces, err := m.follow(then)
	if err != nil {
		return err
	}
	for i, d := range decided {
		d.CodeChanged, _ = m.changed(then[i], traces[i])
	}
	return nil
}

// at returns the finding as a round showed it, or its oldest entry if that round has been trimmed.
func (t *thread) at(round int) *entry {
	for i := len(t.entries) - 1; i >= 0; i-- {
		if t.entries[i].round <= round || i == 0 {
			return &t.entries[i]
		}
	}
	return nil
}
