package rules

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// typos finds the fields that the input lacks and the values that a field never has, wherever it is certain
// that they come from the input. It also finds the patterns that could never be matched.
func typos(compiler *ast.Compiler) schemas.Problems {
	definitions := allDefinitions(compiler)
	f := traceFlow(compiler, definitions)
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
			problems = append(problems, f.badPattern(rule, expr)...)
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
	kinds, literal := f.kinds(rule, subject), f.constant(rule, other)
	if len(kinds) == 0 || literal == nil {
		return nil
	}
	if _, isObject := literal.Value.(ast.Object); isObject {
		return nil
	}
	var problems schemas.Problems
	ast.WalkTerms(literal, func(term *ast.Term) bool {
		word, ok := term.Value.(ast.String)
		if ok && word != "" && !slices.ContainsFunc(kinds, func(k *kind) bool { return k.admits(string(word)) }) {
			problems = append(problems, problemAt(locate(ast.Ref{term}, rule), neverThatValue(string(word), kinds)))
		}
		return false
	})
	return problems
}

func neverThatValue(word string, kinds []*kind) string {
	var allowed []string
	for _, k := range kinds {
		if allowed = append(allowed, stated(k.Enum)...); k.Not != nil {
			allowed = append(allowed, strings.ToLower(word))
		}
	}
	hint := suggest.Hint(word, allowed, "it is one of "+strings.Join(allowed, ", "))
	if ours, mapped := schemas.ParseSeverity(word); mapped && slices.Contains(allowed, string(ours)) {
		hint = fmt.Sprintf("did you mean %q?", ours)
	}
	return fmt.Sprintf("that field of the input is never %q; %s", word, hint)
}

// patternOperands says where each built-in takes a regular expression.
var patternOperands = map[string]int{
	ast.RegexMatch.Name: 0, ast.RegexFind.Name: 0, ast.RegexFindAllStringSubmatch.Name: 0, ast.RegexSplit.Name: 0, ast.RegexReplace.Name: 1,
}

// badPattern finds a regular expression that would load, and then fail every change that reaches it.
func (f *flow) badPattern(rule *ast.Rule, expr *ast.Expr) schemas.Problems {
	if !expr.IsCall() {
		return nil
	}
	i, takesOne := patternOperands[expr.Operator().String()]
	if !takesOne {
		return nil
	}
	if literal := f.constant(rule, expr.Operand(i)); literal != nil {
		pattern, _ := literal.Value.(ast.String)
		if _, err := regexp.Compile(string(pattern)); err != nil {
			return schemas.Problems{problemAt(locate(ast.Ref{literal}, rule), err.Error())}
		}
	}
	return nil
}
