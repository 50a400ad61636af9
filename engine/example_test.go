package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

func ExampleEvaluate() {
	policy, err := engine.LoadPolicy(engine.PolicySource{}, nil) // the built-in rules alone
	if err != nil {
		log.Fatal(err)
	}
	result, err := engine.Evaluate(context.Background(), engine.Input{
		Policy: policy,
		Now:    "2026-06-01",
		Reviews: []schemas.Review{{
			Reviewer: schemas.Reviewer{Name: "codex"},
			Findings: []schemas.Finding{{Title: "The lock is never released", Severity: schemas.Critical}},
		}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Verdict)
	for _, step := range result.Report.Findings[0].Trail {
		fmt.Printf("%s: %s\n", step.Rule, step.Reason)
	}
	// Output:
	// merge-with-fixes
	// calibration.lone_critical: only codex rated it critical
	// gate.important: important findings block
}

func ExampleLoadPolicy() {
	policy, err := engine.LoadPolicy(engine.PolicySource{Dir: ".reviewctl", Files: map[string][]byte{
		"policy/security.rego": []byte(`package reviewctl.rules.repo.security

block contains {"finding": f.id, "reason": "security findings block"} if {
	some f in input.findings
	f.category == "security"
}`),
	}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	finding := schemas.Finding{Title: "The token is logged", Severity: schemas.Suggestion, Facts: schemas.Facts{Category: "security"}}
	result, err := engine.Evaluate(context.Background(), engine.Input{
		Policy:  policy,
		Now:     "2026-06-01",
		Reviews: []schemas.Review{{Reviewer: schemas.Reviewer{Name: "codex"}, Findings: []schemas.Finding{finding}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Report.Reasons)
	// Output: [{repo.security security findings block (S1)}]
}

// A ledger carries a blocker into the next round, although the reviewer does not repeat it.
func ExampleEvaluate_rounds() {
	policy, err := engine.LoadPolicy(engine.PolicySource{}, nil)
	if err != nil {
		log.Fatal(err)
	}
	ledger := schemas.NewLedger()
	for i, findings := range [][]schemas.Finding{{{Title: "The lock is never released", Severity: schemas.Important}}, {}} {
		result, err := engine.Evaluate(context.Background(), engine.Input{
			Policy: policy, Now: "2026-06-01", Ledger: ledger, Round: i + 1,
			Reviews: []schemas.Review{{Reviewer: schemas.Reviewer{Name: "codex"}, Findings: findings}},
		})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Report.Round, result.Report.Verdict)
		ledger = result.Ledger
	}
	// Output:
	// 1 merge-with-fixes
	// 2 merge-with-fixes
}
