package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

func policyInputCommand() *cobra.Command {
	var flags inspectFlags
	stage := choice{value: "gate", words: []string{"raise", "calibrate", "gate"}}
	cmd := &cobra.Command{
		Use:   "input [REVIEW...]",
		Short: "Print what the rules of a stage would see for a change",
		Long: `Print what the rules of a stage would see for a change. It takes eval's flags,
and writes nothing. It uses the work tree's policy, or with --worktree or
--staged the base's, as eval does.`,
		Example: `  reviewctl policy input --stage raise
  reviewctl policy input --pr 12
  reviewctl policy input reviews/ > input.json && opa eval -d .reviewctl -i input.json data.reviewctl.rules`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.inspect(cmd, args, func(session *judge.Session, evidence judge.Evidence) error {
				input, err := session.PolicyInput(cmd.Context(), evidence, stage.value, "")
				if err == nil {
					_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", input)
				}
				return err
			})
		},
	}
	flags.register(cmd)
	stage.register(cmd, "stage", "the stage whose input to print")
	return cmd
}

// inspectFlags are eval's flags, without those that write.
type inspectFlags struct{ evalFlags }

func (f *inspectFlags) register(cmd *cobra.Command) {
	f.caseFlags.register(cmd)
	f.pr.forgeFlags.register(cmd)
	for _, writing := range []string{"dry-run", "status-name", "status-url"} {
		_ = cmd.Flags().MarkHidden(writing)
	}
}

// inspect gathers what eval would judge, under the work tree's policy.
func (f *inspectFlags) inspect(cmd *cobra.Command, reviews []string, look func(*judge.Session, judge.Evidence) error) error {
	evidence, err := f.evidence(cmd)
	if err != nil {
		return err
	}
	gather, err := readReviews(cmd, reviews, f.options.Diff)
	if err != nil {
		return err
	}
	if dir, found := policydir.Find(".", engine.PolicyDir); found && f.options.Policy == "" && !f.options.Worktree && !f.options.Staged {
		f.options.Policy = dir
	}
	f.options.OwnFiles = reviews
	r := &judgement{evalFlags: &f.evalFlags, cmd: cmd}
	if err := r.connect(); err != nil {
		return err
	}
	defer r.close()
	evidence, _, err = flow.Flow{
		Evidence: evidence, Pull: r.onForge, Prepare: r.prepare,
		Gather: func(ctx context.Context, evidence judge.Evidence) ([]schemas.Review, error) {
			return gather(ctx, r.session, evidence)
		},
	}.Collect(cmd.Context())
	if err != nil {
		return err
	}
	return look(r.session, evidence)
}
