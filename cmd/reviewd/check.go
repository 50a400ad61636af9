package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

func checkCommand(s *settings) *cobra.Command {
	return &cobra.Command{
		Use:     "check",
		Short:   "Try the config, the secrets, the sandbox, the database and the forge, and exit",
		Example: "  reviewd check --config /etc/reviewd/reviewd.yaml",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			in, err := s.open(cmd.Context())
			if err != nil {
				return err
			}
			login, _, err := in.signIn(cmd.Context())
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "ready to review as %s on %s\n", login, in.config.Forge.URL)
			}
			return errors.Join(err, in.close())
		},
	}
}
