package ci

import (
	"io"

	"github.com/reviewctl/reviewctl/adapters/render/internal/jsonout"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

type rdDiagnostic struct {
	Message     string     `json:"message"`
	Location    rdLocation `json:"location,omitzero"`
	Severity    string     `json:"severity"`
	Code        rdCode     `json:"code"`
	Suggestions []object   `json:"suggestions,omitempty"`
	Related     []object   `json:"related_locations,omitempty"`
	// reviewdog's default reporter prints this and nothing else.
	Original string `json:"original_output"`
}

type rdCode struct {
	Value string `json:"value"`
	URL   string `json:"url,omitempty"`
}

type rdLocation struct {
	Path  string  `json:"path"`
	Range rdRange `json:"range,omitzero"`
}

// rdRange has no columns, so it covers its lines whole, the last one included.
type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end"`
}

type rdPosition struct {
	Line int `json:"line"`
}

// RDJSON writes reviewdog's diagnostic format. Messages are safe Markdown, since reviewdog posts them as they are.
func RDJSON(w io.Writer, r *schemas.Report) error {
	diagnostics := []rdDiagnostic{}
	for _, it := range newReport(r).items() {
		d := rdDiagnostic{
			Message: it.markdown(), Location: rdPlace(it.at), Original: it.logLine(),
			Severity: [...]string{"ERROR", "WARNING", "INFO"}[it.level], Code: rdCode{Value: it.rule},
		}
		if it.finding != nil {
			d.Code.URL = view.WebURL(it.finding.URL)
		}
		if replacement, ok := it.replacement(); ok {
			d.Suggestions = []object{{"range": d.Location.Range, "text": replacement}}
		}
		for _, other := range it.related() {
			d.Related = append(d.Related, object{"location": rdPlace(other)})
		}
		diagnostics = append(diagnostics, d)
	}
	return jsonout.Write(w, struct {
		Source      object         `json:"source"`
		Diagnostics []rdDiagnostic `json:"diagnostics"`
	}{object{"name": tool}, diagnostics})
}

func rdPlace(at anchor) rdLocation {
	if at.line == 0 {
		return rdLocation{Path: at.path}
	}
	return rdLocation{Path: at.path, Range: rdRange{rdPosition{at.line}, rdPosition{at.end}}}
}
