package engine_test

import (
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

func judgeOne(t *testing.T, rule string, finding schemas.Finding) (*engine.Result, error) {
	t.Helper()
	policy, err := load(map[string]string{"a.rego": header + rule})
	if err != nil {
		t.Fatalf("%s: %v", rule, err)
	}
	finding.Title, finding.Severity = "A nit", schemas.Suggestion
	reviews := []schemas.Review{{Reviewer: schemas.Reviewer{Name: "ann"}, Findings: []schemas.Finding{finding}}}
	return engine.Evaluate(t.Context(), engine.Input{Policy: policy, Now: today, Reviews: reviews})
}

func TestAMessageThatReadsAMissingItemIsNoPass(t *testing.T) {
	for _, rule := range []string{
		`block contains {"finding": f.id, "reason": sprintf("at %s", [f.locations[0].path])} if some f in input.findings`,
		`block contains {"finding": f.id, "reason": why} if { some f in input.findings; why := concat(" ", ["at", f.locations[0].path]) }`,
		`block contains it if { some f in input.findings; it := {"finding": f.id, "reason": concat(" ", ["at", f.locations[0].path])} }`,
		`block contains {"finding": f.id, "reason": $"at {f.locations[0].path}"} if { some f in input.findings; f.line > 5 }` + "\n" +
			`block contains {"finding": f.id, "reason": sprintf("%s %s", ["at", f.locations[0].path])} if some f in input.findings`,
		`block := {{"finding": f.id, "reason": sprintf("at %s", [f.locations[0].path])} | some f in input.findings}`,
	} {
		if _, err := judgeOne(t, rule, schemas.Finding{}); err == nil || !strings.Contains(err.Error(), `"reason" reads an item that a list lacks`) {
			t.Errorf("%s with no location: %v", rule, err)
		}
		result, err := judgeOne(t, rule, schemas.Finding{Locations: []schemas.Location{{Path: "a.go"}}})
		if err != nil || len(result.Report.Reasons) != 1 || result.Report.Reasons[0].Reason != "at a.go (S1)" {
			t.Errorf("%s with a location: %s, %v", rule, encode(t, result), err)
		}
	}
}

func TestARuleMayStillSelectByWhatIsThere(t *testing.T) {
	for _, rule := range []string{
		`block contains {"finding": f.id, "reason": why} if { some f in input.findings; why := f.locations[0].path; f.line > 0 }`,
		`block contains {"finding": f.id, "reason": why} if { some f in input.findings; why := f.locations[_].path }`,
		`block contains {"finding": f.id, "reason": paths[0]} if { some f in input.findings; paths := [l.path | some l in f.locations] }`,
		`block contains {"finding": f.id, "reason": why(f.sources[0])} if some f in input.findings` + "\n" + `why(s) := "tool" if s.kind == "tool"`,
	} {
		if result, err := judgeOne(t, rule, schemas.Finding{}); err != nil || result.Report.Verdict != schemas.Merge {
			t.Errorf("%s: %s, %v", rule, encode(t, result), err)
		}
	}
}

func TestRulesSeeACategoryInLowerCase(t *testing.T) {
	rule := strings.TrimPrefix(blocking(`f.category == "security"`), header)
	result, err := judgeOne(t, rule, schemas.Finding{Facts: schemas.Facts{Category: "Security"}})
	if err != nil || result.Report.Verdict != schemas.MergeWithFixes {
		t.Errorf("got %s, %v", encode(t, result), err)
	}
}

func TestOnlyAnotherCommitMakesAReviewStale(t *testing.T) {
	for reviewed, want := range map[string]schemas.ReviewStatus{
		head[:7]: schemas.Complete, "fedcba9": schemas.Stale, "fedc": schemas.Stale,
		head[:4]: schemas.Failed, "HEAD": schemas.Failed, "unknown": schemas.Failed,
	} {
		in := baseInput(t, "quorum: {min: 0}")
		in.Reviews = oneFinding()
		in.Reviews[0].Head = reviewed
		if report := evaluate(t, in).Report; report.Reviewers[0].Status != want || report.Findings[0].Blocking == (want == schemas.Stale) {
			t.Errorf("with head %s: %s", reviewed, encode(t, report))
		}
	}
}

func TestAStaleReviewLosesNoFinding(t *testing.T) {
	in := baseInput(t, "quorum: {min: 0}")
	in.Ledger, in.Reviews = schemas.NewLedger(), oneFinding()
	in.Reviews[0].Head, in.Reviews[0].Findings[0].Severity = "fedcba9", "unheard of"
	for range 2 {
		result := evaluate(t, in)
		if report := result.Report; report.Verdict != schemas.Merge || report.Reviewers[0].Passes != 1 {
			t.Fatalf("got %s", encode(t, report))
		}
		in.Ledger = result.Ledger
	}
}
