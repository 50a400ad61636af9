// Package render writes a report in every output format. Each but the patch is a pure function of the report.
package render

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/agent"
	"github.com/reviewctl/reviewctl/adapters/render/internal/ci"
	"github.com/reviewctl/reviewctl/adapters/render/internal/fixes"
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
	// Tree holds the files that the patch format edits, and Log is told what that leaves out. Either may be nil.
	Tree schemas.Tree
	Log  io.Writer
	// CheckAgain ends the agent format's "To check again, ", in place of general advice.
	CheckAgain string
}

// Writer writes a report in one format. It must not change the report, whose texts are untrusted.
type Writer func(w io.Writer, r *schemas.Report, o Options) error

var (
	names   []string
	writers = map[string]Writer{}
)

// Register adds a format that --format can name. Call it before any report is written. It panics if the name is
// taken, or is one that the flag cannot hold.
func Register(name string, write Writer) {
	if name == "" || strings.Contains(name, "=") || writers[name] != nil || write == nil {
		panic(fmt.Sprintf("render: the format %q needs a writer, and a name of its own with no =", name))
	}
	names, writers[name] = append(names, name), write
}

func init() {
	Register("text", func(w io.Writer, r *schemas.Report, o Options) error { return terminal.Write(w, r, o.Color) })
	Register("json", func(w io.Writer, r *schemas.Report, _ Options) error { return jsonout.Write(w, r) })
	Register("markdown", withoutOptions(markdown.Write))
	Register("sarif", withoutOptions(ci.SARIF))
	Register("rdjson", withoutOptions(ci.RDJSON))
	Register("junit", withoutOptions(ci.JUnit))
	Register("codequality", withoutOptions(ci.CodeQuality))
	Register("github", withoutOptions(ci.Annotations))
	Register("html", withoutOptions(page.Write))
	Register("line", withoutOptions(ci.Lines))
	Register("patch", func(w io.Writer, r *schemas.Report, o Options) error { return fixes.Write(w, r, o.Tree, o.Log) })
	Register("agent", func(w io.Writer, r *schemas.Report, o Options) error { return agent.Write(w, r, o.CheckAgain) })
}

func withoutOptions(write func(io.Writer, *schemas.Report) error) Writer {
	return func(w io.Writer, r *schemas.Report, _ Options) error { return write(w, r) }
}

// Names lists the formats, in the order in which they were registered.
func Names() []string { return slices.Clone(names) }

// Write writes r in the named format.
func Write(w io.Writer, format string, r *schemas.Report, o Options) error {
	if writers[format] == nil {
		return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(names, ", "))
	}
	return writers[format](w, r, o)
}

// ExplainVerdict writes why r has its verdict, and what would change it.
func ExplainVerdict(w io.Writer, r *schemas.Report, o Options) error {
	return terminal.ExplainVerdict(w, r, o.Color)
}

// ExplainFinding writes the whole story of one of r's findings.
func ExplainFinding(w io.Writer, r *schemas.Report, f *schemas.ReportFinding, o Options) error {
	return terminal.ExplainFinding(w, r, f, o.Color)
}

// ExplainToAgent is ExplainFinding in the manner of the agent format.
func ExplainToAgent(w io.Writer, f *schemas.ReportFinding) error { return agent.Explain(w, f) }
