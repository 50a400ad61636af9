package shape

import (
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// Fault is something wrong in a document. It holds only during the call that reports it. The message is made on
// demand, because a document can have millions of faults and only the first are shown.
type Fault struct {
	Path    Path
	Line    int
	Message func() string
}

// Path leads from the top of a document to a value.
type Path []Step

// Step is a list's index, or an object's key with an Index of -1. Node is nil where it is missing.
type Step struct {
	Key   string
	Index int
	Node  *document.Node
}

// String gives the path as in findings[2].title or rules["gate.important"].
func (p Path) String() string {
	var out strings.Builder
	for i, step := range p {
		switch quoted := document.Quote(step.Key); {
		case step.Index >= 0:
			out.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Key == "" || quoted != `"`+step.Key+`"` || strings.ContainsAny(step.Key, ". []:"):
			out.WriteString("[" + quoted + "]")
		case i > 0:
			out.WriteString("." + step.Key)
		default:
			out.WriteString(step.Key)
		}
	}
	return out.String()
}
