// Package shape validates documents against a CUE definition.
//
// CUE has the last word: nothing is valid until its evaluator has accepted it. But the evaluator stops at some
// faults, speaks of disjunctions and conflicts, and is slow on large documents. So the definition's syntax is also
// read into a tree of shapes, which puts faults in plain words, spares CUE the values that repeat, and gives the
// JSON Schema.
package shape

import (
	"regexp"

	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/token"

	"github.com/reviewctl/reviewctl/schemas/internal/document"
)

// A shape is what a CUE expression demands of a value. It may demand less than the expression, but never more.
type shape struct {
	source ast.Expr
	kind   document.Kind // 0 allows any
	either []*shape      // the arms of a disjunction that is not of words alone
	expect string        // from @expect: the patterns in plain words

	whole  bool // a number with no fraction
	bounds []bound

	words    []string
	patterns []pattern
	maxBytes int // from @bytes: CUE's own validators count characters

	// Characters or items. A maxLength of 0 is no limit.
	minLength, maxLength int
	items                *shape

	fields     []field
	index      map[string]int
	rest       *shape // of the keys that are not fields; nil if the object is closed
	conditions []condition
}

type bound struct {
	op    token.Token
	limit float64
}

type pattern struct {
	source  string
	regexp  func() (*regexp.Regexp, error)
	negated bool
}

type field struct {
	name     string
	doc      string
	presence token.Token // NOT if required, OPTION if optional, and otherwise a regular field
	shape    *shape
}

// A condition is `if key == "word" {needs!: _}`.
type condition struct {
	key, word, needs string
}

func (b bound) admits(number float64) bool {
	switch b.op {
	case token.GEQ:
		return number >= b.limit
	case token.GTR:
		return number > b.limit
	case token.LEQ:
		return number <= b.limit
	}
	return number < b.limit
}

func (p pattern) admits(text string) bool {
	compiled, err := p.regexp()
	return err != nil || compiled.MatchString(text) != p.negated // CUE reports a bad pattern
}

func (s *shape) names() []string {
	names := make([]string, len(s.fields))
	for i, f := range s.fields {
		names[i] = f.name
	}
	return names
}

// member returns the shape of an object's member, or nil if the key is not allowed.
func (s *shape) member(key string) *shape {
	if i, ok := s.index[key]; ok {
		return s.fields[i].shape
	}
	return s.rest
}
