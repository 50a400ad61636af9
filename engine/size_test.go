package engine_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

func linter(name string, findings []schemas.Finding) schemas.Review {
	return schemas.Review{Reviewer: schemas.Reviewer{Name: name, Kind: schemas.KindTool}, Findings: findings}
}

func TestEachOfManyFindingsIsJudgedByItsOwnFacts(t *testing.T) {
	findings := make([]schemas.Finding, 1300)
	for i := range findings {
		severity := []schemas.Severity{schemas.Important, schemas.Suggestion, schemas.Suggestion}[i%3]
		findings[i] = schemas.Finding{Title: fmt.Sprint(severity, " ", i), Severity: severity, Locations: []schemas.Location{{Path: "a.go", Line: 1 + i%20}}}
	}
	in := baseInput(t, "")
	in.Reviews = []schemas.Review{linter("lint", findings)}
	report := evaluate(t, in).Report
	if len(report.Findings) != len(findings) {
		t.Fatalf("got %d findings, want %d", len(report.Findings), len(findings))
	}
	for _, f := range report.Findings {
		if f.Blocking != strings.HasPrefix(f.Title, "important") {
			t.Fatal(encode(t, f))
		}
	}
}

func TestOnlyFindingsInScopeCountTowardsTheLimit(t *testing.T) {
	in := baseInput(t, "")
	in.Tree.(tree)["untouched.go"] = []byte("package a\n")
	for path, refused := range map[string]bool{"a.go": true, "untouched.go": false} {
		finding := schemas.Finding{Title: "Unused", Severity: schemas.Suggestion, Locations: []schemas.Location{{Path: path, Line: 1}}}
		half := slices.Repeat([]schemas.Finding{finding}, 50_001)
		in.Reviews = []schemas.Review{linter("one", half), linter("two", half)}
		_, err := engine.Evaluate(t.Context(), in)
		if refused != (err != nil) || refused && !strings.Contains(err.Error(), "limit of 100000 findings") {
			t.Errorf("with results in %s: %v", path, err)
		}
	}
}

func TestAHunkWithImpossibleLinesIsRefused(t *testing.T) {
	in := baseInput(t, "")
	in.Reviews, in.Round = oneFinding(), 1
	hunk := &in.Change.Files[0].Hunks[0]
	for _, field := range []*int{&hunk.OldStart, &hunk.OldLines, &hunk.NewStart, &hunk.NewLines} {
		sound := *field
		for _, *field = range []int{math.MinInt, -1, schemas.MaxLine + 1, math.MaxInt - 1} {
			if _, err := engine.Evaluate(t.Context(), in); err == nil || !strings.Contains(err.Error(), `the change is damaged: "a.go"`) {
				t.Errorf("%+v gave %v", hunk.Span, err)
			}
		}
		*field = schemas.MaxLine
		evaluate(t, in)
		*field = sound
	}
}
