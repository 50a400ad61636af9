// Package embedded finds JSON and YAML documents inside prose and code fences. It reports all that could be a
// review, broken or whole, so that none is passed over for another.
package embedded

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Document is a part of a text.
type Document struct {
	Start, End int
	// Quoted says that it stands in a block quote or on a line of a diff, so that it is not the writer's own.
	Quoted bool
}

// Find returns up to limit documents, in order, and the text with them blanked out, line numbers unchanged.
func Find(data []byte, limit int) (documents []Document, prose []byte) {
	prose = bytes.Clone(data)
	lineStart, notYAML := 0, 0
	for at := 0; at < len(data) && len(documents) < limit; {
		if at > 0 && data[at-1] == '\n' {
			lineStart = at
		}
		length, review := 0, false
		if data[at] == '{' || data[at] == '[' && at == lineStart && objectList.Match(data[at:min(at+64, len(data))]) {
			length, review = jsonAt(data[at:])
		} else if at == lineStart && at >= notYAML {
			if length, review = yamlAt(data[at:]); !review {
				notYAML, length = at+length, 0 // objects may still stand inside it
			}
		}
		if review {
			documents = append(documents, Document{Start: at, End: at + length, Quoted: quoted(data[lineStart:at])})
			blank(prose[at : at+length])
		}
		at += max(length, 1)
	}
	return documents, prose
}

var (
	objectList = regexp.MustCompile(`^\[\s*\{\s*"`)
	ownList    = regexp.MustCompile(`"verdict"\s*:|(?s)\[\s*\{.*"(?:severity|priority|level)"\s*:\s*"(?i:crit|block|import|high|major|medium|minor|low|nit|sugg|p\d)|` +
		`"(?:issues|bugs|problems)"\s*:\s*\[|^\[\s*\{\s*"(?:file|path)"\s*:[^{]*"line"\s*:`)
)

// ListsFindings reports whether JSON looks like a review in a shape of its writer's own.
func ListsFindings(data []byte) bool { return ownList.Match(data) }

func quoted(prefix []byte) bool {
	prefix = bytes.TrimSpace(prefix)
	return len(prefix) > 0 && (prefix[0] == '>' || prefix[0] == '+' || string(prefix) == "-")
}

func blank(data []byte) {
	for i, c := range data {
		if c != '\n' {
			data[i] = ' '
		}
	}
}

// jsonAt measures the object at the start of data, up to and with its first error, and says whether it may be a review.
func jsonAt(data []byte) (length int, review bool) {
	if rest := bytes.TrimLeft(data[1:], " \t\n"); data[0] == '{' && len(rest) > 0 && rest[0] != '"' {
		return 0, false
	}
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	value, err := dec.ReadValue()
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return len(data), true
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		value = data[:syntax.ByteOffset]
	}
	review = slices.ContainsFunc([]string{`"findings"`, `"reviewer"`, `"overall_correctness"`}, func(key string) bool {
		return bytes.Contains(value, []byte(key))
	}) || ListsFindings(value)
	if review && err != nil {
		line, _, _ := bytes.Cut(data[len(value):], []byte("\n"))
		return min(len(value)+len(line)+1, len(data)), true
	}
	return len(value), review
}

// yamlAt measures the mapping that starts on the first line of data, if it starts like a review.
func yamlAt(data []byte) (length int, review bool) {
	indent := indentation(data)
	if !slices.Contains([]string{"schema", "reviewer", "findings", "status", "summary", "head", "purpose"}, key(data[indent:])) {
		return 0, false
	}
	for line := range bytes.Lines(data) {
		depth := indentation(line)
		content := bytes.TrimSpace(line)
		if len(content) > 0 && depth <= indent {
			name := key(content)
			listItem := bytes.HasPrefix(content, []byte("- ")) || string(content) == "-"
			comment := content[0] == '#' && !bytes.HasPrefix(content, []byte("##"))
			if depth < indent || name == "" && !listItem && !comment && content[0] != ']' && content[0] != '}' {
				break
			}
			review = review || name == "findings" || name == "reviewer"
		}
		length += len(line)
	}
	return length, review
}

func indentation(line []byte) int {
	return len(line) - len(bytes.TrimLeft(line, " \t"))
}

// key returns the lower-case word before the colon at the start of a line, or "".
func key(line []byte) string {
	name, rest, found := bytes.Cut(line[:min(len(line), 40)], []byte(":"))
	if !found || len(rest) > 0 && !strings.ContainsRune(" \t\n", rune(rest[0])) {
		return ""
	}
	name = bytes.Trim(name, `"'`)
	if bytes.ContainsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && r != '_' }) {
		return ""
	}
	return string(name)
}
