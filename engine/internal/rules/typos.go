package rules

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// shape is the schema of the input, with the values that each field name can have anywhere in it.
type shape struct {
	schema map[string]any
	values map[string][]string
}

var inputShape = sync.OnceValues(func() (*shape, error) {
	encoded, err := schemas.JSONSchema("input")
	if err != nil {
		return nil, err
	}
	s := &shape{values: map[string][]string{}}
	if err := json.Unmarshal(encoded, &s.schema); err != nil {
		return nil, fmt.Errorf("reading the schema of the policy input: %w", err)
	}
	s.collect("", s.schema)
	return s, nil
})

func (s *shape) collect(field string, node any) {
	switch node := node.(type) {
	case string:
		s.values[field] = append(s.values[field], node)
	case []any:
		for _, element := range node {
			s.collect(field, element)
		}
	case map[string]any:
		properties, _ := node["properties"].(map[string]any)
		for name, property := range properties {
			s.values[name] = slices.Clip(s.values[name])
			s.collect(name, property)
		}
		if ref, ok := node["$ref"].(string); ok {
			definitions, _ := s.schema["$defs"].(map[string]any)
			s.collect(field, definitions[strings.TrimPrefix(ref, "#/$defs/")])
		}
		for _, keyword := range []string{"items", "allOf", "anyOf", "enum", "const"} {
			s.collect(field, node[keyword])
		}
	}
}

// ValuesOf lists the values that fields of one name can have in the input, if they are enumerated.
func ValuesOf(field string) []string {
	s, err := inputShape()
	if err != nil {
		return nil
	}
	return s.valuesOf(field)
}

func (s *shape) valuesOf(field string) []string {
	values := slices.Compact(slices.Sorted(slices.Values(s.values[field])))
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

// typos finds the near misses that OPA's type checker lets through: a field of a function's argument, whose
// type it does not know, and a value that a field never has.
func (b *Bundle) typos(s *shape) schemas.Problems {
	modules := b.modules(b.Rules)
	own := b.ownKeys(modules)
	var problems schemas.Problems
	for _, module := range modules {
		for _, rule := range module.Rules {
			problems = append(problems, s.argumentTypos(rule, own)...)
			ast.WalkExprs(rule, func(expr *ast.Expr) bool {
				problems = append(problems, s.valueTypos(expr)...)
				return false
			})
		}
	}
	return problems
}

// ownKeys returns the parameters that the bundle declares, and the keys of the objects that it makes.
func (b *Bundle) ownKeys(modules []*ast.Module) map[string]bool {
	keys := map[string]bool{}
	for _, rule := range b.Rules {
		for name := range rule.Parameters {
			keys[name] = true
		}
	}
	note := func(term *ast.Term) bool {
		if object, ok := term.Value.(ast.Object); ok {
			for _, key := range object.Keys() {
				keys[strings.Trim(key.String(), `"`)] = true
			}
		}
		return false
	}
	for _, module := range modules {
		ast.WalkTerms(module, note)
	}
	if data, err := ast.InterfaceToValue(b.data); err == nil {
		ast.WalkTerms(ast.NewTerm(data), note)
	}
	return keys
}

func (s *shape) argumentTypos(rule *ast.Rule, own map[string]bool) schemas.Problems {
	if len(rule.Head.Args) == 0 {
		return nil
	}
	fields := slices.Sorted(maps.Keys(s.values))
	var problems schemas.Problems
	ast.WalkRefs(rule, func(ref ast.Ref) bool {
		if !slices.ContainsFunc(rule.Head.Args, ref[0].Equal) {
			return false
		}
		for _, word := range words(ref) {
			if _, known := s.values[word]; known || own[word] {
				continue
			}
			if near, ok := suggest.Nearest(word, fields); ok {
				problems = append(problems, problemAt(locate(ref, rule), fmt.Sprintf(
					"%s: the input has no field %q; did you mean %q? If this is not input, read it with object.get", ref, word, near)))
			}
		}
		return false
	})
	return problems
}

func (s *shape) valueTypos(expr *ast.Expr) schemas.Problems {
	if !expr.IsCall() || len(expr.Operands()) != 2 {
		return nil
	}
	if !slices.Contains([]string{ast.Equal.Name, ast.NotEqual.Name, ast.Equality.Name, ast.Member.Name}, expr.Operator().String()) {
		return nil
	}
	return slices.Concat(s.wrongValues(expr.Operand(0), expr.Operand(1)), s.wrongValues(expr.Operand(1), expr.Operand(0)))
}

func (s *shape) wrongValues(subject, other *ast.Term) schemas.Problems {
	ref, ok := subject.Value.(ast.Ref)
	if !ok || !ast.IsConstant(other.Value) || slices.Contains(words(ref), "params") {
		return nil
	}
	field := strings.Trim(ref[len(ref)-1].String(), `"`)
	allowed := s.valuesOf(field)
	var problems schemas.Problems
	ast.WalkTerms(other, func(term *ast.Term) bool {
		word, ok := term.Value.(ast.String)
		if !ok || word == "" || slices.Contains(allowed, string(word)) {
			return false
		}
		near, ok := suggest.Nearest(string(word), allowed)
		if ours, mapped := schemas.ParseSeverity(string(word)); mapped && field == "severity" {
			near, ok = string(ours), true
		}
		if ok {
			problems = append(problems, problemAt(term.Location, fmt.Sprintf("%s is never %s; did you mean %q?", ref, word, near)))
		}
		return false
	})
	return problems
}
