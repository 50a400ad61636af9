package cli

import (
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/schemas"
)

func policyCheckCommand() *cobra.Command {
	var flags policyFlags
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Run the checks that eval runs when it loads the policy",
		Long: `Run the checks that eval runs when it loads the policy. Each fault has its file,
its line and a suggestion. As in eval, a policy that does not load is exit 2.
A pack whose copy was edited is exit 1.`,
		Example: "  reviewctl policy check",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, found := flags.locate(args); !found && flags.org == "" {
				return errNoPolicy
			}
			policy, err := flags.load(cmd.Context(), args)
			if err != nil {
				return err
			}
			for _, warning := range policy.Warnings() {
				warn(cmd, warning.Rule+": "+warning.Reason)
			}
			stale, err := authoring.StaleSchemas(policy.source.Files)
			if err != nil {
				return err
			}
			for _, name := range stale {
				warn(cmd, path.Join(policy.source.Dir, name)+" is not this release's; delete it and run 'reviewctl init'")
			}
			if slices.ContainsFunc(policy.Warnings(), func(n schemas.Notice) bool { return n.Rule == "policy.pack" }) {
				return exitCode(1)
			}
			enabled := 0
			for _, rule := range policy.Rules() {
				if rule.Enabled {
					enabled++
				}
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "The policy loads. %d of its %d rules are enabled.\n", enabled, len(policy.Rules()))
			return err
		},
	}
	flags.register(cmd)
	flags.registerStaged(cmd)
	return cmd
}
