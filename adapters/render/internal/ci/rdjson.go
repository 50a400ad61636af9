package ci

import (
	"io"

	"github.com/reviewctl/reviewctl/adapters/render/internal/jsonout"
	"github.com/reviewctl/reviewctl/schemas"
)

var rdSeverities = map[level]string{levelError: "ERROR", levelWarning: "WARNING", levelNote: "INFO"}

// RDJSON writes reviewdog's diagnostic format. Messages are safe Markdown, since reviewdog posts them as they are.
func RDJSON(w io.Writer, r *schemas.Report) error {
	diagnostics := []object{}
	for _, it := range newReport(r).items() {
		diagnostics = append(diagnostics, rdDiagnostic(it))
	}
	return jsonout.Write(w, object{"source": object{"name": tool}, "diagnostics": diagnostics})
}

func rdDiagnostic(it item) object {
	code := object{"value": it.rule}
	if it.url != "" {
		code["url"] = it.url
	}
	// reviewdog's default reporter prints the original output and nothing else.
	d := object{"message": it.markdown(), "severity": rdSeverities[it.level], "code": code, "original_output": it.logLine()}
	if it.at.path != "" {
		d["location"] = rdLocation(it.at)
	}
	if replacement, ok := it.replacement(); ok {
		d["suggestions"] = []object{{"range": rdLocation(it.at)["range"], "text": replacement}}
	}
	var related []object
	for _, other := range it.related() {
		related = append(related, object{"location": rdLocation(other)})
		d["related_locations"] = related
	}
	return d
}

// rdLocation has no columns, so it covers its lines whole, the last one included.
func rdLocation(at anchor) object {
	if at.line == 0 {
		return object{"path": at.path}
	}
	return object{"path": at.path, "range": object{"start": object{"line": at.line}, "end": object{"line": at.end}}}
}
