package rounds

import (
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// String gives the table of reviewers, the trust settings that it suggests, and what recurs.
func (s Stats) String() string {
	reviewers := table{{"REVIEWER", "FINDINGS", "FIXED", "DECLINED", "DROPPED", "DEFERRED", "WAIVED", "OPEN", "UNIQUE", "UNIQUE FIXED", "COST", "PER FIXED"}}
	for _, r := range s.Reviewers {
		reviewers.add(r.Name, r.Findings, r.Fixed, r.Declined, r.Dropped, r.Deferred, r.Waived, r.Open, r.Unique, r.UniqueFixed,
			money(&r.CostUSD), money(r.CostPerFixed))
	}
	heading := fmt.Sprintf("%s, %s, %s\n", count(s.Ledgers, "ledger"), count(s.Rounds, "round"), count(s.Findings, "finding"))
	if len(s.Reviewers) == 0 {
		return heading
	}
	return strings.Join([]string{heading, reviewers.String(), s.trustText(), s.recurringText()}, "\n")
}

func money(amount *float64) string {
	switch {
	case amount == nil || *amount == 0:
		return "-"
	case *amount < 0.005:
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", *amount)
}

func (s Stats) trustText() string {
	var advice table
	for _, r := range s.Reviewers {
		if right, wrong := r.rightAndWrong(); r.SuggestedTrust != "" {
			advice.add("", r.Name, "trust: "+r.SuggestedTrust, fmt.Sprintf("%d fixed, %d declined or dropped", right, wrong))
		}
	}
	if advice == nil {
		return fmt.Sprintf("Not enough data to suggest settings: that takes %d of a reviewer's findings fixed, declined or dropped,\n"+
			"and a clear majority one way.\n", minJudged)
	}
	return "Suggested for reviewers in .reviewctl/config.yaml:\n" + advice.String()
}

func (s Stats) recurringText() string {
	if len(s.Recurring) == 0 {
		return "No finding recurs across pull requests.\n"
	}
	recurring := table{{"LEDGERS", "OUTCOMES", "CANDIDATE FOR", "RECURRING FINDING"}}
	for _, r := range s.Recurring {
		recurring.add(r.Ledgers, r.outcomes(), r.Candidate, r.Title)
	}
	return recurring.String()
}

func (r Recurrence) outcomes() string {
	counts := map[schemas.Status]int{}
	for _, f := range r.Findings {
		counts[f.Status]++
	}
	var parts []string
	for _, status := range []schemas.Status{schemas.Fixed, schemas.Declined, schemas.Dropped, schemas.Deferred, schemas.Waived, schemas.Open} {
		if counts[status] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", counts[status], status))
		}
	}
	return strings.Join(parts, ", ")
}
