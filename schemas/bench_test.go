package schemas

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"testing"
)

func modelReview(name string, findings int) Review {
	review := Review{Schema: ReviewV1, Reviewer: Reviewer{Name: name}}
	for i := range findings {
		review.Findings = append(review.Findings, Finding{
			ID:        fmt.Sprint("F", i),
			Title:     fmt.Sprintf("%s says that error %d is lost", name, i),
			Body:      strings.Repeat("The caller never learns of it.\n", 10+i%7),
			Severity:  []Severity{Critical, Important, Suggestion}[i%3],
			Locations: []Location{{Path: fmt.Sprintf("pkg/f%d.go", i), Line: 10 + i, EndLine: 12 + i, Quote: "_ = f()"}},
			Facts:     Facts{Category: "correctness", Origin: "regression", Impact: []string{"crash", "degraded"}[i%2]},
		})
	}
	return review
}

func longLedger(rounds int) *Ledger {
	ledger := NewLedger()
	for number := 1; number <= rounds; number++ {
		round := Round{Number: number, Head: fmt.Sprintf("%040x", number), Date: "2026-01-01", Verdict: Rework}
		round.Reviewers = []ReportReviewer{{Reviewer: Reviewer{Name: "codex"}, Status: Complete}}
		for i, f := range modelReview(fmt.Sprint("round ", number), 30).Findings {
			places := []Place{{Location: f.Locations[0], Grounding: Verified, Scope: ScopeAdded}}
			round.Findings = append(round.Findings, Entry{
				ReportFinding: ReportFinding{
					ID: fmt.Sprintf("%08x", number*100+i), Label: f.ID, Title: f.Title, Body: f.Body, Severity: f.Severity,
					Status: Open, Facts: f.Facts, Locations: places,
					Sources: []Source{{Reviewer: "codex", ID: f.ID, Title: f.Title, Severity: f.Severity, Locations: places}},
					Trail:   []Step{{Rule: "gate.important", Effect: EffectBlock, Reason: "it is important"}},
				},
				Anchors: []Anchor{{Path: places[0].Path, Line: i, Lines: 3, Code: fmt.Sprintf("%016x", i)}},
			})
		}
		ledger.Rounds = append(ledger.Rounds, round)
	}
	return ledger
}

func marshal(t testing.TB, value any) []byte {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// cold runs work as a new process would, with no schema compiled and no value proven.
func cold(b *testing.B, work func() error) {
	b.ReportAllocs()
	for b.Loop() {
		builtIn = sync.OnceValues(buildAll)
		if err := work(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range Names() {
		b.Run(name, func(b *testing.B) {
			cold(b, func() error { _, err := compiled(name); return err })
		})
	}
}

func BenchmarkThreeReviews(b *testing.B) {
	var documents [][]byte
	for _, name := range []string{"claude", "codex", "gemini"} {
		documents = append(documents, marshal(b, modelReview(name, 10)))
	}
	cold(b, func() error {
		for _, data := range documents {
			review, err := DecodeReview("review.json", data)
			if err != nil || CheckReview(review).Status == Failed {
				return fmt.Errorf("not valid: %w", err)
			}
		}
		return nil
	})
}

func BenchmarkCheckReview(b *testing.B) {
	for _, findings := range []int{3333, 33330} {
		review := modelReview("lint", findings)
		b.Run(fmt.Sprint(findings), func(b *testing.B) {
			cold(b, func() error {
				if problems := CheckReview(review).Problems; problems != nil {
					return problems
				}
				return nil
			})
		})
	}
}

func BenchmarkLedger(b *testing.B) {
	for _, rounds := range []int{12, 120} {
		data := marshal(b, longLedger(rounds))
		b.Run(fmt.Sprint(rounds), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			cold(b, func() error { return Decode("ledger", "ledger.json", data, new(Ledger)) })
		})
	}
}
