package schemas

import (
	"cmp"
	"encoding/json"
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
	doc, err := parse(schema, file, data)
	if err != nil {
		return err
	}
	if doc.Value == nil && schema != "config" {
		return Problems{{File: file, Message: "the document is empty; expected a " + schema}}
	}
	if err := checkVersion(schema, file, doc); err != nil {
		return err
	}
	doc.Value = s.Tidy(orEmpty(doc.Value), true)
	if err := check(s, file, doc); err != nil || into == nil {
		return err
	}
	return store(file, doc.Value, into)
}

// DecodeWith is Decode for a definition, such as #Config, in a self-contained CUE file of the caller's. Defaults
// in the CUE are filled in, and an empty document is an empty object. It compiles the CUE on each call.
func DecodeWith(cueSource []byte, definition, file string, data []byte, into any) error {
	s, err := compile(cueSource, definition)
	if err != nil {
		return err
	}
	doc, err := parse("", file, data)
	if err != nil {
		return err
	}
	doc.Value = s.Tidy(orEmpty(doc.Value), true)
	if err := check(s, file, doc); err != nil || into == nil {
		return err
	}
	return store(file, s.Unify(doc.Value), into)
}

// Validate checks the JSON form of a Go value against the named schema. It cannot mend the value, so a word must
// be in the schema's letter case. The error for a faulty value is Problems.
func Validate(schema string, value any) error {
	s, err := compiled(schema)
	if err != nil {
		return err
	}
	doc, err := document.From(value, limitsOf(schema))
	if err != nil {
		return Problems{{Message: err.Error()}}
	}
	doc.Value = s.Tidy(doc.Value, false)
	return check(s, "", doc)
}

// Line returns the line of a key or list index in a JSON or YAML document, or 0 if it is not there.
func Line(data []byte, path ...string) int {
	doc, err := document.Parse(".yaml", data, limitsOf(""))
	if err != nil {
		return 0
	}
	return doc.Line(path)
}

func parse(schema, file string, data []byte) (document.Document, error) {
	doc, err := document.Parse(file, data, limitsOf(schema))
	if cause, ok := errors.AsType[*document.Error](err); ok {
		return doc, Problems{{File: file, Line: cause.Line, Message: "does not parse: " + cause.Message}}
	}
	return doc, err
}

func orEmpty(value any) any {
	if value == nil {
		return document.Object{}
	}
	return value
}

func check(s *shape.Schema, file string, doc document.Document) error {
	list := problemList{file: file, doc: doc}
	if s.Check(doc.Value, func(f shape.Fault) { list.add(f, false) }) {
		return nil
	}
	return list.problems()
}

func store(file string, value, into any) error {
	data, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(data, into)
	}
	if err != nil {
		return Problems{{File: file, Message: err.Error()}}
	}
	return nil
}

// checkVersion refuses another kind of document, or a newer one, before its every field is called a fault.
func checkVersion(schema, file string, doc document.Document) error {
	declared := document.Text(doc.Value, "schema")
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
	return Problems{{File: file, Line: doc.Line([]string{"schema"}), Field: "schema", Message: message}}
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
	doc      document.Document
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
	problem := Problem{File: l.file, Field: document.Field(l.doc.Value, f.Path), Message: f.Message(), LostFinding: lost}
	// A field that is missing has the line of what should hold it.
	for depth := len(f.Path); depth >= 0 && problem.Line == 0; depth-- {
		problem.Line = l.doc.Line(f.Path[:depth])
	}
	l.listed = append(l.listed, problem)
}

func (l *problemList) problems() Problems {
	slices.SortStableFunc(l.listed, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	if l.more > 0 {
		return append(l.listed, Problem{File: l.file, Message: fmt.Sprintf("and %d more", l.more), LostFinding: l.moreLost})
	}
	return l.listed
}
