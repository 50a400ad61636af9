package cli

import (
	"github.com/spf13/cobra"
)

func statsCommand() *cobra.Command {
	var ledgers ledgerFlags
	var format textOrJSON
	cmd := &cobra.Command{
		Use:   "stats LEDGER...",
		Short: "Compare reviewers, and find what recurs, across pull requests",
		Long: `Show what became of each reviewer's findings and what they cost, suggest trust settings,
and list the findings that recur. Each ledger is one pull request.`,
		Example: `  reviewctl stats ledgers/*.json
  reviewctl stats pr-41.json pr-42.json --format json
  reviewctl stats --last 100 --forge github --repo acme/shop --bot-login 'github-actions[bot]'`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			tally, err := ledgers.read(cmd, paths)
			if err != nil {
				return err
			}
			return format.write(cmd.OutOrStdout(), tally.Stats())
		},
	}
	ledgers.register(cmd)
	format.register(cmd)
	return cmd
}
