package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Start a policy in .reviewctl",
		Long: `Start a policy in .reviewctl, at the root of the repository: a commented config,
an example rule with its test, and JSON Schemas for editors. It overwrites nothing.`,
		Example: "  reviewctl init",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			files, err := authoring.Starter()
			if err != nil {
				return err
			}
			dir, _ := policydir.Find(".", engine.PolicyDir)
			for _, file := range append(files, authoring.RegalConfig(dir)) {
				if file.Name == "config.yaml" {
					file.Name = existingConfig(dir)
				}
				if err := create(cmd, dir, file); err != nil {
					return err
				}
			}
			refreshBuilder(cmd, dir)
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "\nNext: 'reviewctl policy new repo.NAME' adds a rule, and 'reviewctl policy test' tests it.")
			return err
		},
	}
}

// existingConfig keeps init from adding a second config beside one with another extension.
func existingConfig(dir string) string {
	for _, name := range []string{"config.yml", "config.json"} {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return name
		}
	}
	return "config.yaml"
}

func create(cmd *cobra.Command, dir string, file authoring.File) error {
	created, err := file.Create(dir)
	if err != nil {
		return err
	}
	verb := "kept   "
	if created {
		verb = "created"
	}
	_, err = fmt.Fprintln(cmd.OutOrStdout(), verb, filepath.Join(dir, file.Name))
	return err
}
