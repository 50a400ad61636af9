// Package codequality reads GitLab's Code Quality reports, a subset of Code Climate's format.
package codequality

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

type issue struct {
	Description string   `json:"description"`
	Check       string   `json:"check_name"`
	Severity    string   `json:"severity"`
	Categories  []string `json:"categories"`
	Content     struct {
		Body string `json:"body"`
	} `json:"content"`
	Location struct {
		Path  string `json:"path"`
		Lines struct {
			Begin reading.Int `json:"begin"`
			End   reading.Int `json:"end"`
		} `json:"lines"`
		Positions struct {
			Begin position `json:"begin"`
			End   position `json:"end"`
		} `json:"positions"`
	} `json:"location"`
}

type position struct {
	Line reading.Int `json:"line"`
}

// Read reads one report.
func Read(data []byte) []schemas.Review {
	return reading.EachOf(data, func(i issue) ([]schemas.Finding, string) {
		at := i.Location
		f := schemas.Finding{
			Title: cmp.Or(strings.TrimSpace(i.Description), strings.TrimSpace(i.Check)), Body: i.Content.Body, Facts: schemas.Facts{Rule: i.Check},
			Locations: []schemas.Location{{
				Path: at.Path, Line: int(cmp.Or(at.Lines.Begin, at.Positions.Begin.Line)), EndLine: int(cmp.Or(at.Lines.End, at.Positions.End.Line)),
			}},
		}
		if f.Title == "" {
			return nil, `not a Code Quality issue: it has no "description"`
		}
		if slices.ContainsFunc(i.Categories, func(c string) bool { return strings.EqualFold(c, "security") }) {
			f.Category = "security"
		}
		f.Severity, f.OriginalSeverity = reading.ToolSeverity(i.Severity)
		return []schemas.Finding{reading.Fit(f)}, ""
	})
}
