package document

import (
	"bytes"
	"fmt"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The limits on one document. The YAML library needs far more memory for each byte than the JSON parser.
const (
	MaxBytes     = 64 << 20
	maxYAMLBytes = 4 << 20
	maxYAMLMarks = 400_000
	maxDepth     = 64
	maxValues    = 4_000_000
	maxItems     = 500_000 // in a list or object, with those before it in the lists and objects around it
	maxAliased   = 100_000 // values that YAML aliases may repeat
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
func Parse(file string, data []byte) (*Node, error) {
	if len(data) > MaxBytes {
		return nil, errorAt(0, "it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !utf8.Valid(data) {
		return nil, errorAt(firstBadLine(data), "the text is not UTF-8; save the file as UTF-8")
	}
	if start := bytes.TrimLeft(data, " \t\r\n"); len(start) == 0 {
		return &Node{Kind: Null}, nil
	} else if start[0] != '{' && start[0] != '[' {
		return parseYAML(data)
	}
	root, err := parseJSON(string(data))
	if ext := strings.ToLower(path.Ext(file)); err != nil && (ext == ".yaml" || ext == ".yml") {
		return parseYAML(data)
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

func checkLimits(line, depth, values int) error {
	switch {
	case depth > maxDepth:
		return errorAt(line, "it is nested deeper than the limit of %d levels", maxDepth)
	case values > maxValues:
		return errorAt(line, "it has more than the limit of %d values", maxValues)
	}
	return nil
}

// checkKeys refuses a repeated key, because readers differ on which of the two values counts.
func checkKeys(members []Node) error {
	repeated := func(first, again *Node) error {
		return errorAt(int(again.Line), "the key %s is repeated; it is first on line %d", Quote(again.Key), first.Line)
	}
	if len(members) <= 32 {
		for i := range members {
			for j := range i {
				if members[i].Key == members[j].Key {
					return repeated(&members[j], &members[i])
				}
			}
		}
		return nil
	}
	seen := make(map[string]int, len(members))
	for i := range members {
		if j, ok := seen[members[i].Key]; ok {
			return repeated(&members[j], &members[i])
		}
		seen[members[i].Key] = i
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
