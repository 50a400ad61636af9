package rules

import (
	"maps"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Accepts lists the parameters that the config may set. A rule that declares none accepts each word that it
// or a helper mentions, which still catches a typo.
func (b *Bundle) Accepts(rule *Rule) []string {
	if len(rule.Parameters) > 0 {
		return slices.Sorted(maps.Keys(rule.Parameters))
	}
	words := mentioned(b.modules([]*Rule{rule}))
	if !words["params"] {
		return nil
	}
	return slices.Sorted(maps.Keys(words))
}

// Selects reports whether the rule, or a helper that it imports, refers to a field with one of the names.
func (b *Bundle) Selects(rule *Rule, names ...string) (found bool) {
	for _, module := range b.imported([]*Rule{rule}) {
		ast.WalkRefs(module, func(ref ast.Ref) bool {
			found = found || slices.ContainsFunc(ref[1:], func(part *ast.Term) bool {
				name, _ := part.Value.(ast.String)
				return slices.Contains(names, string(name))
			})
			return found
		})
	}
	return found
}

func mentioned(modules []*ast.Module) map[string]bool {
	words := map[string]bool{}
	for _, module := range modules {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if word, ok := term.Value.(ast.String); ok {
				words[string(word)] = true
			}
			return false
		})
	}
	return words
}

// ParameterUse is a place where a rule reads input.params[Rule].Name.
type ParameterUse struct {
	Rule, Name string
	File       string
	Line       int
	// Optional says that the rule has a fallback for an absent value.
	Optional bool
}

// ParameterUses lists where the rule reads parameters by name. Name is empty where it reads them all.
func (r *Rule) ParameterUses() []ParameterUse {
	var uses []ParameterUse
	for _, module := range r.modules {
		for _, definition := range module.Rules {
			fallback := definition.Else != nil || slices.ContainsFunc(module.Rules, func(other *ast.Rule) bool {
				return other.Default && nameOf(other) == nameOf(definition)
			})
			ast.WalkRefs(definition, func(ref ast.Ref) bool {
				if path := words(ref); ref.HasPrefix(ast.InputRootRef) && len(path) > 1 && path[0] == "params" {
					at := locate(ref, definition)
					uses = append(uses, ParameterUse{
						Rule: path[1], Name: append(path, "")[2], File: at.File, Line: at.Row, Optional: fallback,
					})
				}
				return false
			})
		}
	}
	return uses
}
