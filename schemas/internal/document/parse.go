package document

import (
	"bytes"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Limits bound one document. Items counts within one list or object.
type Limits struct {
	Bytes, Values, Items int
}

// Unlimited is for a document that does not come from outside.
var Unlimited = Limits{math.MaxInt, math.MaxInt, math.MaxInt}

// The YAML library needs far more memory for each byte than JSON does.
const (
	maxYAMLBytes = 4 << 20
	maxYAMLMarks = 400_000
	maxAliased   = 100_000 // values that YAML aliases may repeat
	maxDepth     = 64
)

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
// accepts so much that it would misread broken JSON. A document with no content is Null.
func Parse(file string, data []byte, limits Limits) (*Node, error) {
	if len(data) > limits.Bytes {
		return nil, errorAt(0, "it is larger than the limit of %d MiB", limits.Bytes>>20)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !utf8.Valid(data) {
		return nil, errorAt(firstBadLine(data), "the text is not UTF-8; save the file as UTF-8")
	}
	if start := bytes.TrimLeft(data, " \t\r\n"); len(start) == 0 {
		return &Node{Kind: Null}, nil
	} else if start[0] != '{' && start[0] != '[' {
		return parseYAML(data, limits)
	}
	root, err := readJSON(data, 1, limits)
	if ext := strings.ToLower(path.Ext(file)); err != nil && (ext == ".yaml" || ext == ".yml") {
		return parseYAML(data, limits)
	}
	return root, err
}

func firstBadLine(data []byte) int {
	number := 0
	for line := range bytes.Lines(data) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return number
}

func (l Limits) check(line, depth, values int) error {
	switch {
	case depth > maxDepth:
		return errorAt(line, "it is nested deeper than the limit of %d levels", maxDepth)
	case values > l.Values:
		return errorAt(line, "it has more than the limit of %d values", l.Values)
	}
	return nil
}

// checkKeys refuses a repeated key, because readers differ on which of the two values counts.
func checkKeys(members []Node) error {
	seen := map[string]int32{}
	for _, member := range members {
		if first, ok := seen[member.Key]; ok {
			return errorAt(int(member.Line), "the key %s is repeated; it is first on line %d", Quote(member.Key), first)
		}
		seen[member.Key] = member.Line
	}
	return nil
}

// Quote makes a document's text safe and short enough for a message.
func Quote(text string) string {
	const limit = 100
	kept := 0
	for offset := range text {
		if kept++; kept > limit {
			return strconv.Quote(text[:offset] + "…")
		}
	}
	return strconv.Quote(text)
}
