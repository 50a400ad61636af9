package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/format"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

func evalCommand() *cobra.Command {
	var flags evalFlags
	cmd := &cobra.Command{
		Use:   "eval [REVIEW...]",
		Short: "Judge a change by its reviews",
		Long: `Judge a change by its reviews.

A review is a file, a folder of files, or - for standard input. Its format is
detected from its content, or declared as FORMAT:FILE. base:FILE is a tool's
report on the base. A result that is not in it counts anywhere.

Exit codes:
  0  merge: nothing blocks
  1  merge-with-fixes or rework: there are blockers
  2  no verdict: bad flags, diff, config, policy or ledger
  3  incomplete: nothing blocks, but the quorum is not met`,
		Example: `  reviewctl eval reviews/
  reviewctl eval --base main claude.md codex.json lint.sarif --format text --format html=report.html
  reviewctl eval --worktree --remember reviews/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			gather, err := readReviews(cmd, args, flags.options.Diff)
			if err != nil {
				return err
			}
			for _, arg := range args {
				if err := flags.spare(arg); err != nil {
					return err
				}
			}
			flags.ledgerLater = !flags.pr.wanted()
			return flags.run(cmd, gather)
		},
	}
	flags.register(cmd)
	cmd.Flags().BoolVar(&flags.pr.again, "again", false, "judge the pull request's stored reviews again, and publish nothing if the head has none yet")
	return cmd
}

// readReviews starts to read at once, beside git and the policy.
func readReviews(cmd *cobra.Command, args []string, diff string) (gatherer, error) {
	if diff == "-" && slices.ContainsFunc(args, func(arg string) bool { return arg == "-" || strings.HasSuffix(arg, ":-") }) {
		return nil, errors.New("standard input cannot be both the patch and a review; put one of them in a file")
	}
	var reviews []schemas.Review
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		reviews, err = format.Load(args, cmd.InOrStdin())
	}()
	return func(ctx context.Context, _ *judge.Session, _ judge.Evidence) ([]schemas.Review, error) {
		select {
		case <-done:
			return reviews, err
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}, nil
}
