package rounds

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// maxCell keeps one long title or name from stretching a table.
const maxCell = 80

// A table lines up cells, which may hold untrusted text.
type table [][]any

func (t *table) add(cells ...any) { *t = append(*t, cells) }

func (t table) String() string {
	var aligned, out strings.Builder
	w := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range t {
		for i, cell := range row {
			if content := text.Line(fmt.Sprint(cell)); i < len(row)-1 {
				fmt.Fprint(w, text.Clip(content, maxCell), "\t")
			} else {
				fmt.Fprintln(w, content)
			}
		}
	}
	_ = w.Flush() // a Builder cannot fail
	for line := range strings.Lines(aligned.String()) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
