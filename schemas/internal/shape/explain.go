package shape

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// maxRefined is how many faults are worth a search for typos. Later ones are only counted.
const maxRefined = 1000

// An explainer walks a document beside its shape. It tidies what has only one reading, and reports the rest.
type explainer struct {
	path   Path
	report func(Fault)
	exact  bool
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
	if !e.exact {
		s.tidyText(n)
	}
	if n.Kind == document.Number {
		n.Text, n.Unquoted = s.tidyNumber(n.Decimal()), false
	}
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
