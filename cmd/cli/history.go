package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/cmd/internal/rounds"
)

func historyCommand() *cobra.Command {
	var path string
	var format textOrJSON
	cmd := &cobra.Command{
		Use:   "history [--ledger FILE]",
		Short: "Show a ledger's findings against its rounds",
		Example: `  reviewctl history --ledger ledger.json
  reviewctl history ledger.json --format json`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			if len(paths) == 0 && !cmd.Flags().Changed("ledger") {
				path = rememberedLedger(cmd.Context())
			}
			if path != "" {
				paths = append(paths, path)
			}
			if len(paths) != 1 {
				return errors.New("name one ledger, with --ledger FILE")
			}
			l, err := ledger.Read(paths[0])
			if err != nil {
				return explainMissingLedger(paths[0], err)
			}
			return format.write(cmd.OutOrStdout(), rounds.HistoryOf(l))
		},
	}
	cmd.Flags().StringVar(&path, "ledger", "", "the ledger `FILE` that eval wrote (default: the one that --remember keeps for this branch)")
	format.register(cmd)
	return cmd
}
