package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
)

func policyNewCommand() *cobra.Command {
	var flags policyFlags
	cmd := &cobra.Command{
		Use:     "new GROUP.NAME",
		Short:   "Write a rule and a passing test",
		Example: "  reviewctl policy new repo.no_sleep",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			files, err := authoring.NewRule(args[0])
			if err != nil {
				return err
			}
			dir, _ := flags.locate(nil)
			if err := checkFree(cmd.Context(), &flags, args[0], dir, files); err != nil {
				return err
			}
			for _, file := range files {
				if err := create(cmd, dir, file); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags.register(cmd)
	return cmd
}

// checkFree refuses a rule whose files or id are taken, or whose name Rego does not allow.
func checkFree(ctx context.Context, flags *policyFlags, id, dir string, files []authoring.File) error {
	alone := engine.PolicySource{Dir: filepath.ToSlash(dir), Files: map[string][]byte{}}
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.Name)); err == nil {
			return fmt.Errorf("%s already exists; choose another name", filepath.Join(dir, file.Name))
		}
		alone.Files[file.Name] = file.Content
	}
	if _, policy, err := flags.load(ctx, nil); err == nil {
		if i := slices.IndexFunc(policy.Rules(), func(rule engine.Rule) bool { return rule.ID == id }); i >= 0 {
			return fmt.Errorf("the rule %s already exists, in %s; choose another name", id, policy.Rules()[i].File)
		}
	}
	if _, err := engine.LoadPolicy(alone, nil); err != nil {
		return fmt.Errorf("%s cannot be the id of a rule:\n%w", id, err)
	}
	return nil
}
