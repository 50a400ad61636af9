package ci

import (
	"io"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Lines writes "path:line: level: title" for each open finding, as a compiler would. An editor passes over a line
// without a place, so each gets one.
func Lines(w io.Writer, saved *schemas.Report) error {
	var out strings.Builder
	r := newReport(saved)
	for _, it := range r.items() {
		if it.finding == nil {
			it.title += ": " + strings.Join(r.Causes(), "; ")
		} else if advice := it.finding.WouldBlock; advice != nil {
			it.title += " (" + advice.Sentence("this") + ")"
		}
		it.at = r.somewhere(it)
		out.WriteString(it.logLine() + "\n")
	}
	_, err := io.WriteString(w, out.String())
	return err
}
