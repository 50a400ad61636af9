package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
)

func policyTestCommand() *cobra.Command {
	var flags policyFlags
	var options authoring.TestOptions
	var threshold float64
	cmd := &cobra.Command{
		Use:   "test [DIR]",
		Short: "Check the policy and run its tests, with coverage",
		Long: `Check the policy and run its tests, with coverage. Stock 'opa test' runs the same
Rego tests. The scenarios in *.scenario.yaml files go through the whole engine.

It exits 1 when a test fails, when there are rules but no test ran, or when the
coverage is below --threshold.`,
		Example: `  reviewctl policy test
  reviewctl policy test --run auth -v --threshold 100`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !(0 <= threshold && threshold <= 100) { // NaN would let any coverage pass.
				return fmt.Errorf("--threshold %g is not a percentage from 0 to 100", threshold)
			}
			dir, found := flags.locate(args)
			if !found {
				return errNoPolicy
			}
			if !flags.staged {
				refreshBuilder(cmd, dir)
			}
			policy, err := flags.load(cmd.Context(), args)
			if err != nil {
				return err
			}
			options.Judge = judge.Options{Policy: dir, Source: &policy.source, OrgSource: policy.org, Timeout: flags.timeout}
			out := cmd.OutOrStdout()
			summary, err := authoring.Test(cmd.Context(), out, policy.source, options)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "%d passed, %d failed, %d skipped; coverage %.1f%%\n", summary.Passed, summary.Failed, summary.Skipped, summary.Coverage)
			hasRules := slices.ContainsFunc(policy.Rules(), func(rule engine.Rule) bool { return rule.Origin == "repository" })
			switch {
			case summary.Failed > 0:
			case summary.Passed == 0 && hasRules:
				fmt.Fprintln(out, "No test ran. A test is a rule named test_..., in a file that ends in _test.rego, or a scenario.")
			case summary.Coverage < threshold:
				fmt.Fprintf(out, "The coverage is below the threshold of %g%%.\n", threshold)
			default:
				return nil
			}
			return exitCode(1)
		},
	}
	flags.register(cmd)
	flags.registerStaged(cmd)
	cmd.Flags().StringVarP(&options.Run, "run", "r", "", "run only the tests whose names match `REGEXP`")
	cmd.Flags().BoolVarP(&options.Verbose, "verbose", "v", false, "list the tests that pass too")
	cmd.Flags().Float64Var(&threshold, "threshold", 0, "fail below this `PERCENT` of coverage")
	return cmd
}

// refreshBuilder keeps the tests' builder of inputs in step with the rules. A policy that does not load is left alone.
func refreshBuilder(cmd *cobra.Command, dir string) {
	source, err := judge.ReadPolicy(dir)
	if err != nil {
		return
	}
	file, stale := authoring.StaleBuilder(cmd.Context(), source)
	if !stale {
		return
	}
	path := filepath.Join(dir, file.Name)
	if err = os.MkdirAll(filepath.Dir(path), 0o777); err == nil {
		err = os.WriteFile(path, file.Content, 0o666)
	}
	if err != nil {
		warn(cmd, "the tests' builder is out of date: "+err.Error())
		return
	}
	fmt.Fprintln(cmd.OutOrStdout(), "written", path)
}
