package cli

import (
	"errors"
	"io"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/rounds"
)

type calibrateFlags struct {
	ledgers ledgerFlags
	policy  policyFlags
	outputs outputs
	maxLoss float64
}

func calibrateCommand() *cobra.Command {
	var flags calibrateFlags
	cmd := &cobra.Command{
		Use:   "calibrate LEDGER...",
		Short: "Find the examiner's threshold that suits a team, from what it mended and declined",
		Long: `Show, for each preset and threshold and for each reviewer, how many mended findings would have
stopped blocking and how many declined ones would have been spared, and print a config to paste.
Each ledger is one pull request.`,
		Example: `  reviewctl calibrate ledgers/*.json
  reviewctl calibrate ledgers/*.json --format text --format html=calibration.html
  reviewctl calibrate --last 100 --forge github --repo acme/shop --bot-login 'github-actions[bot]'`,
		RunE: flags.run,
	}
	flags.ledgers.register(cmd)
	flags.policy.register(cmd)
	flags.outputs.registerFormats(cmd, []string{"text", "json", "html"})
	cmd.Flags().Float64Var(&flags.maxLoss, "max-loss", 0.05, "the `SHARE` of mended findings that may stop blocking, from 0 to 1")
	return cmd
}

func (f *calibrateFlags) run(cmd *cobra.Command, paths []string) error {
	if !(f.maxLoss >= 0 && f.maxLoss <= 1) {
		return errors.New("--max-loss is a share from 0 to 1, such as 0.05")
	}
	for _, path := range append(paths, "") {
		if err := f.outputs.spare(path); err != nil {
			return err
		}
	}
	source, org, err := f.policy.read(cmd.Context(), nil)
	if err != nil {
		return err
	}
	policy, err := rounds.OpenPolicy(cmd.Context(), source, org, f.policy.timeout)
	if err != nil {
		return err
	}
	tally, err := f.ledgers.read(cmd, paths)
	if err != nil {
		return err
	}
	calibration, err := tally.Calibrate(cmd.Context(), policy, f.maxLoss)
	if err != nil {
		return err
	}
	return f.outputs.writeEach(cmd, func(w io.Writer, format string) error {
		if format == "html" {
			return calibration.WriteHTML(w)
		}
		return (&textOrJSON{choice{value: format}}).write(w, calibration)
	})
}
