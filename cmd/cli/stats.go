package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/cmd/internal/rounds"
)

func statsCommand() *cobra.Command {
	var format textOrJSON
	cmd := &cobra.Command{
		Use:   "stats LEDGER...",
		Short: "Compare reviewers, and find what recurs, across pull requests",
		Long: `Show what became of each reviewer's findings and what they cost, suggest trust settings,
and list the findings that recur. Each ledger is one pull request.`,
		Example: `  reviewctl stats ledgers/*.json
  reviewctl stats pr-41.json pr-42.json --format json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("name at least one ledger, as in 'reviewctl stats ledgers/*.json'")
			}
			var tally rounds.Tally
			var counted []os.FileInfo
			for _, path := range slices.Sorted(slices.Values(paths)) {
				info, err := os.Stat(path)
				if err != nil {
					return explainMissingLedger(path, err)
				}
				if slices.ContainsFunc(counted, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
					continue // or each of its findings would seem to recur
				}
				counted = append(counted, info)
				l, err := ledger.Read(path)
				if err != nil {
					return err
				}
				tally.Add(path, l)
			}
			return format.write(cmd.OutOrStdout(), tally.Stats())
		},
	}
	format.register(cmd)
	return cmd
}
