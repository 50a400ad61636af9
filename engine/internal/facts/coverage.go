package facts

import (
	"maps"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

type testCoverage struct {
	Known bool         `json:"known"`
	Files []testedFile `json:"files"`
}

type testedFile struct {
	Path    string `json:"path"`
	Reached []int  `json:"reached"`
	Missed  []int  `json:"missed"`
}

// newTestCoverage joins the reports. A line is reached if any of them says so.
func newTestCoverage(passes []state.Pass) testCoverage {
	var coverage testCoverage
	reached := map[string]map[int]bool{}
	for _, pass := range passes {
		if pass.Status != schemas.Complete || pass.Reviewer.Kind != schemas.KindTool {
			continue
		}
		coverage.Known = coverage.Known || pass.Purpose == schemas.Measurement || len(pass.TestCoverage) > 0
		for _, file := range pass.TestCoverage {
			if reached[file.Path] == nil {
				reached[file.Path] = map[int]bool{}
			}
			for i, line := range slices.Concat(file.Reached, file.Missed) {
				reached[file.Path][line] = reached[file.Path][line] || i < len(file.Reached)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(reached)) {
		file := testedFile{Path: path}
		for _, line := range slices.Sorted(maps.Keys(reached[path])) {
			if reached[path][line] {
				file.Reached = append(file.Reached, line)
			} else {
				file.Missed = append(file.Missed, line)
			}
		}
		coverage.Files = append(coverage.Files, file)
	}
	return coverage
}
