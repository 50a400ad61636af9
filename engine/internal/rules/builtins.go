package rules

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
)

// impure names the built-ins that OPA calls deterministic although they read the clock.
var impure = []string{
	"crypto.x509.parse_and_verify_certificates",
	"crypto.x509.parse_and_verify_certificates_with_options",
}

func forbidden(builtin *ast.Builtin) bool {
	return builtin != nil && (builtin.Nondeterministic || slices.Contains(impure, builtin.Name))
}

var capabilities = sync.OnceValue(func() *ast.Capabilities {
	allowed := ast.CapabilitiesForThisVersion()
	allowed.Builtins = slices.DeleteFunc(allowed.Builtins, forbidden)
	allowed.AllowNet = []string{}
	return allowed
})

// forbiddenCalls words the refusal that the capabilities would report as an undefined function.
func forbiddenCalls(module *ast.Module) schemas.Problems {
	var problems schemas.Problems
	ast.WalkTerms(module, func(term *ast.Term) bool {
		ref, ok := term.Value.(ast.Ref)
		if !ok || !forbidden(ast.BuiltinMap[ref.String()]) {
			return false
		}
		instead := "everything that a rule may know is in input"
		if strings.HasPrefix(ref.String(), "time.") {
			instead = "use input.now"
		}
		problems = append(problems, problemAt(term.Location, fmt.Sprintf(
			"the built-in %s is forbidden, because it reaches the network, the clock, the environment or randomness; %s", ref, instead)))
		return false
	})
	return append(problems, localTimeZone(module)...)
}

func localTimeZone(module *ast.Module) schemas.Problems {
	var usesTime bool
	var local *ast.Term
	ast.WalkTerms(module, func(term *ast.Term) bool {
		switch value := term.Value.(type) {
		case ast.Ref:
			usesTime = usesTime || strings.HasPrefix(value.String(), "time.")
		case *ast.Array:
			if value.Len() > 1 && value.Elem(1).Value.Compare(ast.String("Local")) == 0 {
				local = term
			}
		}
		return false
	})
	if usesTime && local != nil {
		return schemas.Problems{problemAt(local.Location, `the time zone "Local" differs from machine to machine; use "UTC"`)}
	}
	return nil
}
