package cli

import (
	"fmt"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/internal/panel"
)

func doctorCommand() *cobra.Command {
	var choice panelFlags
	var where judge.Options
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say which reviewers, keys and sandbox are usable, and how to mend the rest",
		Long: `Say which reviewers, keys and sandbox are usable, and how to mend the rest.

It calls no model, so it does not know whether a key is valid. It exits with 1 if
a configured or named reviewer, or a required sandbox, is not usable. With no
such reviewer, it tries every adapter.`,
		Example: `  reviewctl doctor
  reviewctl doctor --with claude,codex --login`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			session, err := openAnywhere(cmd, where)
			if err != nil {
				return err
			}
			defer session.Close()
			options, err := choice.options(cmd, session.Config)
			if err != nil {
				return err
			}
			survey := len(options.Reviewers) == 0
			if survey {
				if options.Reviewers = panel.EveryAdapter(); choice.login {
					panel.UseLogins(options.Reviewers)
				}
			} else if err := options.Check(); err != nil {
				return err
			}
			box, reviewers := panel.Diagnose(cmd.Context(), options)
			if err := printDiagnoses(cmd, append(reviewers, box), survey); err != nil {
				return err
			}
			broken := slices.ContainsFunc(reviewers, func(d panel.Diagnosis) bool { return !d.Usable })
			if broken && !survey || !box.Usable && options.Sandbox.Mode == sandbox.Required {
				return exitCode(1)
			}
			return nil
		},
	}
	choice.register(cmd)
	registerConfigFlags(cmd, &where)
	return cmd
}

func registerConfigFlags(cmd *cobra.Command, where *judge.Options) {
	cmd.Flags().StringVar(&where.Base, "base", "", "read the config of this `REV` (default: the CI's target branch, or the default branch)")
	cmd.Flags().StringVar(&where.Policy, "policy", "", "read the config in `DIR` in place of the base's .reviewctl")
}

// openAnywhere loads the config that review would use. Where it can, it also opens the change, so that a command finds
// its script.
func openAnywhere(cmd *cobra.Command, where judge.Options) (*judge.Session, error) {
	where.AllowEmpty, where.NoVerdict, where.Warn = true, true, func(message string) { warn(cmd, message) }
	repo, err := git.Open(cmd.Context(), ".")
	if err == nil {
		defer repo.Close()
	}
	if err == nil || where.Base != "" {
		if session, err := judge.Open(cmd.Context(), where); err == nil || where.Policy == "" {
			return session, err
		}
	}
	where.NoChange, where.Base = true, ""
	return judge.Open(cmd.Context(), where)
}

func printDiagnoses(cmd *cobra.Command, all []panel.Diagnosis, survey bool) error {
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	for _, d := range all {
		state := "usable"
		if !d.Usable {
			state = "not usable"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", text.Line(d.Name), state, text.Line(d.Detail))
	}
	if survey {
		fmt.Fprintln(table, "\nNo reviewers are configured. Name some with 'reviewctl review --with NAME[:MODEL],...'.")
	}
	return table.Flush()
}
