package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/cmd/internal/record"
	"github.com/reviewctl/reviewctl/engine"
)

func policyNewCommand() *cobra.Command {
	var flags policyFlags
	var from string
	cmd := &cobra.Command{
		Use:   "new GROUP.NAME",
		Short: "Write a rule and a passing test, or a scenario from a recorded case",
		Example: `  reviewctl policy new repo.no_sleep
  reviewctl policy new --from case.json retry`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, _ := flags.locate(nil)
			if from != "" {
				return newScenario(cmd, dir, from, args)
			} else if len(args) == 0 {
				return errors.New("name the rule, such as repo.no_sleep")
			}
			files, err := authoring.NewRule(args[0])
			if err != nil {
				return err
			}
			if err := checkFree(cmd.Context(), &flags, args[0], dir, files); err != nil {
				return err
			}
			if err := create(cmd, dir, files...); err != nil {
				return err
			}
			refreshBuilder(cmd, dir)
			return nil
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&from, "from", "", "write a scenario test from the recorded `CASE`; the argument then names the scenario")
	return cmd
}

func newScenario(cmd *cobra.Command, dir, caseFile string, args []string) error {
	recorded, err := record.Read(caseFile)
	if err != nil {
		return err
	}
	name := append(args, strings.TrimSuffix(filepath.Base(caseFile), filepath.Ext(caseFile)))[0]
	file, err := authoring.NewScenario(name, recorded)
	if err != nil {
		return err
	}
	if _, err := os.Lstat(filepath.Join(dir, file.Name)); err == nil {
		return fmt.Errorf("%s already exists; choose another name", filepath.Join(dir, file.Name))
	}
	if recorded.Ledger != nil && len(recorded.Ledger.Rounds) > 0 {
		warn(cmd, "a scenario has no earlier rounds, so its verdict may differ from the case's")
	}
	return create(cmd, dir, file)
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
	if policy, err := flags.load(ctx, nil); err == nil {
		if i := slices.IndexFunc(policy.Rules(), func(rule engine.Rule) bool { return rule.ID == id }); i >= 0 {
			return fmt.Errorf("the rule %s already exists, in %s; choose another name", id, policy.Rules()[i].File)
		}
	}
	if _, err := engine.LoadPolicy(alone, nil); err != nil {
		return fmt.Errorf("%s cannot be the id of a rule:\n%w", id, err)
	}
	return nil
}
