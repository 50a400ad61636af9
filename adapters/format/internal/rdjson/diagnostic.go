package rdjson

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

type source struct {
	Name string `json:"name"`
}

type diagnostic struct {
	Message  string         `json:"message"`
	Location location       `json:"location"`
	Severity jsontext.Value `json:"severity"`
	Source   source         `json:"source"`
	Code     struct {
		Value string `json:"value"`
		URL   string `json:"url"`
	} `json:"code"`
	Suggestions []struct {
		Range span   `json:"range"`
		Text  string `json:"text"`
	} `json:"suggestions"`
	Related []related `json:"related_locations"`
}

type related struct {
	Message  string    `json:"message"`
	Location *location `json:"location"`
}

type location struct {
	Path  string `json:"path"`
	Range span   `json:"range"`
}

func (l location) place() schemas.Location {
	start, end := l.Range.Start, l.Range.End
	return schemas.Location{Path: reading.PathOrURI(l.Path), Line: int(start.Line), EndLine: reading.LastLine(int(start.Line), int(end.Line), int(end.Column))}
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type position struct {
	Line   reading.Int `json:"line"`
	Column reading.Int `json:"column"`
}

// severityWord reads protobuf's JSON for an enum, which is its name or its number. An unstated one is "".
func severityWord(value jsontext.Value) string {
	word := strings.ToLower(strings.Trim(string(value), `"`))
	if name, ok := severityNames[word]; ok {
		return name
	}
	return word
}

var severityNames = map[string]string{"null": "", "unknown_severity": "", "0": "", "1": "error", "2": "warning", "3": "info"}

func (d diagnostic) finding(reviewer string) (schemas.Finding, bool) {
	title := cmp.Or(strings.TrimSpace(d.Message), strings.TrimSpace(d.Code.Value))
	if title == "" && d.Location.Path == "" {
		return schemas.Finding{}, false
	}
	at := d.Location.place()
	f := schemas.Finding{
		Title: cmp.Or(title, reading.NoMessage), Body: d.relatedText(), URL: d.Code.URL,
		Locations: []schemas.Location{at}, Fix: d.fix(at), Facts: schemas.Facts{Rule: d.Code.Value},
	}
	if f.Rule == "" && reading.Name(d.Source.Name) != reviewer {
		f.Rule = d.Source.Name // one of the checks that the reviewer runs
	}
	f.Severity, f.OriginalSeverity = reading.ToolSeverity(severityWord(d.Severity))
	return reading.Fit(f), true
}

func (d diagnostic) relatedText() string {
	var items []string
	for _, r := range d.Related {
		if r.Location != nil {
			items = append(items, reading.Item(r.Location.place(), r.Message))
		}
	}
	return strings.Join(items, "\n")
}

func (d diagnostic) fix(at schemas.Location) *schemas.Fix {
	var edits []string
	for _, s := range d.Suggestions {
		edit := reading.Edit{Line: int(s.Range.Start.Line), Column: int(s.Range.Start.Column), EndLine: int(s.Range.End.Line), EndColumn: int(s.Range.End.Column), Text: s.Text}
		if edit.Column > 0 && s.Range.End == (position{}) {
			edit.EndColumn = edit.Column // a position without an end is a point
		}
		if text, whole := edit.Replacement(at); whole && len(d.Suggestions) == 1 {
			return &schemas.Fix{Replacement: text}
		}
		edits = append(edits, edit.String())
	}
	return &schemas.Fix{Text: reading.Paragraphs(edits...)}
}
