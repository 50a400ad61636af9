// Package checkout makes disposable copies of a change's head, from which nothing that the change configures runs
// by itself.
package checkout

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/reviewctl/reviewctl/schemas"
)

// Source is where checkouts come from. It is safe for concurrent use, and must be closed.
type Source struct {
	dir    string
	change *schemas.Change
	// paths are the files of a patch's tree. A change with commits has none.
	paths []string

	fetch    sync.Once
	fetchErr error
	// store is a repository with the change's commits and nothing else of the user's.
	store string
	base  baseTree
}

// FromCommits gives checkouts of a change's head, from the repository in dir.
func FromCommits(dir string, change *schemas.Change) *Source {
	return &Source{dir: dir, change: change}
}

// FromFolder gives copies of the files below dir, which is the tree that a patch leaves.
func FromFolder(dir string, paths []string, change *schemas.Change) *Source {
	return &Source{dir: dir, change: change, paths: paths}
}

// Dir is the folder that the source was made from.
func (s *Source) Dir() string { return s.dir }

// Close removes what the checkouts shared.
func (s *Source) Close() error {
	if s.store == "" {
		return nil
	}
	return Remove(s.store)
}

// Create makes a checkout in dest, which must not exist. It returns the trusted files that the change edits, and
// that the checkout therefore does not show as the head has them.
func (s *Source) Create(ctx context.Context, dest string, trust Trust) (restored []string, err error) {
	root, err := s.fill(ctx, dest, s.change.Result(), trust)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if s.change.Head == "" {
		return s.revert(root, trust)
	}
	return s.restore(ctx, root, trust)
}

// CreateBefore is Create for the code before the change: the merge base, or the tree with the patch undone.
func (s *Source) CreateBefore(ctx context.Context, dest string, trust Trust) (restored []string, err error) {
	root, err := s.fill(ctx, dest, s.change.MergeBase, trust)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if s.change.Head == "" {
		return nil, s.revertAll(root, trust)
	}
	_, err = s.restore(ctx, root, trust)
	return nil, err
}

// fill makes dest, with the files of a commit or of the patch's tree, and opens it.
func (s *Source) fill(ctx context.Context, dest, commit string, trust Trust) (*os.Root, error) {
	if err := os.Mkdir(dest, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dest)
	if err != nil {
		return nil, err
	}
	if s.change.Head == "" {
		err = s.copyFolder(ctx, root)
	} else if err = s.checkOut(ctx, dest, commit); err != nil {
		err = fmt.Errorf("checking out %.12s: %w", commit, err)
	}
	if err == nil {
		err = sanitize(root, trust.WholeTree)
	}
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return root, nil
}

// Remove deletes a folder, even if a program left parts of it read-only.
func Remove(dir string) error {
	if os.RemoveAll(dir) == nil {
		return nil
	}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.IsDir() || entry.Type().IsRegular()) {
			_ = os.Chmod(path, 0o700) // RemoveAll reports what is left
		}
		return nil
	})
	return errors.Join(err, os.RemoveAll(dir))
}
