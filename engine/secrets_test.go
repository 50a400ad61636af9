package engine_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/schemas"
)

func TestNoResultHoldsALeakedValue(t *testing.T) {
	base := baseInput(t, "")
	rapid.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`Zq[A-Z0-9_/+-]{6,60}`).Draw(t, "secret")
		code := fmt.Sprintf(pick(t, "line", `key := "%s"`, "KEY=%s", "  key: %s", `{"key": "%s",`, "db://me:%s@host", "login('me', '%s')"), secret)
		hunk := schemas.Hunk{Span: schemas.Span{NewStart: 1, NewLines: 3}, Lines: []string{"+above()", "+" + code, "+below()"}}
		in := base
		in.Change = &schemas.Change{Head: head, Files: []schemas.File{{Path: "a.go", Status: schemas.FileAdded, Hunks: []schemas.Hunk{hunk}}}}
		in.Tree, in.Ledger = tree{"a.go": []byte("above()\n" + code + "\nbelow()\n")}, &schemas.Ledger{}

		said := func(label string) string { return pick(t, label, "A key", "It holds "+secret, "See `"+code+"`") }
		at := schemas.Location{Path: "a.go", Line: pick(t, "cited", 1, 2, 3), Quote: pick(t, "quote", "", code, secret)}
		in.Reviews = []schemas.Review{{
			Reviewer: schemas.Reviewer{Name: "gitleaks", Kind: schemas.KindTool},
			Findings: []schemas.Finding{{Title: said("message"), Severity: schemas.Suggestion, Locations: []schemas.Location{{Path: "a.go", Line: 2}}}},
		}, {
			Reviewer: schemas.Reviewer{Name: "ann"}, Summary: said("summary"),
			Findings: []schemas.Finding{{
				Title: said("title"), Body: said("body"), Severity: schemas.Important, Locations: []schemas.Location{at},
				Fix: &schemas.Fix{Text: said("fix"), Diff: "-" + code},
			}},
		}}
		for range 2 {
			result := evaluate(t, in)
			if all := encode(t, result); result.Report.Verdict != schemas.Rework || strings.Contains(strings.ToUpper(all), strings.ToUpper(secret[:8])) {
				t.Fatalf("got %s", all)
			}
			in.Ledger = result.Ledger
		}
	})
}
