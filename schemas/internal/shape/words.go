package shape

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"cuelang.org/go/cue"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

var kinds = map[cue.Kind]struct {
	noun, link string
	jsonType   any
}{
	cue.BoolKind:                  {"true or false", "", "boolean"},
	cue.IntKind:                   {"a whole number", ", ", "integer"},
	cue.NumberKind:                {"a number", ", ", "number"},
	cue.StringKind:                {"text", " that ", "string"},
	cue.StringKind | cue.NullKind: {"text or null", "", []string{"string", "null"}},
	cue.ListKind:                  {"a list", "", "array"},
	cue.StructKind:                {"an object", " with ", "object"},
}

var phrases = []struct{ keyword, format string }{
	{"minimum", "at least %s"}, {"exclusiveMinimum", "above %s"}, {"maximum", "at most %s"}, {"exclusiveMaximum", "below %s"},
	{"minLength", "has at least %s characters"}, {"pattern", "matches %s"}, {"not", "does not match %s"},
}

func kindOf(value any) cue.Kind {
	switch value.(type) {
	case nil:
		return cue.NullKind
	case bool:
		return cue.BoolKind
	case string:
		return cue.StringKind
	case []any:
		return cue.ListKind
	case document.Object:
		return cue.StructKind
	}
	return cue.NumberKind
}

// Describe names a value in a message.
func Describe(value any) string {
	switch kind := kindOf(value); kind {
	case cue.NullKind:
		return "nothing"
	case cue.StringKind:
		return document.Quote(document.Text(value))
	case cue.ListKind, cue.StructKind:
		return kinds[kind].noun
	}
	return fmt.Sprintf("%.100s", document.Text(value))
}

// exceeds words the limits that CUE is not asked about, or returns "": bytes, the numbers that Go can hold, and
// the length of a list whose items CUE gets apart.
func (s *Schema) exceeds(value any) string {
	text, _ := value.(string)
	items, _ := value.([]any)
	switch _, huge := value.(json.Number); {
	case s.maxBytes > 0 && len(text) > s.maxBytes:
		return fmt.Sprintf("found %s, of %d bytes; expected at most %d bytes", Describe(value), len(text), s.maxBytes)
	case s.keywords["maxItems"] != nil && len(items) > s.limit("maxItems"):
		return fmt.Sprintf("found %d items; expected at most %d", len(items), s.limit("maxItems"))
	case huge:
		return fmt.Sprintf("found %s, which is too large; expected %s", Describe(value), s.wanted())
	}
	return ""
}

// complaint says what is wrong with a value that was refused.
func (s *Schema) complaint(value any) string {
	text, _ := value.(string)
	items, _ := value.([]any)
	found, length, longest := Describe(value), utf8.RuneCountInString(text), s.limit("maxLength")
	switch nearest, isNear := suggest.Nearest(text, s.words); {
	case s.kinds&kindOf(value) == 0:
	case s.exceeds(value) != "":
		return s.exceeds(value)
	case isNear:
		return fmt.Sprintf("found %s; expected %s; did you mean %q?", found, s.wanted(), nearest)
	case len(items) < s.limit("minItems"):
		return fmt.Sprintf("found %d items; expected at least %d", len(items), s.limit("minItems"))
	case longest > 0 && length > longest:
		return fmt.Sprintf("found %s, of %d characters; expected at most %d", found, length, longest)
	}
	return fmt.Sprintf("found %s; expected %s", found, s.wanted())
}

// wanted says what the schema admits.
func (s *Schema) wanted() string {
	if s.expect != "" || s.words != nil && !s.opaque {
		return cmp.Or(s.expect, series(s.words, "or"))
	}
	var parts []string
	for _, p := range phrases {
		if limit, ok := s.keywords[p.keyword].(float64); ok {
			parts = append(parts, fmt.Sprintf(p.format, strconv.FormatFloat(limit, 'f', -1, 64)))
		} else if limit, ok := s.keywords[p.keyword].(string); ok {
			parts = append(parts, fmt.Sprintf(p.format, limit))
		}
	}
	kind := kinds[s.kinds]
	if parts = append(parts, s.names(true)...); len(parts) == 0 {
		return cmp.Or(kind.noun, strings.ReplaceAll(strings.Trim(s.kinds.String(), "()"), "|", " or "))
	}
	return strings.Replace(kind.noun+kind.link+series(parts, "and"), "has at least 1 characters", "is not empty", 1)
}

func (s *Schema) names(onlyRequired bool) (names []string) {
	for _, f := range s.load().fields {
		if f.required || !onlyRequired {
			names = append(names, f.name)
		}
	}
	return names
}

// choose offers the nearest key, or else all of them.
func (s *Schema) choose(key string) string {
	keys := s.names(false)
	return suggest.Hint(key, keys, "expected "+cmp.Or(series(keys, "or"), "an empty object"))
}

func series(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}
