package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

const maxPullBytes = 32 << 20

// caseFlags say what is judged: the change, the policy, the pull request and the earlier rounds.
type caseFlags struct {
	options      judge.Options
	ledger, pull string
	round        int
	// ledgerLater leaves the ledger to be read under its lock, when nothing needs it before.
	ledgerLater bool
}

func (f *caseFlags) register(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Base, "base", "", "the `REV` that the change will merge into (default: the CI's target branch, or the default branch)")
	flags.StringVar(&o.Head, "head", "", "the `REV` at the tip of the change (default HEAD)")
	flags.BoolVar(&o.Worktree, "worktree", false, "judge the work tree, with its untracked files, in place of HEAD")
	flags.BoolVar(&o.Staged, "staged", false, "judge what is staged in place of HEAD")
	flags.StringVar(&o.Diff, "diff", "", "judge the patch in `FILE` (- for standard input) in place of commits")
	flags.StringVar(&o.Tree, "tree", "", "the `DIR` that holds the files with the patch applied (default .)")
	flags.BoolVar(&o.NoChange, "no-change", false, "judge the reviews alone; locations are not checked")
	flags.BoolVar(&o.AllowEmpty, "allow-empty", false, "accept a change that touches no file")
	flags.StringVar(&o.Target, "target", "", "the `BRANCH` that the change merges into, if neither --base nor the pull request names it")
	flags.StringVar(&o.Policy, "policy", "", "use the policy in `DIR` in place of the base's .reviewctl")
	registerOrgPolicy(cmd, &o.OrgPolicy, "also apply an organisation's policy `DIR`, OPA bundle or GIT-URL@REF")
	flags.DurationVar(&o.Timeout, "policy-timeout", judge.DefaultTimeout, "stop a policy that runs longer than this")
	flags.StringVar(&o.Now, "now", "", "the `DATE` that the policy sees, as YYYY-MM-DD (default: today in UTC)")
	flags.StringVar(&f.ledger, "ledger", "", "remember rounds and decisions in `FILE`")
	flags.IntVar(&f.round, "round", 0, "the round's number `N` (default: a new head starts a new round)")
	flags.StringVar(&f.pull, "pull", "", "read the pull request's labels, approvals and threads from `FILE`")
}

// evidence checks the flags, and reads the pull request and the ledger.
func (f *caseFlags) evidence(cmd *cobra.Command) (judge.Evidence, error) {
	evidence := judge.Evidence{Round: f.round}
	err := refuseEmptyFlags(cmd, nil)
	if cmd.Flags().Changed("round") && f.round < 1 {
		err = fmt.Errorf("--round %d: rounds count from 1", f.round)
	}
	if err == nil && f.pull != "" {
		evidence.Pull, err = readPull(f.pull)
	}
	if err == nil && f.ledger != "" && !f.ledgerLater {
		if evidence.Ledger, err = ledger.Read(f.ledger); errors.Is(err, fs.ErrNotExist) {
			evidence.Ledger, err = schemas.NewLedger(), nil
		}
	}
	return evidence, err
}

func (f *caseFlags) open(cmd *cobra.Command) (*judge.Session, error) {
	options := f.options
	options.Stdin = cmd.InOrStdin()
	options.Warn = func(message string) { warn(cmd, message) }
	return judge.Open(cmd.Context(), options)
}

func warn(cmd *cobra.Command, message string) {
	fmt.Fprintln(cmd.ErrOrStderr(), "reviewctl: warning:", text.Line(message))
}

func readPull(path string) (*schemas.Pull, error) {
	data, err := text.ReadDocument(path, maxPullBytes)
	if err != nil {
		return nil, fmt.Errorf("--pull %s: %w", path, err)
	}
	pull := &schemas.Pull{}
	return pull, schemas.Decode("pull", path, data, pull)
}
