// Package render writes a report in every output format. Each is a pure function of the report.
package render

import (
	"fmt"
	"io"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/ci"
	"github.com/reviewctl/reviewctl/adapters/render/internal/jsonout"
	"github.com/reviewctl/reviewctl/adapters/render/internal/page"
	"github.com/reviewctl/reviewctl/adapters/render/internal/terminal"
	"github.com/reviewctl/reviewctl/adapters/render/markdown"
	"github.com/reviewctl/reviewctl/schemas"
)

// Options are the choices that a report does not hold.
type Options struct {
	// Color adds ANSI colours to the text format.
	Color bool
}

type format struct {
	name  string
	write func(io.Writer, *schemas.Report) error
}

func formats(o Options) []format {
	return []format{
		{"text", func(w io.Writer, r *schemas.Report) error { return terminal.Write(w, r, o.Color) }},
		{"json", func(w io.Writer, r *schemas.Report) error { return jsonout.Write(w, r) }},
		{"markdown", markdown.Write},
		{"sarif", ci.SARIF},
		{"rdjson", ci.RDJSON},
		{"junit", ci.JUnit},
		{"codequality", ci.CodeQuality},
		{"github", ci.Annotations},
		{"html", page.Write},
	}
}

// Names lists the formats.
func Names() []string {
	var names []string
	for _, f := range formats(Options{}) {
		names = append(names, f.name)
	}
	return names
}

// Write writes r in the named format.
func Write(w io.Writer, format string, r *schemas.Report, o Options) error {
	for _, f := range formats(o) {
		if f.name == format {
			return f.write(w, r)
		}
	}
	return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(Names(), ", "))
}

// ExplainVerdict writes why r has its verdict, and what would change it.
func ExplainVerdict(w io.Writer, r *schemas.Report, o Options) error {
	return terminal.ExplainVerdict(w, r, o.Color)
}

// ExplainFinding writes the whole story of one of r's findings.
func ExplainFinding(w io.Writer, r *schemas.Report, f *schemas.ReportFinding, o Options) error {
	return terminal.ExplainFinding(w, r, f, o.Color)
}
