package format

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

// ticks lets a raw string hold backticks, written as ´.
func ticks(s string) string {
	return strings.ReplaceAll(s, "´", "`")
}

// readAll reads a document, and checks that the engine would have no fault to find with the result.
func readAll(t testing.TB, format, document string) []schemas.Review {
	t.Helper()
	reviews := Read("in.txt", format, []byte(ticks(document)))
	if len(reviews) == 0 {
		t.Fatal("no review")
	}
	for _, review := range reviews {
		if checked := schemas.CheckReview(review); len(checked.Problems) != len(review.Problems) {
			t.Fatalf("the review breaks the schema: %v", checked.Problems)
		}
	}
	return reviews
}

func readComplete(t testing.TB, document string) schemas.Review {
	t.Helper()
	reviews := readAll(t, "", document)
	if len(reviews) != 1 || reviews[0].Status == schemas.Failed {
		t.Fatalf("want one complete review, got %s", asJSON(reviews))
	}
	return reviews[0]
}

// wantFailure checks that a document gives a failed review whose problems hold the text.
func wantFailure(t testing.TB, format, document, problem string) schemas.Review {
	t.Helper()
	review := readAll(t, format, document)[0]
	if review.Status != schemas.Failed || !strings.Contains(review.Problems.Error(), problem) {
		t.Errorf("want a failed review with %q, got %s", problem, asJSON(review))
	}
	return review
}

// wantNoPass checks that a document rules out a merge whatever the quorum: by a blocker, a lost finding or its verdict.
func wantNoPass(t interface {
	Helper()
	Errorf(string, ...any)
}, document string) {
	t.Helper()
	review := Read("in.txt", "", []byte(ticks(document)))[0]
	if !hasBlocker(review.Findings) && !lostFinding(review) && review.Verdict != schemas.RequestChanges {
		t.Errorf("this passes:\n%s\nas %s", document, asJSON(review))
	}
}

func lostFinding(review schemas.Review) bool {
	for _, problem := range review.Problems {
		if problem.LostFinding {
			return true
		}
	}
	return false
}

// brief gives findings as "severity title path:line-end ...; ...".
func brief(findings []schemas.Finding) string {
	var all []string
	for _, f := range findings {
		s := fmt.Sprintf("%s %s", f.Severity, f.Title)
		for _, l := range f.Locations {
			s += " @" + l.Path
			if l.Line > 0 {
				s += fmt.Sprintf(":%d", l.Line)
			}
			if l.EndLine > 0 {
				s += fmt.Sprintf("-%d", l.EndLine)
			}
		}
		all = append(all, s)
	}
	return strings.Join(all, "; ")
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %s\nwant %s", asJSON(got), asJSON(want))
	}
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data[:min(len(data), 3000)])
}
