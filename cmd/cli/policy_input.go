package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
)

func policyInputCommand() *cobra.Command {
	var flags caseFlags
	stage := choice{value: "gate", words: []string{"raise", "calibrate", "gate"}}
	cmd := &cobra.Command{
		Use:   "input [REVIEW...]",
		Short: "Print what the rules of a stage would see for a change",
		Long: `Print what the rules of a stage would see for a change. It takes eval's flags,
uses the work tree's policy, and writes no ledger.`,
		Example: `  reviewctl policy input --stage raise
  reviewctl policy input reviews/ > input.json && opa eval -d .reviewctl -i input.json data.reviewctl.rules`,
		RunE: func(cmd *cobra.Command, args []string) error {
			evidence, err := flags.evidence(cmd)
			if err != nil {
				return err
			}
			gather, err := readReviews(cmd, args, flags.options.Diff)
			if err != nil {
				return err
			}
			if dir, found := policydir.Find(".", engine.PolicyDir); found && flags.options.Policy == "" {
				flags.options.Policy = dir
			}
			session, err := flags.open(cmd)
			if err != nil {
				return err
			}
			defer session.Close()
			if evidence.Reviews, err = gather(cmd.Context(), session, evidence); err != nil {
				return err
			}
			input, err := judge.Guard(cmd.Context(), session.Input(evidence), flags.options,
				func(ctx context.Context, in engine.Input) ([]byte, error) {
					return engine.PolicyInput(ctx, in, stage.value)
				})
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s\n", input)
			}
			return err
		},
	}
	flags.register(cmd)
	stage.register(cmd, "stage", "the stage whose input to print")
	return cmd
}
