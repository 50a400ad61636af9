package cli

import (
	"bytes"
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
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
			for _, current := range authoring.EditorSchemas() {
				if content, ok := policy.source.Files[current.Name]; ok && !bytes.Equal(content, current.Content) {
					warn(cmd, path.Join(policy.source.Dir, current.Name)+" is not this release's; delete it and run 'reviewctl init'")
				}
			}
			if slices.ContainsFunc(policy.Warnings(), func(n schemas.Notice) bool { return n.Rule == "policy.pack" }) {
				return exitCode(1)
			}
			enabled := slices.DeleteFunc(policy.Rules(), func(rule engine.Rule) bool { return !rule.Enabled })
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "The policy loads. %d of its %d rules are enabled.\n", len(enabled), len(policy.Rules()))
			return err
		},
	}
	flags.register(cmd)
	flags.registerStaged(cmd)
	return cmd
}
