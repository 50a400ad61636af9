package shape

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// Evidence is the part of a document that CUE must see to judge all of it. It is sound only where the shapes say
// all that the CUE does, so that no constraint ties one value to another except a condition. It has two parts:
//
//   - A sample is the document with only those items that are the first to have some key, or to lack one. It goes
//     against the definition itself, and decides what is closed and what is required.
//   - A column is all the values under one constraint. CUE sees each distinct value if the constraint has words or
//     a pattern, and otherwise the two extremes, since bounds that admit those admit everything between.
//
// What CUE has accepted once is not shown to it again.
type evidence struct {
	source  []byte // of the CUE file
	keys    map[situation]seenKeys
	columns map[columnKey]*column
	held    int // bytes, roughly

	// Of the document in hand.
	sampled map[*document.Node]bool
	touched []*column
}

const (
	maxFields = 63
	maxHeld   = 16 << 20 // what a long-lived process remembers
	batchSize = 1024     // CUE's time for one list is quadratic
)

// A situation is an object's shape, with a bit for each of its conditions that holds.
type situation struct {
	shape      *shape
	conditions uint64
}

// seenKeys has a bit for each field, and the last for any other key.
type seenKeys struct {
	present, absent uint64
}

type columnKey struct {
	shape    *shape
	kind     document.Kind
	fraction bool
}

type column struct {
	columnKey
	known     map[string]bool
	low, high float64
	started   bool

	touched         bool
	fresh           []*document.Node
	lowest, highest *document.Node
}

func newEvidence(source []byte) *evidence {
	return &evidence{source: source, keys: map[situation]seenKeys{}, columns: map[columnKey]*column{}}
}

// gather returns the sample, if there is anything new in it, and the claims about columns. They count as proven
// from here on, so the caller discards the evidence unless CUE accepts them all.
func (e *evidence) gather(s *shape, root *document.Node) (sample ast.Expr, claims []ast.Expr, err error) {
	e.sampled = map[*document.Node]bool{}
	if e.visit(s, root) {
		sample = e.sample(s, root)
	}
	for _, c := range e.touched {
		claim, err := e.claims(c)
		if err != nil {
			return nil, nil, err
		}
		claims = append(claims, claim...)
	}
	e.sampled, e.touched = nil, nil
	return sample, claims, nil
}

// visit sorts values into their columns, and reports whether the sample needs this value.
func (e *evidence) visit(s *shape, n *document.Node) (novel bool) {
	if s.kind == 0 && s.minLength == 0 {
		return false // nothing constrains it
	}
	switch {
	case n.Kind == document.Object && s.kind == document.Object:
		novel = e.isNew(s, n)
		for i := range n.Children {
			if e.visit(orAnything(s.member(n.Children[i].Key)), &n.Children[i]) {
				e.sampled[&n.Children[i]], novel = true, true
			}
		}
	case n.Kind == document.List && s.kind == document.List:
		for i := range n.Children {
			if e.visit(orAnything(s.items), &n.Children[i]) {
				e.sampled[&n.Children[i]], novel = true, true
			}
		}
		if s.minLength+s.maxLength > 0 {
			e.column(s, n).stretch(n, float64(len(n.Children)))
		}
	case n.Kind == document.Object || n.Kind == document.List:
		return true
	default:
		e.scalar(s, n)
	}
	return novel
}

// isNew reports whether an object is the first in its situation to have some key, or to lack one.
func (e *evidence) isNew(s *shape, n *document.Node) bool {
	var keys uint64
	for i := range n.Children {
		bit, named := s.index[n.Children[i].Key]
		if !named {
			bit = maxFields
		}
		keys |= 1 << bit
	}
	at := situation{shape: s}
	for i, c := range s.conditions {
		if n.TextOf(c.key) == c.word {
			at.conditions |= 1 << i
		}
	}
	before := e.keys[at]
	after := seenKeys{present: before.present | keys, absent: before.absent | ^keys}
	if after != before {
		e.keys[at] = after
	}
	return after != before
}

// isFree reports whether an object takes this key just as it would take any other.
func (s *shape) isFree(key string) bool {
	if s.rest == nil {
		return false
	}
	_, named := s.index[key]
	return !named
}

func (e *evidence) scalar(s *shape, n *document.Node) {
	c := e.column(s, n)
	switch {
	case n.Kind == document.String && s.words == nil && s.patterns == nil:
		if s.minLength+s.maxLength == 0 {
			c.stretch(n, 0)
		} else {
			c.stretch(n, float64(utf8.RuneCountInString(n.Text)))
		}
	case n.Kind == document.Number && len(n.Text) <= 15 && !strings.ContainsAny(n.Text, "eE"): // a float64 orders these exactly
		number, _ := strconv.ParseFloat(n.Text, 64)
		c.stretch(n, number)
	case !c.known[n.Text]:
		c.known[strings.Clone(n.Text)] = true
		c.fresh = append(c.fresh, n)
		e.held += 64 + len(n.Text)
	}
}

func (e *evidence) column(s *shape, n *document.Node) *column {
	key := columnKey{s, n.Kind, n.Kind == document.Number && strings.ContainsAny(n.Text, ".eE")}
	c := e.columns[key]
	if c == nil {
		c = &column{columnKey: key, known: map[string]bool{}}
		e.columns[key] = c
	}
	if !c.touched {
		c.touched = true
		e.touched = append(e.touched, c)
	}
	return c
}

func (c *column) stretch(n *document.Node, measure float64) {
	if !c.started || measure < c.low {
		c.low, c.lowest = measure, n
	}
	if !c.started || measure > c.high {
		c.high, c.highest = measure, n
	}
	c.started = true
}

func (e *evidence) sample(s *shape, n *document.Node) ast.Expr {
	switch {
	case s == nil || s.kind != n.Kind:
	case n.Kind == document.Object:
		var members []ast.Decl
		free := 0
		for i := range n.Children {
			member := &n.Children[i]
			if s.isFree(member.Key) {
				if free++; free > 1 && !e.sampled[member] {
					continue
				}
			}
			members = append(members, &ast.Field{Label: ast.NewString(member.Key), Value: e.sample(s.member(member.Key), member)})
		}
		return &ast.StructLit{Elts: members}
	case n.Kind == document.List:
		var items []ast.Expr
		for i := range n.Children {
			if i < s.minLength || e.sampled[&n.Children[i]] {
				items = append(items, e.sample(s.items, &n.Children[i]))
			}
		}
		return ast.NewList(items...)
	default:
		e.sampled[n] = true
	}
	return syntax(n)
}

// claims empties a column into expressions such as `[...#Title] & ["a", "b"]`.
func (e *evidence) claims(c *column) ([]ast.Expr, error) {
	nodes := slices.Compact(append(c.fresh, c.lowest, c.highest))
	c.touched, c.fresh, c.lowest, c.highest = false, nil, nil, nil
	var values []ast.Expr
	for _, n := range nodes {
		switch {
		case n == nil:
		case n.Kind == document.List:
			values = append(values, numberSyntax(strconv.Itoa(len(n.Children))))
		case !e.sampled[n]:
			values = append(values, syntax(n))
		}
	}
	var claims []ast.Expr
	for batch := range slices.Chunk(values, batchSize) {
		// Syntax is bound to the file that it came from, so each claim parses its own copy.
		constraint, err := parser.ParseExpr("schema.cue", e.constraint(c))
		if err != nil {
			return nil, err
		}
		claims = append(claims, ast.NewBinExpr(token.AND, ast.NewList(&ast.Ellipsis{Type: constraint}), ast.NewList(batch...)))
	}
	return claims, nil
}

// constraint gives the CUE for a column. Lists stand as their lengths, because CUE's time for a list is quadratic.
func (e *evidence) constraint(c *column) string {
	if c.kind == document.List {
		return fmt.Sprintf(">=%d & <=%d", c.shape.minLength, cmp.Or(c.shape.maxLength, math.MaxInt))
	}
	return string(e.source[c.shape.source.Pos().Offset():c.shape.source.End().Offset()])
}
