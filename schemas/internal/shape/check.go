package shape

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	cueerrors "cuelang.org/go/cue/errors"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

const (
	maxTogether = 8    // items of a list or map that CUE gets in one piece with what holds them
	maxRefined  = 1000 // faults that are worth a search for typos; later ones are only counted
)

// armFor returns the one arm of a disjunction that a value of this kind can match, or else the schema itself.
func (s *Schema) armFor(n *document.Node) *Schema {
	arms := slices.DeleteFunc(slices.Clone(s.arms), func(arm *Schema) bool { return arm.kinds&n.Kind == 0 })
	if len(arms) == 1 {
		return arms[0]
	}
	return s
}

// tidy mends what has only one reading: it drops null members and reads 3.0 as 3. Unless exact, it also reads an
// unquoted scalar as the text typed, and a word in any letter case.
func (s *Schema) tidy(n *document.Node, exact bool) {
	s = s.armFor(n)
	isID := n.Kind == document.Number && (n.Key == "id" || n.Key == "finding")
	if !exact && s.kinds == document.String && n.Kind != document.Null && (n.Unquoted || isID) {
		n.Kind, n.Unquoted = document.String, false
	}
	switch n.Kind {
	case document.String:
		if i := slices.IndexFunc(s.words, func(word string) bool { return strings.EqualFold(word, n.Text) }); i >= 0 && !exact && !slices.Contains(s.words, n.Text) {
			n.Text = s.words[i]
		}
	case document.Number:
		n.Text, n.Unquoted = n.Decimal(), false
		if number, err := strconv.ParseFloat(n.Text, 64); err == nil && s.kinds == cue.IntKind && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
			n.Text = strconv.FormatInt(int64(number), 10)
		}
	case document.Object:
		n.Children = slices.DeleteFunc(n.Children, func(member document.Node) bool {
			inner, _ := s.child(member.Key)
			return member.Kind == document.Null && inner != nil && (inner.kinds == cue.TopKind || inner.kinds&document.Null == 0)
		})
	}
	for i := range n.Children {
		if inner, _ := s.child(n.Children[i].Key); inner != nil {
			inner.tidy(&n.Children[i], exact)
		}
	}
}

// apart reports whether CUE gets a child on its own, and not with its parent.
func (s *Schema) apart(parent *document.Node, i int, named bool) bool {
	return len(parent.Children) > maxTogether && !named && s.splits() && i >= s.limit("minItems")
}

func (s *Schema) splits() bool { return s.pkg != nil && s.pkg.splits && !s.opaque && s.arms == nil }

// piece gives a value without the children that CUE gets apart.
func (s *Schema) piece(n *document.Node) any {
	if s = s.armFor(n); n.Children == nil || !s.splits() {
		return n.Value()
	}
	piece := document.Node{Kind: n.Kind}
	if s.kinds != n.Kind {
		return piece.Value() // CUE refuses it, or takes it, whatever it holds
	}
	items, members := []any{}, map[string]any{}
	for i := range n.Children {
		child := &n.Children[i]
		switch inner, named := s.child(child.Key); {
		case s.apart(n, i, named):
		case n.Kind == document.List:
			items = append(items, inner.piece(child))
		case inner == nil || inner == anything:
			members[child.Key] = true
		default:
			members[child.Key] = inner.piece(child)
		}
	}
	if n.Kind == document.List {
		return items
	}
	return members
}

// A checker walks a document, and has CUE judge each piece of it.
type checker struct {
	path   Path
	report func(Fault)
	faults int
}

func (s *Schema) check(root *document.Node, report func(Fault)) bool {
	c := checker{report: report}
	c.value(s, root, false)
	return c.faults == 0
}

func (c *checker) fault(at *document.Node, message func() string, further ...Step) {
	c.faults++
	c.report(Fault{Path: append(c.path, further...), Line: int(at.Line), Message: message})
}

// value checks a node. If CUE has accepted it as part of a piece, it only looks for the children that were left out.
func (c *checker) value(s *Schema, n *document.Node, accepted bool) {
	s = s.armFor(n)
	if s.kinds&n.Kind == 0 || s.exceeds(n) != "" {
		c.fault(n, func() string { return s.complaint(n) })
		return
	}
	accepted = accepted || s.bare || s.accepts(s.piece(n))
	before := c.faults
	misspelt := c.children(s, n, accepted)
	if !accepted && n.Kind == document.Object {
		c.missing(s, n, misspelt)
	}
	switch {
	case accepted || c.faults > before:
	case s.opaque || s.arms != nil || n.Kind == document.Object:
		c.quoteCUE(s, n)
	default:
		c.fault(n, func() string { return s.complaint(n) })
	}
}

// children returns the keys that unknown ones were meant to be, so that one slip is one fault.
func (c *checker) children(s *Schema, n *document.Node, accepted bool) (meant []string) {
	for i := range n.Children {
		child := &n.Children[i]
		step := Step{Key: child.Key, Index: i, Node: child}
		if n.Kind == document.Object {
			step.Index = -1
		}
		inner, named := s.child(child.Key)
		apart := s.apart(n, i, named)
		switch {
		case inner != nil:
			// An opaque field may depend on its neighbours, so only the object as a whole can be refused.
			c.path = append(c.path, step)
			c.value(inner, child, !apart && (accepted || named && inner.opaque))
			c.path = c.path[:len(c.path)-1]
		case apart || !accepted:
			c.fault(child, func() string { return "unknown key; " + s.choose(child.Key) }, step)
			if c.faults < maxRefined {
				nearest, _ := suggest.Nearest(child.Key, s.names(false))
				meant = append(meant, nearest)
			}
		}
	}
	return meant
}

func (c *checker) missing(s *Schema, n *document.Node, misspelt []string) {
	need := func(key, when string) {
		if inner, _ := s.child(key); n.Get(key) == nil && !slices.Contains(misspelt, key) {
			c.fault(n, func() string { return "missing; expected " + inner.wanted() + when }, Step{Key: key, Index: -1})
		}
	}
	for _, key := range s.names(true) {
		need(key, "")
	}
	for _, when := range s.conditions() {
		if n.TextOf(when.key) == when.word {
			need(when.needs, fmt.Sprintf(" when %s is %s", when.key, when.word))
		}
	}
}

// quoteCUE reports CUE's first error in its own words, when no part of a value is at fault by itself.
func (c *checker) quoteCUE(s *Schema, n *document.Node) {
	causes := cueerrors.Errors(s.validate(s.piece(n)))
	if len(causes) == 0 {
		c.fault(n, func() string { return s.complaint(n) })
		return
	}
	var steps []Step
	at, labels := n, causes[0].Path()
	for _, label := range labels[min(len(labels), len(s.value.Path().Selectors())):] {
		step := Step{Key: label, Index: -1}
		if key, err := strconv.Unquote(label); err == nil {
			step.Key = key
		} else if index, err := strconv.Atoi(label); err == nil {
			step.Index = index
		}
		if n = n.Step(step.Key); n != nil {
			step.Node, at = n, n
		}
		steps = append(steps, step)
	}
	c.fault(at, func() string {
		format, args := causes[0].Msg()
		switch {
		case n == nil:
			return "missing"
		case strings.Contains(format, "disjunction"):
			return "found " + Describe(n) + ", which is none of the forms that the schema allows"
		}
		return fmt.Sprintf("%.300s", fmt.Sprintf(format, args...))
	}, steps...)
}
