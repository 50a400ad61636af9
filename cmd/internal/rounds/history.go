// Package rounds answers questions about ledgers: which finding is meant, what became of each, how the
// reviewers did, and which threshold would have served.
package rounds

import "github.com/reviewctl/reviewctl/schemas"

// History is a ledger by finding. Findings are in the order in which they first came up.
type History struct {
	Rounds   []Round    `json:"rounds"`
	Findings []*Finding `json:"findings"`
}

// Round sums up one round.
type Round struct {
	Number   int             `json:"number"`
	Head     string          `json:"head"`
	Date     string          `json:"date"`
	Verdict  schemas.Verdict `json:"verdict"`
	New      int             `json:"new"`
	Blocking int             `json:"blocking"`
}

// Finding is a finding as it stands now, with what led there. Its status counts a decision that no round has
// applied yet.
type Finding struct {
	ID         string             `json:"id"`
	Title      string             `json:"title"`
	Path       string             `json:"path,omitempty"`
	Line       int                `json:"line,omitempty"`
	Severity   schemas.Severity   `json:"severity"`
	Status     schemas.Status     `json:"status"`
	FirstRound int                `json:"first_round"`
	Rounds     []Appearance       `json:"rounds"`
	Decisions  []schemas.Decision `json:"decisions"`

	entries []*schemas.Entry
}

// Appearance is a finding in one round.
type Appearance struct {
	Round    int              `json:"round"`
	Label    string           `json:"label"`
	Severity schemas.Severity `json:"severity"`
	Status   schemas.Status   `json:"status"`
	Blocking bool             `json:"blocking"`
	Raised   bool             `json:"raised"`
}

// HistoryOf turns a ledger's rounds into each finding's history.
func HistoryOf(l *schemas.Ledger) History {
	history := History{Rounds: []Round{}, Findings: []*Finding{}}
	byID := map[string]*Finding{}
	for _, round := range l.Rounds {
		summary := Round{Number: round.Number, Head: round.Head, Date: round.Date, Verdict: round.Verdict}
		for i := range round.Findings {
			entry := &round.Findings[i]
			if byID[entry.ID] == nil {
				byID[entry.ID] = &Finding{ID: entry.ID, FirstRound: round.Number, Decisions: []schemas.Decision{}}
				history.Findings = append(history.Findings, byID[entry.ID])
				summary.New++
			}
			if entry.Blocking {
				summary.Blocking++
			}
			byID[entry.ID].appear(round.Number, entry)
		}
		history.Rounds = append(history.Rounds, summary)
	}
	for _, decision := range l.Decisions {
		if f := byID[decision.Finding]; f != nil {
			f.Decisions = append(f.Decisions, decision)
			if decision.Round >= f.Rounds[len(f.Rounds)-1].Round {
				f.Status = decision.Status
			}
		}
	}
	return history
}

func (f *Finding) appear(round int, entry *schemas.Entry) {
	f.Title, f.Severity, f.Status = entry.Title, entry.Severity, entry.Status
	if len(entry.Locations) > 0 {
		f.Path, f.Line = entry.Locations[0].Path, entry.Locations[0].Line
	}
	f.entries = append(f.entries, entry)
	f.Rounds = append(f.Rounds, Appearance{
		Round: round, Label: entry.Label, Severity: entry.Severity, Status: entry.Status,
		Blocking: entry.Blocking, Raised: !entry.Carried,
	})
}
