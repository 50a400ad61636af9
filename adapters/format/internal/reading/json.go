package reading

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/reviewctl/reviewctl/schemas"
)

// These bound the memory that decoding takes, which the size of the text alone does not.
const (
	maxObjects = 2_000_000
	maxValues  = 4_000_000
)

// ErrTooMany stops the decoding of a document that has more than MaxResults results.
var ErrTooMany = errors.New("too many results")

var options = json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.MatchCaseInsensitiveNames(true))

// Unmarshal decodes one JSON document. It refuses a repeated key. Linters echo source text, so a byte that is
// not UTF-8 is replaced and not refused.
func Unmarshal[T any](data []byte, into *T) *schemas.Problem {
	if bytes.Count(data, []byte("{"))+bytes.Count(data, []byte("null")) > maxObjects || bytes.Count(data, []byte(",")) > maxValues {
		return new(Problemf(0, "more than the limit of %d objects or %d values; split the report", maxObjects, maxValues))
	}
	if err := json.Unmarshal(data, into, options); err != nil {
		return new(explain(&Lines{Data: data}, err))
	}
	return nil
}

// explain words an error of the JSON decoder for people.
func explain(lines *Lines, err error) schemas.Problem {
	if errors.Is(err, ErrTooMany) {
		return TooMany()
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
		problem := Lostf(lines.At(int(wrong.ByteOffset)), "expected %s", cmp.Or(kinds[wrong.GoType.Kind()], "an object"))
		problem.Field = Name(strings.ReplaceAll(strings.TrimPrefix(string(wrong.JSONPointer), "/"), "/", "."))
		return problem
	}
	return Problemf(0, "invalid JSON: %v", err)
}

var kinds = map[reflect.Kind]string{
	reflect.String: "a string", reflect.Bool: "true or false", reflect.Int: "a whole number", reflect.Float64: "a number", reflect.Slice: "a list",
}

// EachElement calls read for each element of the array that the decoder is at. It reports whether there was an
// array, and not null.
func EachElement(dec *jsontext.Decoder, read func() error) (bool, error) {
	if dec.PeekKind() != '[' {
		return false, json.UnmarshalDecode(dec, new([]struct{})) // takes null, and words the error for the rest
	}
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() != ']' {
		err = read()
	}
	if err == nil {
		_, err = dec.ReadToken()
	}
	return true, err
}

// Entry is one element of a List. With Err set, Value is not to be used.
type Entry[T any] struct {
	Value  T
	Offset int
	Err    error
}

// decode gives the entry a decoder of its own, since one is of no use after an error.
func (e *Entry[T]) decode(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if err != nil {
		return err
	}
	e.Offset = int(dec.InputOffset()) - len(value)
	e.Err = json.Unmarshal(value, &e.Value, options)
	if wrong, ok := errors.AsType[*json.SemanticError](e.Err); ok {
		wrong.ByteOffset += int64(e.Offset)
		wrong.JSONPointer = dec.StackPointer() + wrong.JSONPointer
	} else if syntax, ok := errors.AsType[*jsontext.SyntacticError](e.Err); ok {
		syntax.ByteOffset += int64(e.Offset)
	}
	return nil
}

// List is a JSON array in which an element of the wrong shape spoils only itself. It is nil if the array is
// absent or null.
type List[T any] []*Entry[T]

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (l *List[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	list := List[T]{}
	present, err := EachElement(dec, func() error {
		if len(list) == MaxResults {
			return ErrTooMany
		}
		entry := &Entry[T]{}
		list = append(list, entry)
		return entry.decode(dec)
	})
	if present {
		*l = list
	}
	return err
}

// Lost describes an entry that has an error, as a finding that could not be read.
func (e *Entry[T]) Lost(lines *Lines) schemas.Problem {
	problem := explain(lines, e.Err)
	problem.LostFinding = true
	return problem
}

// Int is a whole number that may be written as 3, 3.0 or "3", as protobuf's JSON and some tools do.
type Int int

// UnmarshalJSONFrom implements json.UnmarshalerFrom.
func (n *Int) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	value, err := dec.ReadValue()
	if err != nil || value.Kind() == 'n' {
		return err
	}
	number, err := strconv.ParseFloat(string(bytes.Trim(value, `"`)), 64)
	if err != nil || number != math.Trunc(number) {
		return strconv.ErrSyntax
	}
	*n = Int(min(max(number, -1), schemas.MaxLine))
	return nil
}
