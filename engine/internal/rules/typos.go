package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// typos finds the fields that the input lacks and the values that a field never has, wherever it is certain
// that they come from the input.
func typos(compiler *ast.Compiler, input *kind) schemas.Problems {
	var definitions []*ast.Rule
	for _, name := range slices.Sorted(maps.Keys(compiler.Modules)) {
		definitions = append(definitions, compiler.Modules[name].Rules...)
	}
	f := traceFlow(compiler, definitions, input)
	var problems schemas.Problems
	for _, rule := range definitions {
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			problems = append(problems, f.unknownField(rule, ref)...)
			return false
		})
		ast.WalkExprs(rule, func(expr *ast.Expr) bool {
			if compares(expr) {
				left, right := expr.Operand(0), expr.Operand(1)
				problems = slices.Concat(problems, f.unknownValues(rule, left, right), f.unknownValues(rule, right, left))
			}
			return false
		})
	}
	return problems
}

func compares(expr *ast.Expr) bool {
	operators := []string{ast.Equal.Name, ast.NotEqual.Name, ast.Equality.Name, ast.Member.Name}
	return expr.IsCall() && len(expr.Operands()) >= 2 && slices.Contains(operators, expr.Operator().String())
}

func (f *flow) unknownField(rule *ast.Rule, ref ast.Ref) schemas.Problems {
	kinds, keys := f.start(rule, ref)
	for _, key := range keys {
		next := descend(kinds, key)
		if len(next) == 0 && len(kinds) > 0 {
			var fields []string
			for _, k := range kinds {
				fields = slices.AppendSeq(fields, maps.Keys(k.Properties))
			}
			return schemas.Problems{problemAt(locate(ref, rule), noSuchField(strings.Trim(key.String(), `"`), fields))}
		}
		kinds = next
	}
	return nil
}

func noSuchField(field string, fields []string) string {
	fields = slices.Compact(slices.Sorted(slices.Values(fields)))
	return fmt.Sprintf("the input has no field %q there; %s", field, suggest.Hint(field, fields, "the fields are "+strings.Join(fields, ", ")))
}

func (f *flow) unknownValues(rule *ast.Rule, subject, other *ast.Term) schemas.Problems {
	var allowed []string
	for _, k := range f.kinds(rule, subject) {
		if len(k.Enum) == 0 {
			return nil
		}
		allowed = append(allowed, stated(k.Enum)...)
	}
	literal := f.constant(rule, other)
	if len(allowed) == 0 || literal == nil {
		return nil
	}
	if _, isObject := literal.Value.(ast.Object); isObject {
		return nil
	}
	var problems schemas.Problems
	ast.WalkTerms(literal, func(term *ast.Term) bool {
		if word, ok := term.Value.(ast.String); ok && word != "" && !slices.Contains(allowed, string(word)) {
			problems = append(problems, problemAt(locate(ast.Ref{term}, rule), neverThatValue(string(word), allowed)))
		}
		return false
	})
	return problems
}

func neverThatValue(word string, allowed []string) string {
	hint := suggest.Hint(word, allowed, "it is one of "+strings.Join(allowed, ", "))
	if ours, mapped := schemas.ParseSeverity(word); mapped && slices.Contains(allowed, string(ours)) {
		hint = fmt.Sprintf("did you mean %q?", ours)
	}
	return fmt.Sprintf("that field of the input is never %q; %s", word, hint)
}
