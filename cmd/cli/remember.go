package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/reviewctl/reviewctl/adapters/git"
)

// branchLedger is the file in which --remember keeps the rounds of the branch that a revision names, or "" if it
// names none.
func branchLedger(ctx context.Context, rev string) (string, error) {
	repo, err := git.Open(ctx, ".")
	if err != nil {
		return "", err
	}
	defer repo.Close()
	branch, err := repo.Branch(ctx, cmp.Or(rev, "HEAD"))
	if err != nil || branch == "" {
		return "", err
	}
	dir, err := repo.CommonDir(ctx)
	return filepath.Join(dir, "reviewctl", "ledgers", url.QueryEscape(branch)+".json"), err
}

// rememberedLedger is the current branch's ledger, or "" if there is none.
func rememberedLedger(ctx context.Context) string {
	path, _ := branchLedger(ctx, "") // Outside a repository, the caller asks for a file.
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

// useBranchLedger applies --remember. A pull request has a ledger of its own, whose ids its decisions name.
func (f *evalFlags) useBranchLedger(cmd *cobra.Command) (err error) {
	switch {
	case !f.remember:
		return nil
	case f.ledger != "":
		return errors.New("--remember takes the place of --ledger; give one or the other")
	case f.options.NoChange || f.options.Diff != "":
		return errors.New("--remember keeps the rounds of a branch; with --diff or --no-change, name a file with --ledger")
	case f.pr.wanted():
		return nil
	}
	f.options.BeforePush = true
	if f.ledger, err = branchLedger(cmd.Context(), f.options.Head); err == nil && f.ledger == "" {
		warn(cmd, fmt.Sprintf("%s is no local branch, so --remember recalls and keeps nothing", cmp.Or(f.options.Head, "the detached HEAD")))
	}
	return err
}
