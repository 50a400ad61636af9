package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/build"
)

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Name this build, and its OPA and CUE",
		Example: "  reviewctl version",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprint(cmd.OutOrStdout(), build.Describe("reviewctl"))
			return err
		},
	}
}
