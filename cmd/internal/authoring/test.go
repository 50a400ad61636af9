package authoring

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/cover"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
)

// TestOptions say which tests to run and how much to print.
type TestOptions struct {
	// Run is a regular expression for the tests' names.
	Run     string
	Verbose bool
	// Judge names the policy for the scenarios.
	Judge judge.Options
}

// TestSummary is the outcome of a policy's tests. Coverage is the percentage of the rules' lines that Rego tests ran.
type TestSummary struct {
	Passed, Failed, Skipped int
	Coverage                float64
}

const passed, failed, skipped = "PASS", "FAIL", "SKIP"

type testResult struct {
	outcome, title string
	details        []string
}

// Test runs a policy's Rego tests as `opa test` does, and its scenarios. It prints the failures and the coverage.
func Test(ctx context.Context, out io.Writer, source engine.PolicySource, options TestOptions) (summary TestSummary, err error) {
	results, err := testScenarios(ctx, source, options)
	if err != nil {
		return summary, err
	}
	modules, store, err := load(source)
	if err != nil {
		return summary, err
	}
	fields, err := newBlanks(ctx, source)
	if err != nil {
		return summary, err
	}
	ran, err := tester.NewRunner().SetCompiler(newCompiler().WithRewriteTestRules(true)).SetStore(store).SetModules(modules).
		EnableTracing(true).CapturePrintOutput(true).RaiseBuiltinErrors(true).Filter(options.Run).RunTests(ctx, nil)
	if err != nil {
		return summary, err
	}
	coverage := cover.New()
	for result := range ran {
		for _, event := range result.Trace {
			coverage.TraceEvent(*event)
		}
		results = append(results, regoResult(result, fields, source.Dir))
	}

	var lines []string
	counts := map[string]int{}
	for _, result := range results {
		if counts[result.outcome]++; result.outcome != passed || options.Verbose {
			lines = append(lines, strings.Join(append([]string{result.outcome + "  " + result.title}, result.details...), "\n      "))
		}
	}
	slices.Sort(lines)
	summary = TestSummary{Passed: counts[passed], Failed: counts[failed], Skipped: counts[skipped]}
	maps.DeleteFunc(modules, isTest)
	lines = append(lines, summary.cover(coverage.Report(modules), modules, source.Dir)...)
	for _, line := range lines {
		fmt.Fprintln(out, text.Printable(line))
	}
	return summary, ctx.Err()
}

func regoResult(result *tester.Result, fields blanks, dir string) testResult {
	r := testResult{outcome: failed, title: fmt.Sprintf("%s:%d  %s", path.Join(dir, result.Location.File), result.Location.Row, result.Name)}
	for _, field := range unknownFields(result.Trace, fields) {
		r.details = append(r.details, "the mock has "+field+", which the real input lacks; see `reviewctl schema input`")
	}
	switch {
	case result.Skip:
		r.outcome = skipped
	case result.Error != nil:
		r.details = append(r.details, result.Error.Error())
	case len(result.SubResults) > 0 && result.Fail:
		for names, part := range result.SubResults.Iter {
			if part.Fail && len(part.SubResults) == 0 {
				r.details = slices.Concat(r.details, []string{"for " + strings.Join(names, ", ")}, lastFailure(part.Trace, dir))
			}
		}
	case result.Fail:
		r.details = append(r.details, lastFailure(result.Trace, dir)...)
	case r.details == nil:
		r.outcome = passed
	}
	for printed := range strings.Lines(string(result.Output)) {
		r.details = append(r.details, strings.TrimSuffix(printed, "\n"))
	}
	return r
}

// unknownFields checks each input that a test gave to a rule. A rule and its test may share a misspelling.
func unknownFields(trace []*topdown.Event, fields blanks) (unknown []string) {
	seen := map[*ast.Term]bool{nil: true}
	for _, event := range trace {
		if mock := event.Input(); !seen[mock] {
			seen[mock] = true
			value, _ := ast.JSON(mock.Value)
			unknown = append(unknown, fields.unknown("input", value)...)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(unknown)))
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
