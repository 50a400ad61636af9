package engine_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

const mixedConfig = `
reviewers: [{name: cy, trust: low}]
conventions: [{id: seven, message: No sevens, forbid: 'value7 ', severity: suggestion}]
`

func TestTheOrderOfReviewsChangesNoByte(t *testing.T) {
	in := baseInput(t, mixedConfig)
	in.Ledger = schemas.NewLedger()
	rapid.Check(t, func(t *rapid.T) {
		in.Reviews = drawReviews(t, "")
		before := encode(t, in.Reviews)
		want := encode(t, evaluate(t, in))
		if encode(t, in.Reviews) != before {
			t.Fatal("Evaluate changed its input")
		}
		in.Reviews = rapid.Permutation(in.Reviews).Draw(t, "order")
		if got := encode(t, evaluate(t, in)); got != want {
			t.Fatalf("got  %s\nwant %s", got, want)
		}
	})
}

func TestGoroutinesThatShareAPolicyGetTheSameBytes(t *testing.T) {
	in := baseInput(t, mixedConfig)
	for seed := 0; len(in.Reviews) < 7; seed++ {
		in.Reviews = append(in.Reviews, rapid.Custom(func(t *rapid.T) []schemas.Review { return drawReviews(t, "") }).Example(seed)...)
	}
	want := encode(t, evaluate(t, in))
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			own, random := in, rand.New(rand.NewPCG(seed, 2))
			own.Reviews = slices.Clone(in.Reviews)
			for range 10 {
				random.Shuffle(len(own.Reviews), reflect.Swapper(own.Reviews))
				if result, err := engine.Evaluate(t.Context(), own); err != nil || encode(t, result) != want {
					t.Errorf("a shuffle of seed %d gives another report: %v", seed, err)
				}
			}
		})
	}
	group.Wait()
}

func TestABrokenOrMissingReviewIsNeverAPass(t *testing.T) {
	in := baseInput(t, "")
	rapid.Check(t, func(t *rapid.T) {
		broken := schemas.Review{Reviewer: schemas.Reviewer{Name: pick(t, "name", "ann", "dee")}, Findings: []schemas.Finding{}}
		switch pick(t, "fault", "failed", "partial", "stale", "severity", "title", "status", "none given") {
		case "failed":
			broken.Status = schemas.Failed
		case "partial":
			broken.Status = schemas.Partial
		case "stale":
			broken.Head = "fedcba9876"
		case "severity":
			broken.Findings = []schemas.Finding{{Title: "A leak", Severity: "dire"}}
		case "title":
			broken.Findings = []schemas.Finding{{Severity: schemas.Suggestion}}
		case "status":
			broken.Status = "done"
		default:
			broken.Status = schemas.Skipped
		}
		if in.Reviews = []schemas.Review{broken}; broken.Status != schemas.Skipped {
			in.Reviews = append(drawReviews(t, ""), broken)
		}
		if report := evaluate(t, in).Report; report.Verdict == schemas.Merge {
			t.Fatal(encode(t, report))
		}
	})
}

func TestNothingVanishes(t *testing.T) {
	in := baseInput(t, mixedConfig)
	rapid.Check(t, func(t *rapid.T) {
		in.Reviews = drawReviews(t, "")
		report := evaluate(t, in).Report
		sources, accounted, given := map[string]bool{}, 0, 0
		for _, f := range report.Findings {
			checkTrail(t, f)
			for _, source := range f.Sources {
				if source.Kind != schemas.KindPolicy {
					sources[source.ID] = true
					accounted++
				}
			}
		}
		if len(sources) != accounted {
			t.Fatal("a finding is a source twice")
		}
		for _, reviewer := range report.Reviewers {
			accounted += reviewer.LeftOut
		}
		for _, review := range in.Reviews {
			given += len(review.Findings)
		}
		if accounted != given {
			t.Fatalf("%d findings came in, and %d are accounted for", given, accounted)
		}
	})
}

// checkTrail demands a rule and a reason for each way in which a finding differs from what was reported.
func checkTrail(t *rapid.T, f schemas.ReportFinding) {
	explains := func(to string) bool {
		return slices.ContainsFunc(f.Trail, func(step schemas.Step) bool { return step.To == to && !step.Overruled && step.Reason != "" })
	}
	highest := slices.MaxFunc(f.Sources, func(a, b schemas.Source) int { return a.Severity.Rank() - b.Severity.Rank() }).Severity
	if f.Severity != highest && !explains(string(f.Severity)) || f.Status != schemas.Open && !explains(string(f.Status)) || f.Blocking && !explains("") {
		t.Fatal(encode(t, f))
	}
}

func TestEveryOutputFitsItsSchema(t *testing.T) {
	in := baseInput(t, mixedConfig+"waivers: [{rule: x, reason: y, owner: z}]")
	in.Pull = &schemas.Pull{
		Labels: []schemas.Label{{Name: "bug"}}, Approvals: []schemas.Approval{{Author: "lead"}},
		Threads: []schemas.Thread{{ID: "t", Comments: []schemas.Comment{{Author: "lead"}}}},
	}
	rapid.Check(t, func(t *rapid.T) {
		in.Ledger, in.Round, in.Reviews = schemas.NewLedger(), 1, drawReviews(t, "a")
		first := evaluate(t, in)
		in.Ledger, in.Round, in.Reviews = first.Ledger, 2, drawReviews(t, "b")
		for _, f := range first.Report.Findings {
			in.Ledger.Decisions = append(in.Ledger.Decisions, schemas.Decision{Finding: f.ID, Status: pick(t, "as", schemas.Open, schemas.Declined), Round: 1})
			assessment := schemas.Assessment{Finding: f.ID, Result: "refuted", Locations: []schemas.Location{location.Draw(t, "evidence")}}
			in.Reviews = append(in.Reviews, schemas.Review{Reviewer: schemas.Reviewer{Name: "dee"}, Findings: []schemas.Finding{}, Assessments: []schemas.Assessment{assessment}})
		}
		second := evaluate(t, in)
		input, err := engine.PolicyInput(context.Background(), in, "gate")
		if err != nil {
			t.Fatal(err)
		}
		for name, document := range map[string]string{"report": encode(t, second.Report), "ledger": encode(t, second.Ledger), "input": string(input)} {
			if err := schemas.Decode(name, name, []byte(document), new(any)); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestAnotherFindingNeverSoftensOne(t *testing.T) {
	in := baseInput(t, "reviewers: [{name: cy, trust: low}]")
	rapid.Check(t, func(t *rapid.T) {
		in.Reviews = drawReviews(t, "a")
		alone := blockingSources(evaluate(t, in).Report)
		if in.Reviews = append(in.Reviews, drawReviews(t, "b")...); len(alone) == 0 {
			return
		}
		if report := evaluate(t, in).Report; len(blockingSources(report)) == 0 {
			t.Fatal(encode(t, report))
		}
	})
}

func blockingSources(report *schemas.Report) []string {
	var ids []string
	for _, f := range report.Findings {
		for _, source := range f.Sources {
			if f.Blocking {
				ids = append(ids, source.ID)
			}
		}
	}
	return ids
}

func TestJudgingAHeadAgainShakesOffNoBlocker(t *testing.T) {
	in := baseInput(t, mixedConfig)
	rapid.Check(t, func(t *rapid.T) {
		in.Ledger, in.Round, in.Reviews = schemas.NewLedger(), 1, drawReviews(t, "a")
		in.Ledger, in.Round, in.Reviews = evaluate(t, in).Ledger, 2, drawReviews(t, "b")
		first := evaluate(t, in)

		in.Ledger = first.Ledger
		if got, want := encode(t, evaluate(t, in)), encode(t, first); got != want {
			t.Fatalf("the same reviews give\n%s\nafter\n%s", got, want)
		}

		if pick(t, "trimmed", false, true) {
			in.Ledger.Rounds[1].Reviews = nil
		}
		in.Reviews = drawReviews(t, "c")
		raisedNow := slices.ContainsFunc(first.Report.Findings, func(f schemas.ReportFinding) bool { return f.Blocking && !f.Carried })
		if report := evaluate(t, in).Report; raisedNow && len(blockingSources(report)) == 0 {
			t.Fatalf("first\n%s\nthen\n%s", encode(t, first.Report), encode(t, report))
		}
	})
}

func TestALedgerHoldsACarriedBlockerInFullOnlyAtItsEnds(t *testing.T) {
	in := baseInput(t, "")
	in.Ledger, in.Reviews = schemas.NewLedger(), oneFinding()
	for in.Round = 1; in.Round <= 8; in.Round++ {
		result := evaluate(t, in)
		if len(blockingSources(result.Report)) != 1 {
			t.Fatalf("round %d: %s", in.Round, encode(t, result.Report))
		}
		in.Ledger, in.Reviews = result.Ledger, nil
	}
	var full []int
	for _, round := range in.Ledger.Rounds {
		if len(round.Findings[0].Sources) > 0 {
			full = append(full, round.Number)
		}
	}
	if err := schemas.Validate("ledger", in.Ledger); err != nil || !slices.Equal(full, []int{1, 7, 8}) {
		t.Errorf("in full in rounds %v; %v", full, err)
	}
}
