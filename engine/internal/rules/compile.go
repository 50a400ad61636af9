package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/types"

	"github.com/reviewctl/reviewctl/schemas"
)

// Program is compiled rules, ready to run.
type Program struct {
	compiler *ast.Compiler
	store    storage.Store
}

// CompileTrusted compiles some of the bundle's rules without the static checks of Compile. It is for the built-in
// rules, which a test puts through those checks once, so that no run has to.
func (b *Bundle) CompileTrusted(rules []*Rule) (*Program, error) {
	return b.compile(b.imported(rules), ast.NewCompiler().WithSkipStages(
		ast.StageCheckTypes, ast.StageCheckUnusedImports, ast.StageCheckKeywordOverrides, ast.StageCheckDuplicateImports,
		ast.StageCheckVoidCalls, ast.StageCheckRuleConflicts, ast.StageCheckUndefinedFuncs, ast.StageCheckSafetyRuleHeads,
		ast.StageCheckRecursion, ast.StageCheckUnsafeBuiltins, ast.StageCheckDeprecatedBuiltins, ast.StageBuildRequiredCapabilities,
	))
}

// Compile compiles every rule, and refuses what could otherwise fail in silence.
func (b *Bundle) Compile() (*Program, error) {
	if len(b.Rules)+len(b.helpers) == 0 {
		return &Program{}, nil
	}
	var problems schemas.Problems
	for _, module := range b.modules(b.Rules) {
		problems = append(problems, forbiddenCalls(module)...)
		guardMessages(module)
	}
	if len(problems) > 0 {
		return nil, problems
	}

	schemaSet := ast.NewSchemaSet()
	schemaSet.Put(ast.SchemaRootRef, inputSchema())
	program, err := b.compile(b.modules(b.Rules), ast.NewCompiler().WithSchemas(schemaSet))
	if err != nil {
		return nil, err
	}
	problems = slices.Concat(b.unusedRules(program.compiler), b.unknownData(program.compiler), b.undeclaredReads(program.compiler),
		typos(program.compiler), b.raisedFromFindings(program.compiler))
	if len(problems) > 0 {
		return nil, inOrder(problems)
	}
	return program, nil
}

func (b *Bundle) modules(rules []*Rule) []*ast.Module {
	modules := slices.Clone(b.helpers)
	for _, rule := range rules {
		modules = append(modules, rule.modules...)
	}
	return modules
}

// imported returns the rules' modules, and the helpers that they import, directly or not.
func (b *Bundle) imported(rules []*Rule) []*ast.Module {
	var modules []*ast.Module
	for _, rule := range rules {
		modules = append(modules, rule.modules...)
	}
	for i := 0; i < len(modules); i++ {
		for _, helper := range b.helpers {
			wanted := func(imported *ast.Import) bool { return helper.Package.Path.Equal(imported.Path.Value) }
			if slices.ContainsFunc(modules[i].Imports, wanted) && !slices.Contains(modules, helper) {
				modules = append(modules, helper)
			}
		}
	}
	return modules
}

func (b *Bundle) compile(modules []*ast.Module, compiler *ast.Compiler) (*Program, error) {
	byFile := map[string]*ast.Module{}
	for _, module := range modules {
		byFile[module.Package.Location.File] = module
	}
	// With a limit, which errors come first would depend on the order of a map.
	compiler.WithCapabilities(capabilities()).SetErrorLimit(0).Compile(byFile)
	if compiler.Failed() {
		var problems schemas.Problems
		for _, fault := range compiler.Errors {
			problems = append(problems, problemAt(fault.Location, compileMessage(fault)))
		}
		return nil, inOrder(problems)
	}
	return &Program{compiler: compiler, store: inmem.NewFromObject(b.data)}, nil
}

func compileMessage(fault *ast.Error) string {
	switch detail := fault.Details.(type) {
	case nil:
		return fault.Message
	case *ast.UnificationErrDetail:
		return fmt.Sprintf("this compares %s with %s, which are never equal; 'reviewctl schema input' gives each field's type",
			types.Sprint(detail.Left), types.Sprint(detail.Right))
	case *ast.RefErrInvalidDetail:
		field, named := detail.Ref[detail.Pos].Value.(ast.String)
		if !named || len(detail.OneOf) == 0 {
			break
		}
		var fields []string
		for _, option := range detail.OneOf {
			fields = append(fields, strings.Trim(option.String(), `"`))
		}
		return fault.Message + ": " + noSuchField(string(field), fields)
	}
	return fault.Message + ": " + strings.Join(strings.Fields(strings.Join(fault.Details.Lines(), " ")), " ")
}

func inOrder(problems schemas.Problems) schemas.Problems {
	slices.SortFunc(problems, func(a, b schemas.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(problems)
}
