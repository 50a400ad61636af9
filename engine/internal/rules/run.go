package rules

import (
	"context"
	"errors"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/reviewctl/reviewctl/schemas"
)

// maxOutcomes bounds one set, so that a runaway rule is refused and not written into a report.
const maxOutcomes = 200_000

// Run evaluates the sets that a rule defines for a stage. A failing built-in or a malformed element is an error.
func (p *Program) Run(ctx context.Context, rule *Rule, stage Stage, input ast.Value) ([]Outcome, error) {
	wanted := rule.setsIn(stage)
	refs := make([]*ast.Term, len(wanted))
	for i, s := range wanted {
		refs[i] = ast.NewTerm(rule.path.Append(ast.StringTerm(string(s.name))))
	}
	results, err := rego.New(
		rego.Compiler(p.compiler),
		rego.Store(p.store),
		rego.Capabilities(capabilities()),
		rego.ParsedQuery(ast.NewBody(ast.Equality.Expr(ast.VarTerm("sets"), ast.ArrayTerm(refs...)))),
		rego.ParsedInput(input),
		rego.StrictBuiltinErrors(true),
	).Eval(context.WithValue(ctx, inUTC{}, true))
	start := rule.defined[wanted[0].name]
	switch {
	case ctx.Err() != nil && err != nil:
		return nil, rule.failure(start, fmt.Sprintf("was stopped: %v", context.Cause(ctx)))
	case err != nil:
		if fault, ok := errors.AsType[*topdown.Error](err); ok && fault.Location != nil {
			return nil, rule.failure(fault.Location, "failed: "+fault.Message)
		}
		return nil, rule.failure(start, "failed: "+err.Error())
	case len(results) != 1:
		return nil, rule.failure(start, "gave no result")
	}
	values, _ := results[0].Bindings["sets"].([]any)
	return rule.outcomes(wanted, values)
}

func (r *Rule) outcomes(wanted []set, values []any) ([]Outcome, error) {
	var outcomes []Outcome
	for i, s := range wanted {
		at := r.defined[s.name]
		elements, _ := values[i].([]any)
		if len(elements) > maxOutcomes {
			return nil, r.failure(at, fmt.Sprintf("gave %d elements in %s; the limit is %d", len(elements), s.name, maxOutcomes))
		}
		for _, element := range elements {
			outcome, err := s.read(element)
			if err != nil {
				return nil, r.failure(at, fmt.Sprintf("gave a malformed element of %s: %v", s.name, err))
			}
			outcome.Rule, outcome.Effect, outcome.File, outcome.Line = r.ID, s.name, at.File, at.Row
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes, nil
}

func (r *Rule) failure(at *ast.Location, what string) error {
	return schemas.Problems{problemAt(at, "the rule "+r.ID+" "+what)}
}
