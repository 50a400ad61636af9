package reading

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/schemas"
)

// These bound the memory that decoding takes, which the size of the text alone does not.
const (
	maxObjects = 2_000_000
	maxValues  = 8_000_000
)

var errTooMany = errors.New("too many entries")

// Unmarshal decodes one JSON document. It refuses a repeated key. Linters echo source text, so a byte that is
// not UTF-8 is replaced and not refused.
func Unmarshal(data []byte, into any) *schemas.Problem {
	if bytes.Count(data, []byte("{")) > maxObjects || bytes.Count(data, []byte(",")) > maxValues {
		return new(Problemf(0, "more than the limit of %d objects or %d values; split the report", maxObjects, maxValues))
	}
	if err := json.Unmarshal(data, into, jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true)); err != nil {
		return new(Explain(&Lines{Data: data}, err))
	}
	return nil
}

// Explain words an error of the JSON decoder for people.
func Explain(lines *Lines, err error) schemas.Problem {
	if errors.Is(err, errTooMany) {
		return Problemf(0, "more than the limit of %d entries in one list; split the report", MaxResults)
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		line := lines.At(int(syntax.ByteOffset))
		switch {
		case errors.Is(err, io.ErrUnexpectedEOF):
			return Problemf(line, "the JSON is cut off")
		case errors.Is(err, jsontext.ErrDuplicateName):
			return Problemf(line, "the key %s is repeated", Quote(syntax.JSONPointer.LastToken()))
		case strings.Contains(syntax.Err.Error(), "after top-level value"):
			return Problemf(line, "text follows the JSON document; have the tool write its report to a file of its own")
		}
		return Problemf(line, "invalid JSON: %v", syntax.Err)
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok && wrong.GoType != nil {
		problem := Problemf(lines.At(int(wrong.ByteOffset)), "expected %s", expected(wrong.GoType))
		problem.Field = Name(strings.ReplaceAll(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "/", "."))
		return problem
	}
	return Problemf(0, "invalid JSON: %v", err)
}

func expected(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Float64:
		return "a number"
	case reflect.Slice:
		return "a list"
	}
	return "an object"
}

// Entry is one element of a List. With Err set, Value is not to be used.
type Entry[T any] struct {
	Value T
	End   int // the offset after the element
	Err   error
}

// List is a JSON array in which an element of the wrong shape spoils only itself. It is nil if the array is
// absent or null.
type List[T any] []*Entry[T]

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (l *List[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if dec.PeekKind() != '[' {
		return json.UnmarshalDecode(dec, new([]struct{})) // takes null, and words the error for the rest
	}
	if _, err := dec.ReadToken(); err != nil {
		return err
	}
	*l = List[T]{}
	for depth := dec.StackDepth(); dec.PeekKind() != ']'; {
		if len(*l) == MaxResults {
			return errTooMany
		}
		entry := &Entry[T]{}
		entry.Err = json.UnmarshalDecode(dec, &entry.Value)
		if _, shape := errors.AsType[*json.SemanticError](entry.Err); entry.Err != nil && !shape {
			return entry.Err
		}
		for dec.StackDepth() > depth {
			if _, err := dec.ReadToken(); err != nil {
				return err
			}
		}
		entry.End = int(dec.InputOffset())
		*l = append(*l, entry)
	}
	_, err := dec.ReadToken()
	return err
}

// Lost describes an entry that has an error, as a finding that could not be read.
func (e *Entry[T]) Lost(lines *Lines) schemas.Problem {
	problem := Explain(lines, e.Err)
	problem.LostFinding = true
	return problem
}
