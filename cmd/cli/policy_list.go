package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
)

func policyListCommand() *cobra.Command {
	var flags policyFlags
	format := choice{value: "text", words: []string{"text", "json", "markdown"}}
	cmd := &cobra.Command{
		Use:   "list [DIR]",
		Short: "Show every rule with its origin, state, description and parameters",
		Example: `  reviewctl policy list
  reviewctl policy list --format markdown > RULES.md`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			policy, err := flags.load(cmd.Context(), args)
			if err != nil {
				return err
			}
			switch format.value {
			case "json":
				encoder := json.NewEncoder(cmd.OutOrStdout())
				encoder.SetIndent("", "  ")
				err = encoder.Encode(policy.Rules())
			case "markdown":
				_, err = fmt.Fprint(cmd.OutOrStdout(), authoring.ListMarkdown(policy.Rules()))
			default:
				_, err = fmt.Fprint(cmd.OutOrStdout(), authoring.ListText(policy.Rules()))
			}
			return err
		},
	}
	flags.register(cmd)
	flags.registerStaged(cmd)
	format.register(cmd, "format", "how to print them")
	return cmd
}
