package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/patch"
	"github.com/reviewctl/reviewctl/adapters/policydir"
	"github.com/reviewctl/reviewctl/adapters/worktree"
	"github.com/reviewctl/reviewctl/schemas"
)

func (s *Session) openRepository(ctx context.Context) (err error) {
	if s.Repo, err = git.Open(ctx, s.options.Dir); err != nil {
		return err
	}
	snapshot, err := s.snapshot(ctx)
	if err != nil {
		return err
	}
	revisions, err := s.Repo.Resolve(ctx, s.options.Base, cmp.Or(snapshot, s.options.Head))
	if err != nil {
		return err
	}
	s.Tree = s.Repo.Tree(ctx, cmp.Or(revisions.TrialMerge, revisions.Head))

	s.treeAt = func(id string) schemas.Tree { return s.commitTree(ctx, id) }

	var policyErr error
	var loading sync.WaitGroup
	loading.Go(func() { policyErr = s.loadPolicy(ctx, revisions) })
	loading.Go(func() { s.warnOfEdits(ctx) })
	s.Change, err = s.Repo.Change(ctx, revisions)
	loading.Wait()
	if err == nil && policyErr == nil && s.mayRepairBase() {
		policyErr = s.replaceFaultyPrompts()
	}
	if err == nil && policyErr != nil {
		policyErr = s.standInForBase(ctx, policyErr)
	}
	if err := cmp.Or(err, policyErr); err != nil {
		return err
	}
	s.markUncommitted(snapshot)
	switch o := s.options; {
	case len(s.Change.Files) > 0 || o.AllowEmpty:
		return nil
	case o.uncommitted() != "":
		return fmt.Errorf("the change is empty: --%s finds nothing that %s lacks; name another --base, or pass --allow-empty", o.uncommitted(), revisions.BaseName)
	}
	return fmt.Errorf("the change is empty: %s adds nothing to %s%s", cmp.Or(s.options.Head, "HEAD"), revisions.BaseName,
		s.options.advice("; name another --base, judge uncommitted work with --worktree, or pass --allow-empty"))
}

func (s *Session) openPatch(ctx context.Context) error {
	files, err := s.readPatch()
	if err != nil {
		return fmt.Errorf("--diff %s: %w", s.options.Diff, err)
	}
	if len(files) == 0 && !s.options.AllowEmpty {
		return fmt.Errorf("the change is empty: the patch %s changes no file; pass --allow-empty if that is expected", s.options.Diff)
	}
	s.Change = &schemas.Change{Files: files}
	tree := cmp.Or(s.options.Tree, s.options.Dir)
	// git writes paths from the root, wherever it is run.
	if root, ok := policydir.RepositoryRoot(tree); ok && s.options.Tree == "" && absent(files, tree) != "" && absent(files, root) == "" {
		tree = root
	}
	if s.Tree, err = worktree.Open(tree); err != nil {
		return fmt.Errorf("--tree: %w", err)
	}
	for i, file := range files {
		if info, err := os.Lstat(filepath.Join(tree, file.Path)); err == nil && !info.IsDir() && file.Status != schemas.FileDeleted {
			files[i].Size = info.Size()
		}
	}
	if path := absent(files, tree); path != "" && s.options.Warn != nil {
		s.options.Warn(fmt.Sprintf("%s is not in the tree, so cited code may be misjudged; --tree names the folder with the patch applied", path))
	}
	return s.loadPolicy(ctx, git.Revisions{})
}

func (s *Session) readPatch() ([]schemas.File, error) {
	input := s.options.Stdin
	if s.options.Diff != "-" || input == nil {
		file, err := os.Open(s.options.Diff)
		if err != nil {
			return nil, errors.Unwrap(err) // The caller names the file.
		}
		defer file.Close()
		input = file
	}
	data, err := patch.Read(input)
	if err != nil {
		return nil, err
	}
	return patch.Parse(data)
}

// absent returns a file that the patch leaves behind but the folder lacks, or "".
func absent(files []schemas.File, dir string) string {
	for _, file := range files {
		if _, err := os.Lstat(filepath.Join(dir, file.Path)); err != nil && file.Status != schemas.FileDeleted {
			return file.Path
		}
	}
	return ""
}
