package authoring

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/loader"
	"github.com/open-policy-agent/opa/v1/tester"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/engine"
)

// TestOptions say which tests to run and how much to print.
type TestOptions struct {
	// Run is a regular expression for the tests' names.
	Run     string
	Verbose bool
}

// TestSummary is the outcome of a policy's tests. Coverage is the percentage of the rules' lines that they ran.
type TestSummary struct {
	Passed, Failed, Skipped int
	Coverage                float64
}

// Test runs a policy's tests as `opa test` does, and prints the failures and the coverage.
func Test(ctx context.Context, out io.Writer, source engine.PolicySource, options TestOptions) (TestSummary, error) {
	var summary TestSummary
	folder := fstest.MapFS{}
	for name, content := range source.Files {
		folder[name] = &fstest.MapFile{Data: content}
	}
	loaded, err := loader.NewFileLoader().WithFS(folder).All([]string{"."})
	if err != nil {
		return summary, err
	}
	store, err := loaded.Store()
	if err != nil {
		return summary, err
	}
	offline := ast.CapabilitiesForThisVersion()
	offline.AllowNet = []string{}
	coverage, modules := cover.New(), loaded.ParsedModules()
	results, err := tester.NewRunner().
		SetCompiler(ast.NewCompiler().WithCapabilities(offline).WithEnablePrintStatements(true)).
		SetStore(store).SetModules(modules).SetCoverageQueryTracer(coverage).
		CapturePrintOutput(true).RaiseBuiltinErrors(true).Filter(options.Run).
		RunTests(ctx, nil)
	if err != nil {
		return summary, err
	}

	var lines []string
	for result := range results {
		if line := summary.add(result, source.Dir); !result.Pass() || options.Verbose {
			lines = append(lines, line)
		}
	}
	slices.Sort(lines)
	maps.DeleteFunc(modules, func(name string, _ *ast.Module) bool { return strings.HasSuffix(name, "_test.rego") })
	lines = append(lines, summary.cover(coverage.Report(modules), modules, source.Dir)...)
	for _, line := range lines {
		fmt.Fprintln(out, text.Printable(line))
	}
	return summary, ctx.Err()
}

func (s *TestSummary) add(result *tester.Result, dir string) string {
	outcome := "FAIL"
	switch {
	case result.Skip:
		outcome, s.Skipped = "SKIP", s.Skipped+1
	case result.Pass():
		outcome, s.Passed = "PASS", s.Passed+1
	default:
		s.Failed++
	}
	line := fmt.Sprintf("%s  %s:%d  %s", outcome, path.Join(dir, result.Location.File), result.Location.Row, result.Name)
	if result.Error != nil {
		line += "\n      " + result.Error.Error()
	}
	for printed := range strings.Lines(string(result.Output)) {
		line += "\n      " + strings.TrimSuffix(printed, "\n")
	}
	return line
}

func (s *TestSummary) cover(report cover.Report, modules map[string]*ast.Module, dir string) []string {
	var lines []string
	covered, all := 0, 0
	for _, name := range slices.Sorted(maps.Keys(modules)) {
		file := report.Files[name]
		if file == nil {
			continue
		}
		covered, all = covered+file.CoveredLines, all+file.CoveredLines+file.NotCoveredLines
		line := fmt.Sprintf("%5.1f%%  %s", file.Coverage, path.Join(dir, name))
		var missed []string
		for _, span := range file.NotCovered {
			missed = append(missed, fmt.Sprint(span.Start.Row))
		}
		if len(missed) > 0 {
			line += "  not covered: line " + strings.Join(slices.Compact(missed), ", ")
		}
		lines = append(lines, line)
	}
	if s.Coverage = 100; all > 0 {
		s.Coverage = 100 * float64(covered) / float64(all)
	}
	return lines
}
