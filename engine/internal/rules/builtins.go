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

// forbiddenCalls words the refusal that the capabilities would report as an undefined function. It also refuses the
// time zone "Local", with which a rule would give other results under stock OPA.
func forbiddenCalls(module *ast.Module) (problems schemas.Problems) {
	var usesTime bool
	var local *ast.Term
	ast.WalkTerms(module, func(term *ast.Term) bool {
		if inLocalTime(term) {
			local = term
		}
		ref, ok := term.Value.(ast.Ref)
		if !ok {
			return false
		}
		instead := "everything that a rule may know is in input"
		if strings.HasPrefix(ref.String(), "time.") {
			usesTime, instead = true, "use input.now"
		}
		if forbidden(ast.BuiltinMap[ref.String()]) {
			problems = append(problems, problemAt(term.Location, fmt.Sprintf(
				"the built-in %s is forbidden, because it reaches the network, the clock, the environment or randomness; %s", ref, instead)))
		}
		return false
	})
	if usesTime && local != nil {
		problems = append(problems, problemAt(local.Location, `the time zone "Local" differs from machine to machine; use "UTC"`))
	}
	return problems
}
