package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
)

func policyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "policy",
		Short: "Write, check and test the policy in the work tree",
		Example: `  reviewctl policy new repo.no_sleep
  reviewctl policy test`,
		// Without these, a misspelt verb would print the help and exit 0.
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(policyNewCommand(), policyListCommand(), policyInputCommand(), policyTraceCommand(), policyCheckCommand(), policyTestCommand())
	cmd.AddCommand(policyAddCommand(), policyUpdateCommand(), policyRemoveCommand())
	return cmd
}

var errNoPolicy = errors.New("there is no " + engine.PolicyDir + " here; start one with 'reviewctl init', or name a folder with --policy")

// policyFlags name the policy that a policy command works on.
type policyFlags struct {
	dir, org string
	timeout  time.Duration
	staged   bool
}

func (f *policyFlags) register(cmd *cobra.Command) {
	cmd.PreRunE = refuseEmptyFlags
	cmd.Flags().StringVar(&f.dir, "policy", "", "the policy's `DIR` (default: the work tree's .reviewctl)")
	registerOrgPolicy(cmd, &f.org, "an organisation's policy `DIR`, OPA bundle or GIT-URL@REF, to load as well")
	cmd.Flags().DurationVar(&f.timeout, "policy-timeout", judge.DefaultTimeout, "stop a policy that takes longer than this to load")
}

// registerStaged is for the commands that only read the policy.
func (f *policyFlags) registerStaged(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.staged, "staged", false, "read the policy as it is staged")
	cmd.Flags().Bool("worktree", false, "read the policy in the work tree, which is the default")
	cmd.MarkFlagsMutuallyExclusive("staged", "worktree")
	cmd.MarkFlagsMutuallyExclusive("staged", "policy")
}

// locate returns the policy's folder, which may also be the one argument, and whether there is one.
func (f *policyFlags) locate(args []string) (string, bool) {
	if named := cmp.Or(append(args, f.dir)...); named != "" {
		return named, true
	}
	return policydir.Find(".", engine.PolicyDir)
}

// read returns an empty source if the work tree has no policy.
func (f *policyFlags) read(ctx context.Context, args []string) (source engine.PolicySource, org *engine.PolicySource, err error) {
	if len(args) > 0 && f.dir != "" {
		return source, nil, errors.New("name the policy's folder once, as the argument or with --policy")
	}
	switch dir, found := f.locate(args); {
	case f.staged && len(args) > 0:
		err = errors.New("--staged reads " + engine.PolicyDir + " from the index; leave out the folder")
	case f.staged:
		source, err = judge.ReadStagedPolicy(ctx)
	case found:
		source, err = judge.ReadPolicy(dir)
	}
	if err != nil {
		return source, nil, err
	}
	org, err = judge.ReadOrgPolicy(ctx, f.org)
	return source, org, err
}

// loadedPolicy is a policy with the files that it was made from.
type loadedPolicy struct {
	*engine.Policy
	source engine.PolicySource
	org    *engine.PolicySource
}

func (f *policyFlags) load(ctx context.Context, args []string) (p loadedPolicy, err error) {
	if p.source, p.org, err = f.read(ctx, args); err != nil {
		return p, err
	}
	if p.Policy, err = judge.LoadPolicy(ctx, p.source, p.org, judge.Options{Timeout: f.timeout}); err != nil {
		return p, fmt.Errorf("the policy does not load:\n%w", err)
	}
	return p, nil
}
