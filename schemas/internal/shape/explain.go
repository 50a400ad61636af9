package shape

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

const (
	maxDigits  = 400
	maxRefined = 1000 // later faults are only counted, so they are not worth a search for typos
)

// An explainer walks a document beside its shape. It tidies what has only one reading, and reports the rest.
type explainer struct {
	path   Path
	report func(Fault)
	faults int
}

func (e *explainer) fault(at *document.Node, message func() string) {
	e.faults++
	e.report(Fault{Path: e.path, Line: int(at.Line), Message: message})
}

func (e *explainer) value(s *shape, n *document.Node) {
	if s.either != nil {
		s = s.armFor(n)
	}
	s.tidy(n)
	if !s.admits(n) {
		e.fault(n, func() string { return s.complaint(n) })
		if s.kind != n.Kind {
			return
		}
	}
	switch n.Kind {
	case document.Object:
		e.object(s, n)
	case document.List:
		for i := range n.Children {
			e.path = append(e.path, Step{Index: i})
			e.value(orAnything(s.items), &n.Children[i])
			e.path = e.path[:len(e.path)-1]
		}
	}
}

var anything = &shape{}

func orAnything(s *shape) *shape {
	if s == nil {
		return anything
	}
	return s
}

// armFor returns the one arm of a disjunction that a value of this kind can match, and otherwise leaves it to CUE.
func (s *shape) armFor(n *document.Node) *shape {
	arms := slices.DeleteFunc(slices.Clone(s.either), func(arm *shape) bool { return arm.kind != 0 && arm.kind != n.Kind })
	if len(arms) == 1 {
		return arms[0]
	}
	return anything
}

func (e *explainer) object(s *shape, n *document.Node) {
	n.Children = slices.DeleteFunc(n.Children, func(member document.Node) bool {
		return member.Kind == document.Null && (s.kind == 0 || s.member(member.Key).refusesNull())
	})
	var misspelt []string
	for i := range n.Children {
		member := &n.Children[i]
		e.path = append(e.path, Step{Key: member.Key, Index: -1})
		if inner := s.member(member.Key); inner != nil || s.kind == 0 {
			e.value(orAnything(inner), member)
		} else {
			e.fault(member, func() string { return "unknown key; " + choose(member.Key, s.names()) })
			if e.faults < maxRefined {
				misspelt = append(misspelt, member.Key)
			}
		}
		e.path = e.path[:len(e.path)-1]
	}
	for _, f := range s.fields {
		if f.presence == token.NOT && n.Get(f.name) == nil && !s.meant(f.name, misspelt) {
			e.missing(n, f, "")
		}
	}
	for _, c := range s.conditions {
		if n.TextOf(c.key) == c.word && n.Get(c.needs) == nil {
			e.missing(n, field{name: c.needs, shape: s.member(c.needs)}, fmt.Sprintf(" when %s is %s", c.key, c.word))
		}
	}
}

// refusesNull reports whether null can only mean "absent" here. An unknown key has no shape, and stays a fault.
func (s *shape) refusesNull() bool {
	return s != nil && !slices.ContainsFunc(s.either, func(arm *shape) bool { return arm.kind == document.Null })
}

// meant reports whether an unknown key is a typo for name, so that one slip is one fault.
func (s *shape) meant(name string, unknown []string) bool {
	return slices.ContainsFunc(unknown, func(key string) bool {
		nearest, _ := suggest.Nearest(key, s.names())
		return nearest == name
	})
}

func (e *explainer) missing(object *document.Node, f field, when string) {
	e.path = append(e.path, Step{Key: f.name, Index: -1})
	e.fault(object, func() string { return "missing; expected " + f.shape.wanted() + when })
	e.path = e.path[:len(e.path)-1]
}

// tidy reads an unquoted scalar as the text typed, a word in any letter case, and 3.0 as 3.
func (s *shape) tidy(n *document.Node) {
	isID := n.Kind == document.Number && (n.Key == "id" || n.Key == "finding")
	if s.kind == document.String && n.Kind != document.Null && (n.Unquoted || isID) {
		n.Kind, n.Unquoted = document.String, false
	}
	switch {
	case n.Kind == document.String && !slices.Contains(s.words, n.Text):
		for _, word := range s.words {
			if strings.EqualFold(word, n.Text) {
				n.Text = word
			}
		}
	case n.Kind == document.Number:
		n.Text, n.Unquoted = s.tidyNumber(n.Decimal()), false
	}
}

// tidyNumber rounds a fraction as Go will, so that CUE, which is exact, judges the number that is used.
func (s *shape) tidyNumber(text string) string {
	if !strings.ContainsAny(text, ".eE") {
		return text
	}
	number, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
		return text
	case s.whole && number == math.Trunc(number) && math.Abs(number) < 1<<53:
		return strconv.FormatInt(int64(number), 10)
	case len(text) > 15 || strings.ContainsAny(text, "eE"):
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return text
}

// admits judges a value without looking at its children.
func (s *shape) admits(n *document.Node) bool {
	if s.kind != 0 && s.kind != n.Kind {
		return false
	}
	switch n.Kind {
	case document.Number:
		return s.admitsNumber(n.Text)
	case document.List:
		return s.kind == 0 || s.admitsLength(len(n.Children))
	case document.String:
		return (s.words == nil || slices.Contains(s.words, n.Text)) &&
			(s.maxBytes == 0 || len(n.Text) <= s.maxBytes) &&
			(s.minLength+s.maxLength == 0 || s.admitsLength(utf8.RuneCountInString(n.Text))) &&
			!slices.ContainsFunc(s.patterns, func(p pattern) bool { return !p.admits(n.Text) })
	}
	return true
}

func (s *shape) admitsLength(length int) bool {
	return length >= s.minLength && (s.maxLength == 0 || length <= s.maxLength)
}

func (s *shape) admitsNumber(text string) bool {
	if !fits(text, s.whole) {
		return false
	}
	number, _ := strconv.ParseFloat(text, 64)
	return !slices.ContainsFunc(s.bounds, func(b bound) bool { return !b.admits(number) })
}

// fits reports whether Go can hold a number.
func fits(text string, whole bool) bool {
	var err error
	if whole {
		_, err = strconv.Atoi(text)
	} else {
		_, err = strconv.ParseFloat(text, 64)
	}
	return err == nil && len(text) <= maxDigits
}
