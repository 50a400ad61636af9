package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/rounds"
	"github.com/reviewctl/reviewctl/schemas"
)

func resolveCommand() *cobra.Command {
	var path string
	var decision schemas.Decision
	status := choice{words: []string{"declined", "deferred", "fixed", "open"}}
	cmd := &cobra.Command{
		Use:   "resolve ID|LABEL --as STATUS --reason TEXT [--ledger FILE]",
		Short: "Record a decision about a finding",
		Long: `Record a decision about a finding. The next eval with this ledger applies it.

Name the finding by its id, the first four or more characters of its id, or its label in the latest round.
The latest decision about a finding counts, so --as open takes one back.`,
		Example: `  reviewctl resolve I2 --as declined --reason "the caller holds the lock" --ledger ledger.json
  reviewctl resolve 3a9c1e27 --as open --ledger ledger.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			decision.Status, decision.Reason = schemas.Status(status.value), strings.TrimSpace(decision.Reason)
			if !cmd.Flags().Changed("ledger") {
				path = rememberedLedger(cmd.Context())
			}
			switch {
			case len(args) != 1:
				return fmt.Errorf("expected one finding's id or label, but found %d arguments; quote a reason that has spaces", len(args))
			case path == "":
				return errors.New("name the ledger with --ledger FILE, or start this branch's with 'reviewctl eval --remember'")
			case decision.Status == "":
				return errors.New("give the decision with --as " + status.Type())
			case decision.Reason == "" && (decision.Status == schemas.Declined || decision.Status == schemas.Deferred):
				return fmt.Errorf("say why it is %s with --reason TEXT; later reports show it", decision.Status)
			}
			if !cmd.Flags().Changed("by") {
				decision.By = currentUser(cmd.Context())
			}
			return resolve(cmd, path, args[0], decision)
		},
	}
	status.register(cmd, "as", "the decision")
	cmd.Flags().StringVar(&decision.Reason, "reason", "", "why, as `TEXT`; needed to decline or defer")
	cmd.Flags().StringVar(&decision.By, "by", "", "the `NAME` of who decided (default git's user.name, or else the CI's actor)")
	cmd.Flags().StringVar(&path, "ledger", "", "the ledger `FILE` that eval wrote (default: the one that --remember keeps for this branch)")
	return cmd
}

func resolve(cmd *cobra.Command, path, name string, decision schemas.Decision) error {
	if _, err := os.Stat(path); err != nil {
		return explainMissingLedger(path, err)
	}
	var finding schemas.ReportFinding
	err := ledger.Update(cmd.Context(), path, func(l *schemas.Ledger) (_ *schemas.Ledger, err error) {
		if finding, err = rounds.Find(l, name); err != nil {
			return nil, fmt.Errorf("%w; see 'reviewctl history --ledger %s'", err, path)
		}
		decision.Finding, decision.Round = finding.ID, l.Rounds[len(l.Rounds)-1].Number
		l.Decisions = append(l.Decisions, decision)
		return l, nil
	})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s is %s: %s\n", finding.ID, decision.Status, text.Line(finding.Title))
	return err
}

func explainMissingLedger(path string, err error) error {
	if errors.Is(err, os.ErrNotExist) {
		return fmt.Errorf("there is no ledger %s; 'reviewctl eval --ledger %[1]s' starts one", path)
	}
	return err
}

// currentUser returns "" when nothing says who it is. It needs no repository, nor even git.
func currentUser(ctx context.Context) string {
	name, _ := exec.CommandContext(ctx, "git", "config", "user.name").Output()
	return cmp.Or(strings.TrimSpace(string(name)), os.Getenv("GITHUB_ACTOR"), os.Getenv("GITLAB_USER_LOGIN"))
}
