package cli

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/cmd/internal/authoring"
	"github.com/reviewctl/reviewctl/engine"
)

func installHook(cmd *cobra.Command, hook authoring.File) error {
	repo, err := git.Open(cmd.Context(), ".")
	if err != nil {
		return fmt.Errorf("--hook needs a git repository: %w", err)
	}
	defer repo.Close()
	dir, err := repo.HooksDir(cmd.Context())
	if err != nil {
		return err
	}
	path := filepath.Join(dir, hook.Name)
	_, absent := os.Lstat(path)
	if err := create(cmd, dir, hook); err != nil {
		return err
	}
	fmt.Fprintln(cmd.OutOrStdout(), "The hook runs the reviewers of the base's "+engine.PolicyDir+". Until that is merged, skip it with --no-verify.")
	if absent != nil {
		return os.Chmod(path, 0o755)
	}
	if existing, _ := os.ReadFile(path); string(existing) != string(hook.Content) { // What cannot be read is another's.
		warn(cmd, "another "+hook.Name+" hook is in place, so ours is not installed")
		fmt.Fprintf(cmd.OutOrStdout(), "\nTo run reviewctl from it, add what this script does:\n\n%s\n", hook.Content)
	}
	return nil
}
