// Package rdjson reads the Reviewdog Diagnostic Format, as one document or as one diagnostic on each line.
package rdjson

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxTools = 1000

type document struct {
	Source      source                   `json:"source"`
	Severity    jsontext.Value           `json:"severity"`
	Diagnostics reading.List[diagnostic] `json:"diagnostics"`
	Findings    jsontext.Value           `json:"findings"`
	Others      jsontext.Value           `json:",embed"` //nolint:staticcheck // The option is this JSON library's own.
}

// Read reads a document. It is one reviewer if it names its source, and else one for each source that its
// diagnostics name.
func Read(data []byte) []schemas.Review {
	var doc document
	if problem := reading.Unmarshal(data, &doc); problem != nil {
		return reading.FailedTool(*problem)
	}
	switch {
	case doc.Findings != nil:
		return reading.FailedTool(reading.Lostf(0, `the document has both "findings" and the keys of rdjson; remove one or the other`))
	case doc.Diagnostics == nil && (doc.Source.Name == "" || len(doc.Others) > 0):
		return reading.FailedTool(reading.Problemf(0, `not an rdjson report: it has no list of "diagnostics"`))
	}
	name := reading.Name(doc.Source.Name)
	if name == "ruff" {
		// Ruff writes WARNING here even for a syntax error. Its other formats call the same results errors.
		doc.Severity = nil
	}
	found := tools{}
	lines := &reading.Lines{Data: data}
	for _, entry := range doc.Diagnostics {
		d := entry.Value
		if entry.Err != nil {
			reading.Fail(found.review(name), entry.Lost(lines))
			continue
		}
		if severityWord(d.Severity) == "" {
			d.Severity = doc.Severity
		}
		found.add(cmp.Or(name, reading.Name(d.Source.Name)), d, lines.At(entry.Offset))
	}
	return found.reviews(name)
}

// ReadLines reads one diagnostic from each line. With none, the review is clean.
func ReadLines(data []byte) []schemas.Review {
	found := tools{}
	number, count := 0, 0
	for line := range bytes.Lines(data) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if count++; count > reading.MaxResults {
			return reading.FailedTool(reading.TooMany())
		}
		var d diagnostic
		if problem := reading.Unmarshal(line, &d); problem != nil {
			problem.Line, problem.LostFinding = number, true
			reading.Fail(found.review(""), *problem)
			continue
		}
		found.add(reading.Name(d.Source.Name), d, number)
	}
	return found.reviews("")
}

// tools holds a review for each name.
type tools map[string]*schemas.Review

func (t tools) review(name string) *schemas.Review {
	if t[name] == nil && len(t) >= maxTools {
		name = ""
	}
	if t[name] == nil {
		t[name] = &schemas.Review{Reviewer: schemas.Reviewer{Name: name, Kind: schemas.KindTool}}
	}
	return t[name]
}

func (t tools) add(name string, d diagnostic, line int) {
	review := t.review(name)
	if f, ok := d.finding(name); ok {
		review.Findings = append(review.Findings, f)
	} else {
		reading.Fail(review, reading.Lostf(line, `not a diagnostic: it has no "message"`))
	}
}

func (t tools) reviews(fallback string) []schemas.Review {
	if len(t) == 0 {
		t.review(fallback)
	}
	var reviews []schemas.Review
	for _, name := range slices.Sorted(maps.Keys(t)) {
		reviews = append(reviews, *t[name])
	}
	return reviews
}
