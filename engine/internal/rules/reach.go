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

func allDefinitions(compiler *ast.Compiler) (definitions []*ast.Rule) {
	for _, name := range slices.Sorted(maps.Keys(compiler.Modules)) {
		definitions = append(definitions, compiler.Modules[name].Rules...)
	}
	return definitions
}

// unusedRules finds what no set reaches. Most often it is a set whose name is misspelt.
func (b *Bundle) unusedRules(compiler *ast.Compiler) schemas.Problems {
	definitions := slices.DeleteFunc(allDefinitions(compiler), func(d *ast.Rule) bool { return !d.Module.Package.Path.HasPrefix(rulesRoot) })
	used := map[*ast.Rule]bool{}
	for _, definition := range definitions {
		if isSet(nameOf(definition)) {
			markUsed(compiler, definition, used)
		}
	}

	var problems schemas.Problems
	for _, definition := range definitions {
		if !used[definition] {
			name := nameOf(definition)
			problems = append(problems, problemAt(definition.Location,
				fmt.Sprintf("%s is not a set that reviewctl reads, and no such set uses it; %s", name, setHint(name))))
		}
	}
	for _, rule := range b.Rules {
		if len(rule.defined) == 0 && len(rule.modules[0].Rules) == 0 {
			problems = append(problems, problemAt(rule.modules[0].Package.Location,
				fmt.Sprintf("the rule %s defines none of the sets %s", rule.ID, strings.Join(setNames(), ", "))))
		}
	}
	return problems
}

func markUsed(compiler *ast.Compiler, rule *ast.Rule, used map[*ast.Rule]bool) {
	if rule == nil || used[rule] {
		return
	}
	used[rule] = true
	markUsed(compiler, rule.Else, used)
	for dependency := range compiler.Graph.Dependencies(rule) {
		if next, ok := dependency.(*ast.Rule); ok {
			markUsed(compiler, next, used)
		}
	}
}

func setHint(name string) string {
	switch {
	case name == "deny" || name == "violation" || name == "warn":
		return `did you mean "block" for a reviewer's finding, or "raise" for a new one?`
	case strings.HasPrefix(name, "test_"):
		return "tests belong in a file that ends in _test.rego"
	}
	return suggest.Hint(name, setNames(), "the sets are "+strings.Join(setNames(), ", "))
}

// unknownData finds references to documents that do not exist, which Rego would take as false.
func (b *Bundle) unknownData(compiler *ast.Compiler) schemas.Problems {
	definitions := allDefinitions(compiler)
	var known []string
	for _, rule := range definitions {
		known = append(known, rule.Module.Package.Path.String()+"."+nameOf(rule))
	}
	slices.Sort(known)

	var problems schemas.Problems
	for _, rule := range definitions {
		ast.WalkRefs(rule, func(ref ast.Ref) bool {
			if ref.HasPrefix(ast.DefaultRootRef) && !b.hasData(words(ref)) && len(compiler.GetRulesDynamicWithOpts(ref, ast.RulesOptions{})) == 0 {
				name := ref.GroundPrefix().String()
				problems = append(problems, problemAt(locate(ref, rule), name+" does not exist; "+
					suggest.Hint(name, known, "a rule sees input, and the packages and data.json files of its own folder")))
			}
			return false
		})
	}
	return problems
}

func (b *Bundle) hasData(path []string) bool {
	var node any = b.data
	for _, key := range path {
		object, _ := node.(map[string]any)
		var ok bool
		if node, ok = object[key]; !ok {
			return false
		}
	}
	return true
}

// locate prefers the reference's last part, because a head that an import resolved points at the import.
func locate(ref ast.Ref, rule *ast.Rule) *ast.Location {
	if at := ref[len(ref)-1].Location; at != nil && at.File != "" {
		return at
	}
	return rule.Location
}

// raisedFromFindings finds a raise that reads input.findings, which is still empty in its stage.
func (b *Bundle) raisedFromFindings(compiler *ast.Compiler) (problems schemas.Problems) {
	for _, rule := range b.Rules {
		problems = append(problems, refuseReading(compiler, rule.path.Append(ast.StringTerm("raise")), "findings",
			"raise runs before there are findings, so input.findings is empty; judge findings in at_least, block or incomplete")...)
	}
	return problems
}

// undeclaredReads finds a rule that looks into input.files and names no file, so that it could never fire.
func (b *Bundle) undeclaredReads(compiler *ast.Compiler) (problems schemas.Problems) {
	for _, rule := range b.Rules {
		if !rule.ReadsFiles() {
			problems = append(problems, refuseReading(compiler, rule.path, "files", "input.files is empty for the rule "+rule.ID+
				"; name its files in custom.reads in the package's METADATA, or use input.change.files for the changed lines")...)
		}
	}
	return problems
}

// refuseReading gives the message wherever the definitions below a path, or those that they use, read a field of the input.
func refuseReading(compiler *ast.Compiler, path ast.Ref, field, message string) (problems schemas.Problems) {
	used := map[*ast.Rule]bool{}
	for _, definition := range compiler.GetRulesWithPrefix(path) {
		markUsed(compiler, definition, used)
	}
	for reader := range used {
		ast.WalkRefs(reader, func(ref ast.Ref) bool {
			if ref.HasPrefix(ast.InputRootRef.Append(ast.StringTerm(field))) {
				problems = append(problems, problemAt(locate(ref, reader), message))
			}
			return false
		})
	}
	return problems
}
