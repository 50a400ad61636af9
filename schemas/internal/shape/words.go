package shape

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"cuelang.org/go/cue"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// exceeds words the limits that CUE is not asked about, or returns "": bytes, the numbers that Go can hold, and
// the length of a list whose items CUE gets apart.
func (s *Schema) exceeds(n *document.Node) string {
	switch {
	case s.maxBytes > 0 && len(n.Text) > s.maxBytes:
		return fmt.Sprintf("found %s, of %d bytes; expected at most %d bytes", Describe(n), len(n.Text), s.maxBytes)
	case n.Kind == document.List && s.keywords["maxItems"] != nil && len(n.Children) > s.limit("maxItems"):
		return fmt.Sprintf("found %d items; expected at most %d", len(n.Children), s.limit("maxItems"))
	case n.Kind == document.Number:
		number, err := strconv.ParseFloat(n.Text, 64)
		if s.kinds == cue.IntKind && math.Abs(number) >= 1<<53 {
			_, err = strconv.Atoi(n.Text)
		}
		if err != nil {
			return fmt.Sprintf("found %s, which is too large; expected %s", Describe(n), s.wanted())
		}
	}
	return ""
}

// complaint says what is wrong with a value that was refused.
func (s *Schema) complaint(n *document.Node) string {
	found := Describe(n)
	length, longest := utf8.RuneCountInString(n.Text), s.limit("maxLength")
	switch nearest, isNear := suggest.Nearest(n.Text, s.words); {
	case s.kinds&n.Kind == 0:
	case s.exceeds(n) != "":
		return s.exceeds(n)
	case isNear:
		return fmt.Sprintf("found %s; expected %s; did you mean %q?", found, s.wanted(), nearest)
	case len(n.Children) < s.limit("minItems"):
		return fmt.Sprintf("found %d items; expected at least %d", len(n.Children), s.limit("minItems"))
	case longest > 0 && length > longest:
		return fmt.Sprintf("found %s, of %d characters; expected at most %d", found, length, longest)
	}
	return fmt.Sprintf("found %s; expected %s", found, s.wanted())
}

// Describe names a value in a message.
func Describe(n *document.Node) string {
	switch n.Kind {
	case document.Null:
		return "nothing"
	case document.String:
		return document.Quote(n.Text)
	case document.List:
		return "a list"
	case document.Object:
		return "an object"
	}
	return strings.Trim(document.Quote(n.Text), `"`)
}

// wanted says what the schema admits.
func (s *Schema) wanted() string {
	if s.expect != "" || s.words != nil {
		return cmp.Or(s.expect, series(s.words, "or"))
	}
	var parts []string
	for _, arm := range s.arms {
		parts = append(parts, arm.wanted())
	}
	if parts != nil {
		return series(parts, "or")
	}
	for _, p := range phrases {
		if limit, ok := s.keywords[p.keyword].(float64); ok {
			parts = append(parts, fmt.Sprintf(p.format, strconv.FormatFloat(limit, 'f', -1, 64)))
		} else if limit, ok := s.keywords[p.keyword].(string); ok {
			parts = append(parts, fmt.Sprintf(p.format, limit))
		}
	}
	if not, ok := s.keywords["not"].(map[string]any); ok {
		parts = append(parts, fmt.Sprint("does not match ", not["pattern"]))
	}
	kind := kinds[s.kinds]
	if parts = append(parts, s.names(true)...); len(parts) == 0 {
		return cmp.Or(kind.noun, "a value")
	}
	return strings.Replace(kind.noun+kind.link+series(parts, "and"), "has at least 1 characters", "is not empty", 1)
}

var kinds = map[cue.Kind]struct{ noun, link, jsonType string }{
	cue.NullKind:   {"null", "", "null"},
	cue.BoolKind:   {"true or false", "", "boolean"},
	cue.IntKind:    {"a whole number", ", ", "integer"},
	cue.NumberKind: {"a number", ", ", "number"},
	cue.StringKind: {"text", " that ", "string"},
	cue.ListKind:   {"a list", "", "array"},
	cue.StructKind: {"an object", " with ", "object"},
}

var phrases = []struct{ keyword, format string }{
	{"minimum", "at least %s"}, {"exclusiveMinimum", "above %s"}, {"maximum", "at most %s"}, {"exclusiveMaximum", "below %s"},
	{"minLength", "has at least %s characters"}, {"pattern", "matches %s"},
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
