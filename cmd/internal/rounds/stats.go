package rounds

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// minJudged is how many of a reviewer's findings must be fixed, declined or dropped before trust is suggested.
const minJudged = 10

// Stats is how the reviewers did across pull requests, and what they keep finding.
type Stats struct {
	Ledgers   int          `json:"ledgers"`
	Rounds    int          `json:"rounds"`
	Findings  int          `json:"findings"`
	Reviewers []Reviewer   `json:"reviewers"`
	Recurring []Recurrence `json:"recurring"`
}

// Reviewer counts each finding that a reviewer raised once, by where it stands now. CostPerFixed is nil with no
// cost or no fix, and SuggestedTrust is empty without enough data.
type Reviewer struct {
	Name           string       `json:"name"`
	Kind           schemas.Kind `json:"kind"`
	Findings       int          `json:"findings"`
	Fixed          int          `json:"fixed"`
	Declined       int          `json:"declined"`
	Dropped        int          `json:"dropped"`
	Deferred       int          `json:"deferred"`
	Waived         int          `json:"waived"`
	Open           int          `json:"open"`
	Unique         int          `json:"unique"`
	UniqueFixed    int          `json:"unique_fixed"`
	CostUSD        float64      `json:"cost_usd"`
	CostPerFixed   *float64     `json:"cost_per_fixed_usd"`
	SuggestedTrust string       `json:"suggested_trust,omitempty"`
}

// Recurrence is an issue that came up in several pull requests. It is a candidate for "context.md" if it was mostly
// declined or dropped, and otherwise for a "convention".
type Recurrence struct {
	Title     string       `json:"title"`
	Ledgers   int          `json:"ledgers"`
	Candidate string       `json:"candidate"`
	Findings  []Occurrence `json:"findings"`
}

// Occurrence is one finding of a Recurrence.
type Occurrence struct {
	Ledger string         `json:"ledger"`
	ID     string         `json:"id"`
	Title  string         `json:"title"`
	Status schemas.Status `json:"status"`
}

// Tally gathers what became of findings, one ledger at a time, for Stats and Calibrate. The zero value is ready for use.
type Tally struct {
	totals    Stats
	reviewers map[string]*Reviewer
	ledgers   []string
	findings  [][]schemas.ReportFinding // by ledger
	histories []*Finding
}

// Add counts the ledger of one pull request.
func (t *Tally) Add(name string, l *schemas.Ledger) {
	for _, round := range l.Rounds {
		for _, r := range round.Reviewers {
			t.reviewer(r.Name, r.Kind).CostUSD += r.Usage.CostUSD
		}
	}
	var findings []schemas.ReportFinding
	for _, f := range HistoryOf(l).Findings {
		raisers := t.raisers(f)
		for r := range raisers {
			r.count(f.Status, len(raisers) == 1)
		}
		if len(raisers) > 0 {
			latest := f.entries[len(f.entries)-1].ReportFinding
			latest.Status = f.Status
			findings, t.histories = append(findings, latest), append(t.histories, f)
		}
	}
	t.ledgers, t.findings = append(t.ledgers, name), append(t.findings, findings)
	t.totals.Ledgers++
	t.totals.Rounds += len(l.Rounds)
	t.totals.Findings += len(findings)
}

// raisers leaves out a review of another commit: its findings are dropped, but through no fault of theirs.
func (t *Tally) raisers(f *Finding) map[*Reviewer]bool {
	raisers := map[*Reviewer]bool{}
	for _, entry := range f.entries {
		for _, source := range entry.Sources {
			if !source.Stale {
				raisers[t.reviewer(source.Reviewer, source.Kind)] = true
			}
		}
	}
	return raisers
}

func (t *Tally) reviewer(name string, kind schemas.Kind) *Reviewer {
	key := strings.ToLower(name)
	if t.reviewers == nil {
		t.reviewers = map[string]*Reviewer{}
	}
	if t.reviewers[key] == nil {
		t.reviewers[key] = &Reviewer{Name: name, Kind: cmp.Or(kind, schemas.KindModel)}
	}
	return t.reviewers[key]
}

func (r *Reviewer) count(status schemas.Status, alone bool) {
	r.Findings++
	if alone {
		r.Unique++
	}
	switch status {
	case schemas.Fixed:
		if r.Fixed++; alone {
			r.UniqueFixed++
		}
	case schemas.Declined:
		r.Declined++
	case schemas.Dropped:
		r.Dropped++
	case schemas.Deferred:
		r.Deferred++
	case schemas.Waived:
		r.Waived++
	case schemas.Open:
		r.Open++
	}
}

// Stats returns the figures for the ledgers added so far.
func (t *Tally) Stats() Stats {
	stats := t.totals
	stats.Reviewers, stats.Recurring = t.reviewerStats(), []Recurrence{}
	for _, group := range engine.Recurring(t.findings) {
		stats.Recurring = append(stats.Recurring, t.recurrence(group))
	}
	slices.SortStableFunc(stats.Recurring, func(a, b Recurrence) int { return cmp.Compare(b.Ledgers, a.Ledgers) })
	return stats
}

func (t *Tally) reviewerStats() []Reviewer {
	all := []Reviewer{}
	for _, key := range slices.Sorted(maps.Keys(t.reviewers)) {
		r := *t.reviewers[key]
		if r.CostUSD > 0 && r.Fixed > 0 {
			r.CostPerFixed = new(dollars(r.CostUSD / float64(r.Fixed)))
		}
		r.CostUSD, r.SuggestedTrust = dollars(r.CostUSD), r.trust()
		all = append(all, r)
	}
	return all
}

// dollars rounds away the noise of adding floats, and keeps an absurd sum finite, as JSON needs.
func dollars(amount float64) float64 { return math.Round(min(amount, 1e12)*1e6) / 1e6 }

// rightAndWrong counts the findings that people acted on, and those that were turned down.
func (r Reviewer) rightAndWrong() (right, wrong int) { return r.Fixed, r.Declined + r.Dropped }

// trust suggests a setting only when the lead of one side is more than luck: a sign test, at about 95% one-sided.
func (r Reviewer) trust() string {
	right, wrong := r.rightAndWrong()
	lead, judged := right-wrong, right+wrong
	switch {
	case r.Kind == schemas.KindPolicy || judged < minJudged || lead*lead < 3*judged:
		return ""
	case lead < 0:
		return "low"
	}
	return "normal"
}

func (t *Tally) recurrence(group []engine.Occurrence) Recurrence {
	r := Recurrence{Candidate: "convention"}
	ledgers, turnedDown := map[int]bool{}, 0
	for _, at := range group {
		f := t.findings[at.Pull][at.Finding]
		r.Findings = append(r.Findings, Occurrence{Ledger: t.ledgers[at.Pull], ID: f.ID, Title: f.Title, Status: f.Status})
		ledgers[at.Pull] = true
		if f.Status == schemas.Declined || f.Status == schemas.Dropped {
			turnedDown++
		}
	}
	r.Title, r.Ledgers = r.Findings[0].Title, len(ledgers)
	if 2*turnedDown > len(group) {
		r.Candidate = "context.md"
	}
	return r
}
