package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/reviewctl/reviewctl/schemas"
	"github.com/reviewctl/reviewctl/schemas/glob"
)

// checkReads refuses a glob in custom.reads that would leave input.files empty.
func (r *Rule) checkReads(at *ast.Location) schemas.Problems {
	var problems schemas.Problems
	for _, pattern := range slices.Concat(r.Reads, r.ReadsChanged) {
		err := glob.Check(pattern)
		if name, isParameter := strings.CutPrefix(pattern, "$"); isParameter {
			if _, declared := r.Parameters[name]; !declared {
				err = fmt.Errorf("%s names none of custom.parameters", pattern)
			}
		}
		if err != nil {
			problems = append(problems, problemAt(at, "in METADATA, custom.reads: "+err.Error()))
		}
	}
	return problems
}

// undeclaredReads finds a rule that looks into input.files and names no file, so that it could never fire.
func (b *Bundle) undeclaredReads(compiler *ast.Compiler) schemas.Problems {
	var problems schemas.Problems
	for _, rule := range b.Rules {
		if len(rule.Reads)+len(rule.ReadsChanged) > 0 {
			continue
		}
		used := map[*ast.Rule]bool{}
		for _, definition := range compiler.GetRulesWithPrefix(rule.path) {
			markUsed(compiler, definition, used)
		}
		for reader := range used {
			ast.WalkRefs(reader, func(ref ast.Ref) bool {
				if ref.HasPrefix(ast.InputRootRef.Append(ast.StringTerm("files"))) {
					problems = append(problems, problemAt(locate(ref, reader), "input.files is empty for the rule "+rule.ID+
						"; name its files in custom.reads in the package's METADATA, or use input.change.files for the changed lines"))
				}
				return false
			})
		}
	}
	return problems
}
