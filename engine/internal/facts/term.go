package facts

import (
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
)

// terms builds the input as OPA's own values, which spares a round trip through JSON. Keys and enumerated
// values recur for every finding, so they are made once.
type terms map[string]*ast.Term

// fields alternates keys and their terms.
type fields []any

func (t terms) word(word string) *ast.Term { return remember(t, word, text) }

// remember converts a value once. Nothing changes a term, so many may share it.
func remember[T comparable](known map[T]*ast.Term, value T, convert func(T) *ast.Term) *ast.Term {
	term, ok := known[value]
	if !ok {
		term = convert(value)
		known[value] = term
	}
	return term
}

func (t terms) object(pairs fields) *ast.Term {
	items := make([][2]*ast.Term, 0, len(pairs)/2)
	for i := 0; i < len(pairs); i += 2 {
		key, _ := pairs[i].(string)
		value, _ := pairs[i+1].(*ast.Term)
		items = append(items, ast.Item(t.word(key), value))
	}
	return ast.ObjectTerm(items...)
}

func word[S ~string](t terms, value S) *ast.Term { return t.word(string(value)) }

func text(value string) *ast.Term { return ast.StringTerm(value) }

func flag(value bool) *ast.Term { return ast.InternedTerm(value) }

func count(value int) *ast.Term { return ast.InternedTerm(value) }

func fraction(value *float64) *ast.Term {
	if value == nil {
		return count(0)
	}
	return ast.NewTerm(ast.Number(strconv.FormatFloat(*value, 'f', -1, 64)))
}

func list[T any](elements []T, convert func(T) *ast.Term) *ast.Term {
	converted := make([]*ast.Term, len(elements))
	for i, element := range elements {
		converted[i] = convert(element)
	}
	return ast.ArrayTerm(converted...)
}
