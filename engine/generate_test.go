package engine_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	today = "2026-06-01"
	head  = "0123456789abcdef0123456789abcdef01234567"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func evaluate(t failer, in engine.Input) *engine.Result {
	t.Helper()
	result, err := engine.Evaluate(context.Background(), in)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func encode(t failer, value any) string {
	t.Helper()
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded)
}

type tree map[string][]byte

func (t tree) Paths() ([]string, error) { return slices.Sorted(maps.Keys(t)), nil }

func (t tree) Read(paths []string) (map[string][]byte, error) {
	files := maps.Clone(t)
	maps.DeleteFunc(files, func(path string, _ []byte) bool { return !slices.Contains(paths, path) })
	return files, nil
}

// baseInput is a change that adds two files of twenty lines.
func baseInput(t failer, config string) engine.Input {
	policy, err := load(map[string]string{"config.yaml": config})
	if err != nil {
		t.Fatal(err)
	}
	files, change := tree{}, &schemas.Change{Head: head}
	for _, path := range []string{"a.go", "pkg/b.go"} {
		hunk := schemas.Hunk{Span: schemas.Span{NewStart: 1, NewLines: 20}}
		for line := 1; line <= 20; line++ {
			text := fmt.Sprintf("value%d := compute(%d)", line, line)
			hunk.Lines, files[path] = append(hunk.Lines, "+"+text), append(files[path], text+"\n"...)
		}
		change.Files = append(change.Files, schemas.File{Path: path, Status: schemas.FileAdded, Hunks: []schemas.Hunk{hunk}})
	}
	return engine.Input{Policy: policy, Change: change, Tree: files, Now: today}
}

func pick[T any](t *rapid.T, label string, values ...T) T {
	return rapid.SampledFrom(values).Draw(t, label)
}

var location = rapid.Custom(func(t *rapid.T) schemas.Location {
	return schemas.Location{
		Path:  pick(t, "path", "a.go", "a.go", "b.go", "/home/ci/repo/pkg/b.go", "../../gone.go", `C:\w\a.go`),
		Line:  pick(t, "line", 3, 3, 4, 17, 0, 900),
		Quote: pick(t, "quote", "", "", "value3 := compute(3)", "not in the code at all"),
	}
})

var finding = rapid.Custom(func(t *rapid.T) schemas.Finding {
	return schemas.Finding{
		Title: pick(t, "title", "The lock is never released", "Lock not released on error", "Nil map write in compute",
			"compute writes to a nil map", "SQL injection through the name"),
		Body:      pick(t, "body", "", "See `compute`."),
		Severity:  pick(t, "severity", schemas.Suggestion, schemas.Important, schemas.Critical),
		Locations: rapid.SliceOfN(location, 0, 2).Draw(t, "locations"),
		Facts: schemas.Facts{
			Origin:    pick(t, "origin", "", "", "pre-existing", "regression"),
			Impact:    pick(t, "impact", "", "security", "crash"),
			Trigger:   pick(t, "trigger", "", "", "uncommon", "misconfiguration"),
			Recovery:  pick(t, "recovery", "", "one-step"),
			Withdrawn: pick(t, "withdrawn", false, false, false, true),
		},
	}
})

// drawReviews gives each finding an id of its own.
func drawReviews(t *rapid.T, prefix string) []schemas.Review {
	reviews := make([]schemas.Review, rapid.IntRange(0, 4).Draw(t, "reviews"))
	for i := range reviews {
		name := pick(t, "name", "ann", "Ann", "bob", "cy", "lint")
		reviews[i] = schemas.Review{
			Reviewer: schemas.Reviewer{Name: name},
			Status:   pick(t, "status", "", "", "", schemas.Partial, schemas.Failed),
			Head:     pick(t, "head", "", head, head, strings.Repeat("f", 40)),
			Findings: append([]schemas.Finding{}, rapid.SliceOfN(finding, 0, 4).Draw(t, "findings")...),
		}
		if name == "lint" {
			reviews[i].Reviewer.Kind = schemas.KindTool
		}
		for j := range reviews[i].Findings {
			reviews[i].Findings[j].ID = fmt.Sprintf("%s%d.%d", prefix, i, j)
		}
	}
	return reviews
}
