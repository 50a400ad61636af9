package format

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/reviewctl/reviewctl/schemas"
)

// outcome sums up a review: whether it can be read, else its findings as one letter each (C, I, S, or U for
// unrated) or "clean", and "!" if it objects with no blocker.
func outcome(review schemas.Review) string {
	switch {
	case lostFinding(review):
		return "lost"
	case review.Status == schemas.Failed:
		return "failed"
	case len(review.Findings) == 0:
		return "clean"
	}
	letters := ""
	for _, f := range review.Findings {
		if f.OriginalSeverity == "unrated" {
			letters += "U"
		} else {
			letters += strings.ToUpper(string(f.Severity[:1]))
		}
	}
	if review.Verdict == schemas.RequestChanges && strings.Trim(letters, "S") == "" {
		letters += "!"
	}
	return letters
}

// writtenSamples returns the reviews in testdata. Each is named "what it shows: outcome place...".
func writtenSamples(t testing.TB) []txtar.File {
	t.Helper()
	names, _ := filepath.Glob("testdata/*.txtar")
	var files []txtar.File
	for _, name := range names {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, archive.Files...)
	}
	if len(files) == 0 {
		t.Fatal("no samples")
	}
	return files
}

func TestWrittenReviews(t *testing.T) {
	for _, file := range writtenSamples(t) {
		name, want, _ := strings.Cut(file.Name, ": ")
		t.Run(name, func(t *testing.T) {
			review := readAll(t, "", string(file.Data))[0]
			got := fmt.Sprintf("%s %s;\n%v", outcome(review), brief(review.Findings), review.Problems)
			fields := strings.Fields(want)
			if outcome(review) != fields[0] {
				t.Fatalf("want %s, got %s", fields[0], got)
			}
			for _, place := range fields[1:] {
				if !strings.Contains(strings.ReplaceAll(got, ";", " "), "@"+place+" ") {
					t.Errorf("want the place %s, got %s", place, got)
				}
			}
		})
	}
}

func FuzzWritten(f *testing.F) {
	var seeds []string
	for _, file := range writtenSamples(f) {
		seeds = append(seeds, string(file.Data))
	}
	fuzzFormat(f, "", seeds...)
}

func FuzzOwnJSON(f *testing.F) {
	fuzzFormat(f, "",
		`{"summary": "One bug.", "issues": [{"title": "Leak", "severity": "Major", "file": "a.go", "line": 8}]}`,
		`[{"path": "a.go", "lines": [1, 2], "blocking": true, "message": "Leak", "where": {"file": "b.go"}}]`,
		`{"approved": false, "critical_issues": ["Leak"], "counts": {"high": 1}}`,
	)
}

func FuzzUnaccounted(f *testing.F) {
	f.Add(ticks(fullMarkdown), "Eviction drops the lock")
	f.Add("Found 2 critical bugs, so do not merge. The query on", "Typo")
	f.Fuzz(func(t *testing.T, text, title string) {
		review := schemas.Review{Findings: []schemas.Finding{{Title: title, Severity: schemas.Suggestion}}}
		for _, problem := range Unaccounted([]byte(text), review) {
			if problem.Message == "" || problem.Line > strings.Count(text, "\n")+1 {
				t.Fatalf("%+v points at no line of the text", problem)
			}
		}
	})
}
