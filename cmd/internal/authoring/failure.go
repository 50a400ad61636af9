package authoring

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/reviewctl/reviewctl/adapters/text"
)

const maxValueLength = 400

// describeFailure gives the expression that failed, and then the values that it was given, a line each.
func describeFailure(event *topdown.Event, dir string) []string {
	at := event.Location
	lines := []string{fmt.Sprintf("%s:%d: %s", path.Join(dir, at.File), at.Row, shorten(string(at.Text)))}
	expression, _ := event.Node.(*ast.Expr)
	if expression == nil || event.Locals == nil {
		return lines
	}
	operands := expression.Operands()
	if term, ok := expression.Terms.(*ast.Term); ok {
		operands = []*ast.Term{term}
	}
	for _, operand := range operands {
		if value := valueOf(operand, event); value != nil && operand.Location != nil {
			name, shown := shorten(string(operand.Location.Text)), shorten(value.String())
			if name != shown && !strings.ContainsAny(name[:min(len(name), 1)], "{[") {
				lines = append(lines, fmt.Sprintf("  %s is %s", name, shown))
			}
		}
	}
	return lines
}

// valueOf looks up a variable, or a reference into one or into the input. It gives nil for anything else.
func valueOf(term *ast.Term, event *topdown.Event) ast.Value {
	switch value := term.Value.(type) {
	case ast.Var:
		if value == ast.InputRootDocument.Value && event.Input() != nil {
			return event.Input().Value
		}
		return event.Locals.Get(value)
	case ast.Ref:
		keys := slices.Clone(value[1:])
		for i, key := range keys {
			if bound := valueOf(key, event); bound != nil {
				keys[i] = ast.NewTerm(bound)
			}
		}
		if root := valueOf(value[0], event); root != nil {
			found, _ := root.Find(keys)
			return found
		}
	}
	return nil
}

func shorten(s string) string { return text.Clip(text.Squeeze(s), maxValueLength) }

// lastFailure describes where a test stopped. If that was a call of the tests' own helper, it says where that stopped.
func lastFailure(trace []*topdown.Event, dir string) (lines []string) {
	var caller *topdown.Event
	for _, event := range slices.Backward(trace) {
		if event.Op != topdown.FailOp || event.Location == nil || event.QueryID == 0 {
			continue
		}
		if caller != nil && (event.ParentID != caller.QueryID || !strings.HasSuffix(event.Location.File, "_test.rego")) {
			break
		}
		lines, caller = append(lines, describeFailure(event, dir)...), event
		if expression, ok := event.Node.(*ast.Expr); !ok || expression.IsEquality() {
			break
		}
	}
	return lines
}
