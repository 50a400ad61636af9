// Package eslint reads what `eslint --format json` writes.
package eslint

import (
	"cmp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

type file struct {
	Path       string    `json:"filePath"`
	Messages   []message `json:"messages"`
	Suppressed []message `json:"suppressedMessages"`
	Errors     int       `json:"errorCount"`
}

type message struct {
	Rule         string      `json:"ruleId"`
	Severity     reading.Int `json:"severity"`
	Fatal        bool        `json:"fatal"`
	Text         string      `json:"message"`
	Line         reading.Int `json:"line"`
	EndLine      reading.Int `json:"endLine"`
	EndColumn    reading.Int `json:"endColumn"`
	Suppressions []struct {
		Justification string `json:"justification"`
	} `json:"suppressions"`
	Suggestions []struct {
		Text string `json:"desc"`
	} `json:"suggestions"`
}

// Read reads one report.
func Read(data []byte) []schemas.Review {
	return reading.EachOf(data, func(f file) (findings []schemas.Finding, fault string) {
		if f.Path == "" || f.Messages == nil || f.Errors > len(f.Messages) {
			return nil, `not one of ESLint's results: it needs "filePath", and its errors in "messages"`
		}
		for _, m := range f.Messages {
			findings = append(findings, m.finding(f.Path, ""))
		}
		for _, m := range f.Suppressed {
			why := ""
			if len(m.Suppressions) > 0 {
				why = strings.TrimSpace(m.Suppressions[0].Justification)
			}
			findings = append(findings, m.finding(f.Path, cmp.Or(why, "suppressed in the source")))
		}
		return findings, ""
	})
}

func (m message) finding(path, suppressed string) schemas.Finding {
	f := schemas.Finding{
		Title:     cmp.Or(strings.TrimSpace(m.Text), strings.TrimSpace(m.Rule), reading.NoMessage),
		Locations: []schemas.Location{{Path: path, Line: int(m.Line), EndLine: reading.LastLine(int(m.Line), int(m.EndLine), int(m.EndColumn))}},
		Facts:     schemas.Facts{Rule: m.Rule}, Suppressed: suppressed,
	}
	level := "error"
	if m.Fatal {
		f.Category = schemas.BuildFailure // the rest of the file was not checked
	} else if m.Severity == 1 {
		level = "warning"
	}
	if len(m.Suggestions) > 0 {
		f.Fix = &schemas.Fix{Text: m.Suggestions[0].Text}
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(level)
	return reading.Fit(f)
}
