package schemas

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/internal/shape"
)

// MaxBytes is the size of the largest document that can be decoded.
const MaxBytes = 64 << 20

// limitsOf gives a recorded case more room, since it holds a whole change and the other documents.
func limitsOf(schema string) document.Limits {
	if schema == "case" {
		return document.Limits{Bytes: 2 * MaxBytes, Values: 16_000_000, Items: 16_000_000}
	}
	return document.Limits{Bytes: MaxBytes, Values: 4_000_000, Items: 500_000}
}

// maxProblems is how many faults of one document are listed.
const maxProblems = 50

// Decode validates UTF-8 JSON or YAML against the named schema and stores it in into, which may be nil. The file
// names it in messages. The error for a faulty document is Problems.
func Decode(schema, file string, data []byte, into any) error {
	s, err := compiled(schema)
	if err != nil {
		return err
	}
	root, err := parse(schema, file, data)
	if err != nil {
		return err
	}
	if root.Kind == document.Null && schema != "config" {
		return Problems{{File: file, Message: "the document is empty; expected a " + schema}}
	}
	if err := checkVersion(schema, file, root); err != nil {
		return err
	}
	return decode(s, file, root, into)
}

// DecodeWith is Decode for a definition, such as #Config, in a self-contained CUE file of the caller's. Defaults
// in the CUE are filled in, and an empty document is an empty object. It compiles the CUE on each call.
func DecodeWith(cueSource []byte, definition, file string, data []byte, into any) error {
	s, err := shape.Compile(cueSource, definition)
	if err != nil {
		return err
	}
	root, err := parse("", file, data)
	if err != nil {
		return err
	}
	return decode(s, file, root, into)
}

// Validate checks the JSON form of a Go value against the named schema. It cannot mend the value, so a word must
// be in the schema's letter case. The error for a faulty value is Problems.
func Validate(schema string, value any) error {
	s, err := compiled(schema)
	if err != nil {
		return err
	}
	root, err := document.From(value, limitsOf(schema))
	if err != nil {
		return Problems{{Message: err.Error()}}
	}
	return faults("", root, s.CheckExact)
}

// Line returns the line of a key or list index in a JSON or YAML document, or 0 if it is not there.
func Line(data []byte, path ...string) int {
	node, err := document.Parse(".yaml", data, limitsOf(""))
	if err != nil {
		return 0
	}
	for _, step := range path {
		if node = node.Step(step); node == nil {
			return 0
		}
	}
	return int(node.Line)
}

func parse(schema, file string, data []byte) (*document.Node, error) {
	root, err := document.Parse(file, data, limitsOf(schema))
	if cause, ok := errors.AsType[*document.Error](err); ok {
		return nil, Problems{{File: file, Line: cause.Line, Message: "does not parse: " + cause.Message}}
	}
	return root, err
}

func decode(s *shape.Schema, file string, root *document.Node, into any) error {
	if root.Kind == document.Null {
		root.Kind = document.Object
	}
	if err := faults(file, root, s.Check); err != nil || into == nil {
		return err
	}
	if err := root.Decode(into); err != nil {
		return Problems{{File: file, Message: err.Error()}}
	}
	return nil
}

func faults(file string, root *document.Node, check func(*document.Node, func(shape.Fault)) bool) error {
	list := problemList{file: file}
	if check(root, func(f shape.Fault) { list.add(f, false) }) {
		return nil
	}
	return list.problems()
}

// checkVersion refuses another kind of document, or a newer one, before its every field is called a fault.
func checkVersion(schema, file string, root *document.Node) error {
	declared := root.TextOf("schema")
	kind, version := splitVersion(declared)
	var message string
	switch {
	case kind == schema && version > 1:
		message = fmt.Sprintf("%s is newer than reviewctl/%s/v1, which this version reads; upgrade reviewctl", document.Quote(declared), schema)
	case kind != schema && slices.Contains(names, kind):
		message = fmt.Sprintf("found %s; expected a %s, not a %s", document.Quote(declared), schema, kind)
	default:
		return nil
	}
	return Problems{{File: file, Line: int(root.Get("schema").Line), Field: "schema", Message: message}}
}

// splitVersion takes "reviewctl/review/v1" apart.
func splitVersion(declared string) (kind string, version int) {
	rest, ok := strings.CutPrefix(strings.ToLower(declared), "reviewctl/")
	if !ok {
		return "", 0
	}
	kind, number, _ := strings.Cut(rest, "/v")
	version, _ = strconv.Atoi(number)
	return kind, version
}

// A problemList keeps the first faults of a document, and counts the rest.
type problemList struct {
	file     string
	listed   Problems
	more     int
	moreLost bool
}

func (l *problemList) add(f shape.Fault, lost bool) {
	if len(l.listed) == maxProblems {
		l.more++
		l.moreLost = l.moreLost || lost
		return
	}
	l.listed = append(l.listed, Problem{File: l.file, Line: f.Line, Field: f.Path.String(), Message: f.Message(), LostFinding: lost})
}

func (l *problemList) problems() Problems {
	slices.SortStableFunc(l.listed, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	if l.more > 0 {
		return append(l.listed, Problem{File: l.file, Message: fmt.Sprintf("and %d more", l.more), LostFinding: l.moreLost})
	}
	return l.listed
}
