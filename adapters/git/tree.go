package git

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxFileBytes   = 8 << 20
	maxReadBytes   = 256 << 20
	maxFolderBytes = 64 << 20
	maxFolderFiles = 10_000

	symlinkMode   = "120000"
	submoduleMode = "160000"
)

type entry struct{ path, mode, id string }

func (e entry) regular() bool { return e.mode != symlinkMode && e.mode != submoduleMode }

// Tree returns the files of a commit. It starts to list them at once, beside the caller's other work.
func (r *Repo) Tree(ctx context.Context, commit string) schemas.Tree {
	t := &tree{
		entries: sync.OnceValues(func() ([]entry, error) { return r.list(ctx, commit) }),
		blobs:   func(ids []string, visit func(int, []byte) error) error { return r.blobs(ctx, ids, visit) },
	}
	r.background.Go(func() { _, _ = t.entries() }) // Paths and Read return the error.
	return t
}

type tree struct {
	entries func() ([]entry, error)
	blobs   func(ids []string, visit func(int, []byte) error) error
}

func (t *tree) Paths() ([]string, error) {
	entries, err := t.entries()
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = e.path
	}
	return paths, err
}

func (t *tree) Read(paths []string) (map[string][]byte, error) {
	entries, err := t.entries()
	if err != nil {
		return nil, err
	}
	var names, ids []string
	for _, name := range paths {
		i, found := slices.BinarySearchFunc(entries, name, func(e entry, name string) int { return strings.Compare(e.path, name) })
		if found && entries[i].regular() {
			names, ids = append(names, name), append(ids, entries[i].id)
		}
	}
	files, total := make(map[string][]byte, len(ids)), 0
	return files, t.blobs(ids, func(i int, data []byte) error {
		if len(data) > maxFileBytes {
			return nil
		}
		if total += len(data); total > maxReadBytes {
			return fmt.Errorf("the cited files are larger than the limit of %d MiB in all", maxReadBytes>>20)
		}
		files[names[i]] = data
		return nil
	})
}

// Folder returns every file below dir in a commit, keyed by its path from dir. It is empty if there is no such
// folder. Whatever it cannot read is an error, since a policy with a file left out is another policy.
func (r *Repo) Folder(ctx context.Context, commit, dir string) (map[string][]byte, error) {
	dir = path.Clean(dir)
	entries, err := r.list(ctx, commit, dir)
	if err != nil {
		return nil, err
	}
	if len(entries) > maxFolderFiles {
		return nil, fmt.Errorf("%s has more than the limit of %d files", dir, maxFolderFiles)
	}
	ids := make([]string, len(entries))
	for i, e := range entries {
		switch {
		case e.mode == symlinkMode:
			return nil, fmt.Errorf("%q in commit %.12s is a symlink; commit the file itself", e.path, commit)
		case e.mode == submoduleMode:
			return nil, fmt.Errorf("%q in commit %.12s is a submodule; commit its files instead", e.path, commit)
		case e.path == dir:
			return nil, fmt.Errorf("%q in commit %.12s is a file, not a folder", e.path, commit)
		}
		ids[i] = e.id
	}
	files, total := make(map[string][]byte, len(ids)), 0
	return files, r.blobs(ctx, ids, func(i int, data []byte) error {
		if len(data) > maxFileBytes {
			return fmt.Errorf("%q is larger than the limit of %d MiB", entries[i].path, maxFileBytes>>20)
		}
		if total += len(data); total > maxFolderBytes {
			return fmt.Errorf("%s is larger than the limit of %d MiB", dir, maxFolderBytes>>20)
		}
		files[strings.TrimPrefix(entries[i].path, dir+"/")] = data
		return nil
	})
}

// list returns the entries of a commit, or those at and below the given paths, sorted by path.
func (r *Repo) list(ctx context.Context, commit string, paths ...string) ([]entry, error) {
	if err := checkIDs(commit); err != nil {
		return nil, err
	}
	out, err := r.output(ctx, append([]string{"ls-tree", "-r", "-z", "--full-tree", commit, "--"}, paths...)...)
	if err != nil {
		return nil, err
	}
	var entries []entry
	for line := range strings.SplitSeq(string(out), "\x00") {
		if about, name, ok := strings.Cut(line, "\t"); ok {
			mode, _, _ := strings.Cut(about, " ")
			entries = append(entries, entry{path: name, mode: mode, id: about[strings.LastIndexByte(about, ' ')+1:]})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return entries, nil
}

// blobs reads objects with one process, and visits each in order. One that is too large is cut off, a little
// past maxFileBytes.
func (r *Repo) blobs(ctx context.Context, ids []string, visit func(i int, data []byte) error) error {
	if len(ids) == 0 {
		return nil
	}
	cmd := r.command(ctx, "cat-file", "--batch=%(objectsize)", "--buffer")
	cmd.Stdin = strings.NewReader(strings.Join(ids, "\n") + "\n")
	return stream(cmd, func(stdout io.Reader) error {
		reader := bufio.NewReaderSize(stdout, 64<<10)
		for i, id := range ids {
			data, err := readBlob(reader)
			if err != nil {
				return fmt.Errorf("reading object %s: %w", id, err)
			}
			if err := visit(i, data); err != nil {
				return err
			}
		}
		return nil
	})
}

func readBlob(reader *bufio.Reader) ([]byte, error) {
	header, err := reader.ReadString('\n')
	if err != nil {
		return nil, err
	}
	size, err := strconv.ParseInt(strings.TrimSpace(header), 10, 64)
	if err != nil || size < 0 {
		return nil, fmt.Errorf("git says %q; check the repository with `git fsck`", strings.TrimSpace(header))
	}
	data := make([]byte, min(size, maxFileBytes+2)) // An even length keeps UTF-16 whole.
	if _, err := io.ReadFull(reader, data); err != nil {
		return nil, err
	}
	_, err = io.CopyN(io.Discard, reader, size-int64(len(data))+1)
	return data, err
}
