package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init",
		Short: "Start a policy in .reviewctl, with the reviewers that it finds",
		Long: `Start a policy in .reviewctl, at the root of the repository: a commented config,
an example rule with its test, and JSON Schemas for editors. The config lists the
linters that the repository has configured, and the agent CLIs on the PATH.
It runs none of them, and overwrites nothing.`,
		Example: "  reviewctl init",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			files, err := authoring.Starter()
			if err != nil {
				return err
			}
			dir, _ := policydir.Find(".", engine.PolicyDir)
			var found []authoring.Found
			if _, err := os.Lstat(filepath.Join(dir, existingConfig(dir))); err != nil {
				if found, err = authoring.Discover(filepath.Dir(dir)); err != nil {
					return err
				}
			}
			for _, file := range append(files, authoring.RegalConfig(dir)) {
				if file.Name == "config.yaml" {
					file.Name, file.Content = existingConfig(dir), authoring.WithReviewers(file.Content, found)
				}
				if err := create(cmd, dir, file); err != nil {
					return err
				}
			}
			refreshBuilder(cmd, dir)
			_, err = fmt.Fprint(cmd.OutOrStdout(), nextSteps(dir, found))
			return err
		},
	}
}

func nextSteps(dir string, found []authoring.Found) string {
	const rules = "'reviewctl policy new repo.NAME' adds a rule, and 'reviewctl policy test' tests it.\n"
	out, command, usable := "\n", "reviewctl review --worktree --policy "+dir, false
	for _, f := range found {
		out, usable = out+"found   "+f.Name+": "+text.Line(f.Note)+"\n", usable || f.Usable
	}
	if slices.ContainsFunc(found, func(f authoring.Found) bool { return f.HasOnlyLogin }) {
		command += " --login"
	}
	if len(found) > 0 {
		out += "\n"
	}
	if !usable {
		return out + "Next: 'reviewctl doctor' shows which reviewers can run.\n" + rules
	}
	return out + "Next, get a verdict on your work:\n\n    " + command + "\n\nOnce the folder is merged, leave out --policy.\n" + rules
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
