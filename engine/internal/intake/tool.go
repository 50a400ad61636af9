package intake

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/secrets"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// prepareTool marks a tool's leaks, and keeps of its report only what bears on the change.
func prepareTool(pass *state.Pass, change *schemas.Change, code *ground.Code, configs []schemas.Config) error {
	pass.Findings = secrets.Mark(pass.Findings, pass.Reviewer.Name, configs)
	for _, f := range pass.Findings {
		if f.Secret {
			pass.Leaks = append(pass.Leaks, f.Locations...)
		}
	}
	if change == nil {
		pass.Baseline, pass.TestCoverage = nil, nil
		return nil
	}
	keepAddedLines(pass, change, code)
	return applyScope(pass, code, configs)
}

// maskTools masks results before their words give them ids, so that a result and its copy in a ledger stay one.
func maskTools(passes []state.Pass, code *ground.Code) error {
	var leaks []schemas.Location
	for _, pass := range passes {
		leaks = append(leaks, pass.Leaks...)
	}
	mask, err := secrets.NewMask(leaks, code)
	for i := range passes {
		if passes[i].Reviewer.Kind == schemas.KindTool {
			passes[i].Findings = secrets.Apply(mask, passes[i].Findings)
		}
	}
	return err
}

// keepAddedLines reduces test coverage to the lines that the change adds, under the repository's paths.
func keepAddedLines(pass *state.Pass, change *schemas.Change, code *ground.Code) {
	if len(pass.TestCoverage) == 0 {
		return
	}
	changed := map[string]schemas.File{}
	for _, file := range change.Files {
		changed[file.Path] = file
	}
	cited := lists.Map(pass.TestCoverage, func(file schemas.TestedFile) string { return file.Path })
	meanings := code.Meanings(cited)
	var kept []schemas.TestedFile
	for _, file := range pass.TestCoverage {
		// Of several files that a path fits, one may be untested, so it speaks for none that it does not name outright.
		at := code.Peek(schemas.Location{Path: file.Path})
		diff, isChanged := changed[at.Path]
		if !isChanged || at.Grounding != schemas.Unchecked {
			continue
		}
		added := map[int]bool{}
		for _, line := range diff.Added() {
			added[line.Line] = true
		}
		isAdded := func(line int) bool { return added[line] }
		kept = append(kept, schemas.TestedFile{Path: at.Path, Reached: lists.Filter(file.Reached, isAdded), Missed: lists.Filter(file.Missed, isAdded)})
	}
	if !slices.ContainsFunc(cited, func(name string) bool { return len(meanings[name]) > 0 }) {
		failUnresolved(pass, cited[0])
	}
	pass.TestCoverage = kept
}
