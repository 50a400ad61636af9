package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
)

// withHook gives init the flag --hook. Each member of a team runs that, so it adds nothing to a policy that exists.
func withHook(cmd *cobra.Command) *cobra.Command {
	hook := choice{words: []string{"pre-commit", "pre-push"}}
	hook.register(cmd, "hook", "install this git hook, which runs 'reviewctl review'")
	cmd.Example += "\n  reviewctl init --hook pre-push"
	start := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if hook.value == "" {
			return start(cmd, args)
		}
		repo, err := git.Open(cmd.Context(), ".")
		if err != nil {
			return fmt.Errorf("--hook needs a git repository: %w", err)
		}
		defer repo.Close()
		dir, err := repo.HooksDir(cmd.Context())
		if err != nil {
			return err
		}
		if err := installHook(cmd, dir, authoring.Hook(hook.value)); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), "The hook runs the reviewers of the base's "+engine.PolicyDir+". Until that is merged, skip it with --no-verify.")
		if _, found := policydir.Find(".", engine.PolicyDir); found {
			return nil
		}
		return start(cmd, args)
	}
	return cmd
}

func installHook(cmd *cobra.Command, dir string, hook authoring.File) error {
	path := filepath.Join(dir, hook.Name)
	_, absent := os.Lstat(path)
	if err := create(cmd, dir, hook); err != nil {
		return err
	}
	if absent != nil {
		return os.Chmod(path, 0o755)
	}
	if existing, _ := os.ReadFile(path); string(existing) != string(hook.Content) { // What cannot be read is another's.
		warn(cmd, "another "+hook.Name+" hook is in place, so ours is not installed")
		fmt.Fprintf(cmd.OutOrStdout(), "\nTo run reviewctl from it, add what this script does:\n\n%s\n", hook.Content)
	}
	return nil
}
