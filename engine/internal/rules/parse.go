package rules

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/engine/internal/parallel"
	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/suggest"
)

// Bundle is the Rego of one origin. Bundles are compiled apart, so that none can add to another's rules.
type Bundle struct {
	// Rules are sorted by id.
	Rules []*Rule

	helpers []*ast.Module
	data    map[string]any
}

var (
	rulesRoot = ast.MustParseRef("data.reviewctl.rules")
	libRoot   = ast.MustParseRef("data.reviewctl.lib")
	idPart    = regexp.MustCompile(`^[a-z_][a-z0-9_]*$`)
)

// IsTest reports whether a Rego file holds tests, which never judge a change.
func IsTest(name string) bool {
	return strings.HasSuffix(strings.ToLower(name), "_test.rego")
}

// Parse reads Rego files, by name, and sorts their packages into rules and helpers.
func Parse(files map[string][]byte, data map[string]any) (*Bundle, error) {
	names := slices.Sorted(maps.Keys(files))
	modules := make([]*ast.Module, len(names))
	faults := make([]error, len(names))
	err := parallel.Each(len(names), func(i int) error {
		modules[i], faults[i] = ast.ParseModuleWithOpts(names[i], string(files[names[i]]), ast.ParserOptions{
			ProcessAnnotation: true,
			RegoVersion:       ast.RegoV1,
			Capabilities:      capabilities(),
		})
		return nil
	})
	if err != nil {
		return nil, err
	}

	bundle := &Bundle{data: data}
	byID := map[string]*Rule{}
	var problems schemas.Problems
	for i, module := range modules {
		switch {
		case faults[i] != nil:
			problems = append(problems, syntaxProblems(names[i], faults[i])...)
		case IsTest(names[i]):
			problems = append(problems, rulesHiddenInTests(module)...)
		case module.Package.Path.HasPrefix(libRoot):
			bundle.helpers = append(bundle.helpers, module)
		default:
			problems = append(problems, addModule(byID, module)...)
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		bundle.Rules = append(bundle.Rules, byID[id])
	}
	return bundle, nil
}

func syntaxProblems(file string, err error) schemas.Problems {
	faults, ok := errors.AsType[ast.Errors](err)
	if fault, single := errors.AsType[*ast.Error](err); !ok && single {
		return schemas.Problems{{File: file, Line: 1, Message: fault.Message}}
	} else if !ok {
		return schemas.Problems{{File: file, Line: 1, Message: err.Error()}}
	}
	var problems schemas.Problems
	for _, fault := range faults {
		problem := problemAt(fault.Location, fault.Message)
		problem.File = file
		problems = append(problems, problem)
	}
	return problems
}

// rulesHiddenInTests catches a rule such as "needs_test", whose file name would switch it off unseen.
func rulesHiddenInTests(module *ast.Module) schemas.Problems {
	for _, rule := range module.Rules {
		if isSet(nameOf(rule)) && definesSet(rule) {
			return schemas.Problems{problemAt(rule.Location, fmt.Sprintf(
				"%s is in a file that ends in _test.rego, so it would never run; rename the file", nameOf(rule)))}
		}
	}
	return nil
}

func addModule(byID map[string]*Rule, module *ast.Module) schemas.Problems {
	id, ok := ruleID(module.Package.Path)
	if !ok {
		return schemas.Problems{wrongPackage(module.Package)}
	}
	rule := byID[id]
	if rule == nil {
		rule = &Rule{
			ID: id, File: module.Package.Location.File, Line: module.Package.Location.Row, Parameters: map[string]Parameter{},
			path: module.Package.Path, defined: map[schemas.Effect]*ast.Location{},
		}
		byID[id] = rule
	}
	rule.modules = append(rule.modules, module)
	problems := rule.readMetadata(module)
	for _, definition := range module.Rules {
		name := nameOf(definition)
		switch {
		case !isSet(name):
		case !definesSet(definition):
			problems = append(problems, problemAt(definition.Location,
				fmt.Sprintf("%s must be a set: write `%s contains {...} if {...}`", name, name)))
		case rule.defined[schemas.Effect(name)] == nil:
			rule.defined[schemas.Effect(name)] = definition.Location
		}
	}
	return problems
}

// definesSet accepts the forms that are a set whatever the input, and so can never be undefined.
func definesSet(rule *ast.Rule) bool {
	if len(rule.Head.Ref()) > 1 || len(rule.Head.Args) > 0 {
		return false
	}
	if rule.Head.RuleKind() == ast.MultiValue {
		return true
	}
	_, comprehension := rule.Head.Value.Value.(*ast.SetComprehension)
	return comprehension && rule.Body.Equal(ast.NewBody(ast.NewExpr(ast.BooleanTerm(true))))
}

func nameOf(rule *ast.Rule) string {
	return rule.Head.Ref()[0].Value.String()
}

func ruleID(path ast.Ref) (string, bool) {
	parts := words(path)
	if !path.HasPrefix(rulesRoot) || len(parts) != 4 || !idPart.MatchString(parts[2]) || !idPart.MatchString(parts[3]) {
		return "", false
	}
	return parts[2] + "." + parts[3], true
}

// words returns the constant keys that follow a reference's head.
func words(ref ast.Ref) []string {
	var parts []string
	for _, term := range ref[1:] {
		word, ok := term.Value.(ast.String)
		if !ok {
			break
		}
		parts = append(parts, string(word))
	}
	return parts
}

func wrongPackage(pkg *ast.Package) schemas.Problem {
	parts := words(pkg.Path)
	group, name := "repo", parts[len(parts)-1]
	if len(parts) == 4 {
		group = parts[2]
	}
	better := strings.ToLower(strings.ReplaceAll("reviewctl.rules."+group+"."+name, "-", "_"))
	if len(parts) > 1 {
		if near, _ := suggest.Nearest(parts[1], []string{"lib", "rules"}); near == "lib" {
			better = strings.Join(append([]string{"reviewctl", "lib"}, parts[2:]...), ".")
		}
	}
	return problemAt(pkg.Location, fmt.Sprintf(
		"package %s would never run: a rule is reviewctl.rules.<group>.<name> in lower case, and helpers live under reviewctl.lib; did you mean %s?",
		strings.Join(parts, "."), better))
}
