package rules

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"
)

// inUTC marks the context of our own queries.
type inUTC struct{}

// OPA reads "Local", and abbreviations such as EST, in the machine's time zone. Its built-ins can be replaced only
// for the whole process, so the replacements leave the queries of a program's other code as they are.
func init() {
	wrap := func(name string, ours func(topdown.BuiltinFunc) topdown.BuiltinFunc) {
		stock := topdown.GetBuiltin(name)
		replaced := ours(stock)
		topdown.RegisterBuiltinFunc(name, func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
			if cmp.Or(call.Context, context.Background()).Value(inUTC{}) == nil {
				return stock(call, operands, yield)
			}
			return replaced(call, operands, yield)
		})
	}
	wrap(ast.ParseNanos.Name, parseInUTC)
	for _, builtin := range []*ast.Builtin{ast.Format, ast.Date, ast.Clock, ast.Weekday, ast.AddDate, ast.Diff} {
		wrap(builtin.Name, localAsUTC)
	}
}

// inLocalTime reports whether a term has the form [nanoseconds, "Local"].
func inLocalTime(term *ast.Term) bool {
	moment, ok := term.Value.(*ast.Array)
	return ok && moment.Len() > 1 && moment.Elem(1).Equal(ast.StringTerm("Local"))
}

func localAsUTC(stock topdown.BuiltinFunc) topdown.BuiltinFunc {
	return func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
		operands = slices.Clone(operands)
		for i, operand := range operands {
			if inLocalTime(operand) {
				moment := operand.Value.(*ast.Array).Copy()
				moment.Set(1, ast.StringTerm("UTC"))
				operands[i] = ast.NewTerm(moment)
			}
		}
		return stock(call, operands, yield)
	}
}

// abbreviating holds the layouts that OPA knows by name and that have an abbreviated zone.
var abbreviating = map[string]string{"UnixDate": time.UnixDate, "RFC822": time.RFC822, "RFC850": time.RFC850, "RFC1123": time.RFC1123}

func parseInUTC(stock topdown.BuiltinFunc) topdown.BuiltinFunc {
	return func(call topdown.BuiltinContext, operands []*ast.Term, yield func(*ast.Term) error) error {
		named, _ := operands[0].Value.(ast.String)
		value, _ := operands[1].Value.(ast.String)
		layout := cmp.Or(abbreviating[string(named)], string(named))
		if moment, err := time.ParseInLocation(layout, string(value), time.UTC); err == nil && strings.Contains(layout, "MST") {
			operands = []*ast.Term{ast.StringTerm(time.RFC3339Nano), ast.StringTerm(moment.Format(time.RFC3339Nano))}
		}
		return stock(call, operands, yield)
	}
}
