package document

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Limits bound one document. Items counts within one list or object.
type Limits struct {
	Bytes, Values, Items int
}

const maxDepth = 64

// Error says why a document does not parse.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return e.Message }

func errorAt(line int, format string, args ...any) error {
	return &Error{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Parse reads one UTF-8 document. What starts with a bracket is JSON, unless the file's name says YAML: YAML
// accepts so much that it would misread broken JSON. A document with no content has a nil Value.
func Parse(file string, data []byte, limits Limits) (Document, error) {
	if len(data) > limits.Bytes {
		return Document{}, errorAt(0, "it is larger than the limit of %d MiB", limits.Bytes>>20)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !utf8.Valid(data) {
		bad := slices.IndexFunc(bytes.Split(data, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
		return Document{}, errorAt(bad+1, "the text is not UTF-8; save the file as UTF-8")
	}
	if start := bytes.TrimLeft(data, " \t\r\n"); len(start) == 0 {
		return parseYAML(nil, limits)
	} else if start[0] != '{' && start[0] != '[' {
		return parseYAML(data, limits)
	}
	doc, err := parseJSON(data, limits)
	if ext := strings.ToLower(path.Ext(file)); err != nil && (ext == ".yaml" || ext == ".yml") {
		return parseYAML(data, limits)
	}
	return doc, err
}

// exceeded words the first limit that is passed, or returns "".
func (l Limits) exceeded(depth, values, items int) string {
	switch {
	case depth > maxDepth:
		return fmt.Sprintf("it is nested deeper than the limit of %d levels", maxDepth)
	case values > l.Values:
		return fmt.Sprintf("it has more than the limit of %d values", l.Values)
	case items > l.Items:
		return fmt.Sprintf("a list or object has more than the limit of %d items", l.Items)
	}
	return ""
}

// A repeated key is refused, because readers differ on which of the two values counts.
const repeatedKey = "the key %s is repeated; it is first on line %d"

// hints say how to mend what a parser's message describes.
var hints = [][2]string{
	{"invalid escape", `write a backslash as \\`},
	{"in string", `expected a closing quote, or an escape such as \n`},
	{"',' at start of value", "a comma stands only between two items"},
	{"cannot start any token", "indent with spaces, and quote text that starts with @, % or `"},
	{"mapping values are not allowed", "check the indentation, and quote text that holds a colon"},
	{"alphabetic or numeric character", "quote text that starts with * or &"},
	{"unknown anchor", "quote text that starts with * or &"},
}

func syntaxError(line int, syntax, message string) error {
	if i := slices.IndexFunc(hints, func(hint [2]string) bool { return strings.Contains(message, hint[0]) }); i >= 0 {
		message += "; " + hints[i][1]
	}
	return errorAt(line, "bad %s: %.300s", syntax, message)
}
