package shape

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// complaint says what is wrong with a value that the shape does not admit.
func (s *shape) complaint(n *document.Node) string {
	found := Describe(n)
	length := utf8.RuneCountInString(n.Text)
	switch {
	case s.kind != n.Kind && s.kind != 0:
	case s.words != nil:
		if nearest, ok := suggest.Nearest(n.Text, s.words); ok {
			return fmt.Sprintf("found %s; expected %s; did you mean %q?", found, s.wanted(), nearest)
		}
	case n.Kind == document.List && len(n.Children) < s.minLength:
		return fmt.Sprintf("found %d items; expected at least %d", len(n.Children), s.minLength)
	case n.Kind == document.List:
		return fmt.Sprintf("found %d items; expected at most %d", len(n.Children), s.maxLength)
	case n.Kind == document.Number:
		if number, _ := strconv.ParseFloat(n.Text, 64); !fits(n.Text, false) || s.whole && max(number, -number) >= 1<<53 {
			return fmt.Sprintf("found %s, which is too large; expected %s", found, s.wanted())
		}
	case s.maxBytes > 0 && len(n.Text) > s.maxBytes:
		return fmt.Sprintf("found %s, of %d bytes; expected at most %d bytes", found, len(n.Text), s.maxBytes)
	case s.maxLength > 0 && length > s.maxLength:
		return fmt.Sprintf("found %s, of %d characters; expected at most %d", found, length, s.maxLength)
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

// wanted says what the shape admits.
func (s *shape) wanted() string {
	switch {
	case s.expect != "":
		return s.expect
	case s.words != nil:
		return oneOf(s.words)
	case s.kind == document.Bool:
		return "true or false"
	case s.kind == document.Number:
		return s.wantedNumber()
	case s.kind == document.String:
		return s.wantedText()
	case s.kind == document.List:
		return "a list"
	case s.kind == document.Object:
		var keys []string
		for _, f := range s.fields {
			if f.presence == token.NOT {
				keys = append(keys, f.name)
			}
		}
		return strings.TrimSuffix("an object with "+series(keys, "and"), " with ")
	}
	return "a value"
}

func (s *shape) wantedNumber() string {
	noun := "a number"
	if s.whole {
		noun = "a whole number"
	}
	phrases := map[token.Token]string{token.GEQ: "at least", token.GTR: "above", token.LEQ: "at most", token.LSS: "below"}
	var limits []string
	for _, b := range s.bounds {
		limits = append(limits, phrases[b.op]+" "+strconv.FormatFloat(b.limit, 'f', -1, 64))
	}
	return strings.TrimSuffix(noun+", "+series(limits, "and"), ", ")
}

func (s *shape) wantedText() string {
	var demands []string
	if s.minLength == 1 {
		demands = append(demands, "is not empty")
	} else if s.minLength > 1 {
		demands = append(demands, fmt.Sprintf("has at least %d characters", s.minLength))
	}
	for _, p := range s.patterns {
		if p.negated {
			demands = append(demands, "does not match "+p.source)
		} else {
			demands = append(demands, "matches "+p.source)
		}
	}
	return strings.TrimSuffix("text that "+series(demands, "and"), " that ")
}

// choose offers the nearest key, or else all of them.
func choose(key string, keys []string) string {
	if len(keys) == 0 {
		return "expected an empty object"
	}
	return suggest.Hint(key, keys, "expected "+oneOf(keys))
}

func oneOf(words []string) string { return series(words, "or") }

func series(words []string, conjunction string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
	}
	return strings.Join(words, "")
}
