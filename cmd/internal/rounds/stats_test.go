package rounds

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

func entry(id, title string, status schemas.Status, sources ...schemas.Source) schemas.Entry {
	return schemas.Entry{ReportFinding: schemas.ReportFinding{ID: id, Title: title, Status: status, Sources: sources}}
}

func ledgerOf(rounds ...[]schemas.Entry) *schemas.Ledger {
	l := schemas.NewLedger()
	for i, findings := range rounds {
		codex := schemas.ReportReviewer{Reviewer: schemas.Reviewer{Name: "codex"}, Usage: schemas.Usage{CostUSD: 0.1}}
		l.Rounds = append(l.Rounds, schemas.Round{Number: i + 1, Findings: findings, Reviewers: []schemas.ReportReviewer{codex}})
	}
	return l
}

var (
	codex  = schemas.Source{Reviewer: "codex"}
	claude = schemas.Source{Reviewer: "claude"}
)

func TestStatsCountEachFindingOnceByWhereItStands(t *testing.T) {
	l := ledgerOf(
		[]schemas.Entry{entry("a", "", schemas.Open, codex, codex), entry("b", "", schemas.Open, codex), entry("c", "", schemas.Dropped, claude)},
		[]schemas.Entry{entry("a", "", schemas.Fixed, codex), entry("b", "", schemas.Open, claude), entry("d", "", schemas.Open, schemas.Source{Reviewer: "Codex"})},
		[]schemas.Entry{entry("d", "", schemas.Open, codex), entry("e", "", schemas.Dropped, schemas.Source{Reviewer: "codex", Stale: true})},
	)
	l.Decisions = []schemas.Decision{
		{Finding: "b", Status: schemas.Declined, Round: 3},
		{Finding: "d", Status: schemas.Fixed, Round: 2}, // round 3 reopened it
	}
	var tally Tally
	tally.Add("one", l)
	want := []Reviewer{
		{Name: "claude", Kind: schemas.KindModel, Findings: 2, Declined: 1, Dropped: 1, Unique: 1},
		{Name: "codex", Kind: schemas.KindModel, Findings: 3, Fixed: 1, Declined: 1, Open: 1, Unique: 2, UniqueFixed: 1, CostUSD: 0.3, CostPerFixed: new(0.3)},
	}
	if got := tally.Stats().Reviewers; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestTrustIsSuggestedOnlyWithEnoughData(t *testing.T) {
	for _, test := range []struct {
		fixed, declined int
		want            string
	}{{0, 9, ""}, {2, 8, "low"}, {3, 7, ""}, {8, 2, "normal"}, {45, 55, ""}, {40, 60, "low"}} {
		var findings []schemas.Entry
		for i := range test.fixed + test.declined {
			findings = append(findings, entry(fmt.Sprint(i), "", schemas.Declined, codex))
			if i < test.fixed {
				findings[i].Status = schemas.Fixed
			}
		}
		var tally Tally
		tally.Add("one", ledgerOf(findings))
		stats := tally.Stats()
		if got := stats.Reviewers[0].SuggestedTrust; got != test.want || strings.Contains(stats.String(), "trust: "+got) != (got != "") {
			t.Errorf("%+v: got %q in\n%s", test, got, stats)
		}
	}
}

func TestRecurringFindings(t *testing.T) {
	lint := func(id, title, rule string) schemas.Entry {
		e := entry(id, title, schemas.Fixed, schemas.Source{Reviewer: "lint", Kind: schemas.KindTool})
		e.Rule = rule
		return e
	}
	policy := entry("p", "The changelog was not updated", schemas.Fixed, schemas.Source{Reviewer: "policy", Kind: schemas.KindPolicy})
	var tally Tally
	tally.Add("one", ledgerOf([]schemas.Entry{
		entry("a", "HTTP client has no timeout, so a slow server hangs the request", schemas.Declined, codex),
		entry("b", "The migration drops the index on orders", schemas.Fixed, codex),
		lint("c", "x is never used", "unused"), lint("d", "bad name", "naming"), lint("e", "bad name", "naming"), policy,
	}))
	tally.Add("two", ledgerOf([]schemas.Entry{
		entry("f", "Request hangs on a slow server because the HTTP client has no timeout", schemas.Declined, claude),
		entry("g", "The parser panics on an empty line", schemas.Fixed, codex),
		lint("h", "func helper is dead code", "unused"), policy,
	}))
	var got []string
	for _, r := range tally.Stats().Recurring {
		got = append(got, fmt.Sprint(r.Candidate, " ", r.Ledgers, " ", r.Findings[0].ID, r.Findings[1].ID))
	}
	if want := []string{"convention 2 ch", "context.md 2 af"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
