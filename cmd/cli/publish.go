package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/forge/actions"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

func publishCommand() *cobra.Command {
	var flags forgeFlags
	var ledgerFile string
	cmd := &cobra.Command{
		Use:   "publish REPORT",
		Short: "Publish a saved report on a pull request",
		Long: `Publish a report that 'eval --format json' saved: inline comments, one summary
and a commit status. REPORT may be - for standard input.

The token is in REVIEWCTL_TOKEN, or in the forge's usual variable. In GitHub
Actions, Forgejo Actions and GitLab CI, the job names the forge and the pull
request.

The exit code is 0 once the report is published, whatever its verdict, and 2 if
it is stale or could not be published. If the token may not write, the report is
given as annotations and a step summary, and the exit code is the verdict's.`,
		Example: `  reviewctl publish report.json
  reviewctl publish report.json --forge forgejo --forge-url https://code.example.org --repo acme/app --pr 7 --dry-run`,
		Args: reportArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := savedReport(args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			var rounds *schemas.Ledger
			if cmd.Flags().Changed("ledger") {
				if rounds, err = ledger.Read(ledgerFile); err != nil {
					return err
				}
			}
			return publishSaved(cmd, flags, report, rounds)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&ledgerFile, "ledger", "", "publish the ledger that eval wrote to `FILE` (default: the one that 'eval --pr' left in the report)")
	return cmd
}

func publishSaved(cmd *cobra.Command, flags forgeFlags, report *schemas.Report, rounds *schemas.Ledger) error {
	// A workflow that runs after another has no pull request of its own. The report's head must still match.
	if !cmd.Flags().Changed("pr") && report.Pull != nil && report.Pull.Number > 0 {
		flags.number = strconv.Itoa(report.Pull.Number)
	}
	pull, _, err := flags.open(cmd, true, cmd.OutOrStdout())
	if err != nil {
		return err
	}
	report, err = pull.PublishSaved(cmd.Context(), report, rounds)
	if errors.Is(err, publish.ErrReadOnly) {
		if err := fallBack(cmd, &outputs{}, report, err); err != nil {
			return err
		}
		return exitCode(report.Verdict.ExitCode())
	}
	if err == nil && !flags.dryRun {
		fmt.Fprintf(cmd.ErrOrStderr(), "reviewctl: published %s for %.12s\n", report.Verdict, text.Line(report.Change.Head))
	}
	return err
}

// fallBack gives a report as annotations and a step summary, unless the outputs already do.
func fallBack(cmd *cobra.Command, o *outputs, report *schemas.Report, cause error) error {
	if actions.Detect(os.Getenv).Kind == "gitlab" { // it has neither
		warn(cmd, "the verdict is in the exit code, since "+cause.Error())
		return nil
	}
	warn(cmd, "the verdict is in the annotations, the step summary and the exit code, since "+cause.Error())
	all, err := o.parse()
	if err != nil || slices.Contains(all, output{format: "github"}) {
		return err
	}
	if !slices.ContainsFunc(all, func(out output) bool { return out.format == "github" }) {
		err = appendStepSummary(cmd.ErrOrStderr(), report)
	}
	return errors.Join(err, render.Write(o.aside(cmd), "github", report, render.Options{}))
}
