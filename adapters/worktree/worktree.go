// Package worktree gives a folder on disk as the tree that a patch leaves.
package worktree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxFileBytes = 8 << 20
	maxReadBytes = 256 << 20
	maxFiles     = 1_000_000
)

// Open returns the files below dir. Nothing outside dir is ever read, whatever symlinks it holds.
func Open(dir string) (schemas.Tree, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	t := &tree{dir: dir, read: map[string][]byte{}}
	t.paths = sync.OnceValues(t.list)
	return t, root.Close()
}

type tree struct {
	dir   string
	paths func() ([]string, error)

	mu    sync.Mutex
	read  map[string][]byte // Kept, so that answers do not vary. Nil stands for a file that was left out.
	total int
}

func (t *tree) Paths() ([]string, error) {
	paths, err := t.paths()
	return slices.Clone(paths), err
}

func (t *tree) list() ([]string, error) {
	// Git lists nothing in a folder that it ignores.
	paths, err := git.WorkFiles(context.Background(), t.dir)
	if err != nil || len(paths) == 0 {
		paths, err = t.walk()
	}
	slices.Sort(paths)
	return slices.Compact(paths), err
}

func (t *tree) walk() ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(t.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case name == ".":
			return err
		case entry.Name() == ".git" && entry.IsDir():
			return fs.SkipDir
		case len(paths) == maxFiles:
			return fmt.Errorf("%s has more than the limit of %d files; name the project's folder with --tree", t.dir, maxFiles)
		case err != nil || !entry.IsDir() && entry.Name() != ".git":
			// A folder that cannot be listed is one entry, like a submodule, so nothing in it counts as missing.
			paths = append(paths, name)
		}
		return nil
	})
	return paths, err
}

func (t *tree) Read(paths []string) (map[string][]byte, error) {
	root, err := os.OpenRoot(t.dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	t.mu.Lock()
	defer t.mu.Unlock()
	files := make(map[string][]byte, len(paths))
	for _, name := range paths {
		data, known := t.read[name]
		if !known {
			if data, err = readFile(root, name); err != nil {
				data = nil
			}
			if t.total += len(data); t.total > maxReadBytes {
				return nil, fmt.Errorf("the cited files are larger than the limit of %d MiB in all", maxReadBytes>>20)
			}
			t.read[name] = data
		}
		if data != nil {
			files[name] = data
		}
	}
	return files, nil
}

var errNotPlain = errors.New("not a plain file of the tree")

// readFile follows no symlink, not even one that stays inside: it could lead to .git or to an ignored secret.
func readFile(root *os.Root, name string) ([]byte, error) {
	if _, err := filepath.Localize(name); err != nil {
		return nil, err
	}
	end := -1
	for part := range strings.SplitSeq(name, "/") {
		end += len(part) + 1
		info, err := root.Lstat(name[:end])
		if err != nil {
			return nil, err
		}
		plain := end < len(name) && info.IsDir() || info.Mode().IsRegular() && info.Size() <= maxFileBytes
		if !plain || strings.EqualFold(part, ".git") {
			return nil, errNotPlain
		}
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return text.ReadAll(file, maxFileBytes)
}
