package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// refuseEmptyFlags keeps an unset variable in a script from falling back to a default that judges something else.
func refuseEmptyFlags(cmd *cobra.Command, _ []string) (err error) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "string" && flag.Value.String() == "" {
			err = fmt.Errorf("--%s is empty; give it a value or leave it out", flag.Name)
		}
	})
	return err
}

// registerOrgPolicy refuses a second --org-policy, which would otherwise replace the first unseen.
func registerOrgPolicy(cmd *cobra.Command, path *string, usage string) {
	cmd.Flags().StringVar(path, "org-policy", "", usage)
	flag := cmd.Flags().Lookup("org-policy")
	flag.Value = onlyOnce{flag.Value}
}

type onlyOnce struct{ pflag.Value }

func (o onlyOnce) Set(value string) error {
	if o.String() != "" {
		return errors.New("only one can apply; put the rules of both in one folder")
	}
	return o.Value.Set(value)
}
