package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Staged returns a commit on top of HEAD that holds the index, or "" if HEAD holds the same. No ref points to it,
// so git prunes it in time, and the same files on the same HEAD give the same id.
func (r *Repo) Staged(ctx context.Context) (string, error) { return r.snapshot(ctx, nil) }

// Worktree is Staged as if every edit were staged, and each untracked file that is not ignored and that counts.
func (r *Repo) Worktree(ctx context.Context, counts func(untracked string) bool) (string, error) {
	return r.snapshot(ctx, counts)
}

func (r *Repo) snapshot(ctx context.Context, counts func(string) bool) (string, error) {
	if r.bare {
		return "", errors.New("this is no work tree; run this in a checkout")
	}
	head, err := r.commit(ctx, "head", "HEAD")
	if err != nil {
		return "", err
	}
	tree, err := r.writeTree(ctx, counts)
	if err != nil {
		return "", fmt.Errorf("reading the uncommitted work: %w", err)
	}
	// During a merge, what the other branch brings is no part of the change.
	merging, err := os.ReadFile(filepath.Join(r.gitDir, "MERGE_HEAD"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	parents := append([]string{head}, strings.Fields(string(merging))...)
	committed, err := r.line(ctx, "rev-parse", head+"^{tree}")
	if err := cmp.Or(err, checkIDs(parents...)); err != nil || len(parents) == 1 && committed == tree {
		return "", err
	}
	return r.commitTree(ctx, "Uncommitted work", tree, parents...)
}

// writeTree works on a copy of the index, so the user's own stays as it is.
func (r *Repo) writeTree(ctx context.Context, counts func(string) bool) (string, error) {
	dir, err := os.MkdirTemp("", "reviewctl-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	// For `git commit -a` and `git commit FILE`, a hook is given the index that will be committed.
	own, index := cmp.Or(os.Getenv("GIT_INDEX_FILE"), filepath.Join(r.gitDir, "index")), filepath.Join(dir, "index")
	if err := copyIndex(own, index); err != nil {
		return "", err
	}
	run := func(input string, args ...string) ([]byte, error) {
		cmd := r.inWorkTree(ctx, args...)
		cmd.Env, cmd.Stdin = append(cmd.Env, "GIT_INDEX_FILE="+index), strings.NewReader(input)
		return collect(cmd)
	}
	if counts != nil {
		if _, err := run("", "add", "--update"); err != nil {
			return "", err
		}
		untracked, err := run("", "ls-files", "-z", "--others", "--exclude-standard")
		if err != nil {
			return "", err
		}
		paths := slices.DeleteFunc(strings.SplitAfter(string(untracked), "\x00"), func(path string) bool {
			return path == "" || !counts(strings.TrimSuffix(path, "\x00"))
		})
		if _, err := run(strings.Join(paths, ""), "update-index", "--add", "-z", "--stdin"); err != nil {
			return "", err
		}
	}
	tree, err := run("", "write-tree")
	return strings.TrimSpace(string(tree)), err
}

// copyIndex keeps the file's time, by which git knows whether an edit could have come too soon to be noticed.
func copyIndex(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	return cmp.Or(err, os.WriteFile(to, data, 0o600), os.Chtimes(to, info.ModTime(), info.ModTime()))
}

// unobtrusive are the settings that keep git from running hooks and from writing more than objects.
var unobtrusive = []string{
	"-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false", "-c", "core.splitIndex=false", "-c", "core.safecrlf=false",
}

// inWorkTree runs git with the user's filters, line endings and ignore files, which say what they would commit.
func (r *Repo) inWorkTree(ctx context.Context, args ...string) *exec.Cmd {
	cmd := command(ctx, r.root, append(cleanEnv(os.Environ()), "GIT_OPTIONAL_LOCKS=0"))
	cmd.Args = slices.Concat(cmd.Args[:1], unobtrusive, args)
	return cmd
}

// Edited lists the files that differ from HEAD, and the untracked ones that are not ignored, from the root.
func (r *Repo) Edited(ctx context.Context) ([]string, error) {
	out, err := collect(r.inWorkTree(ctx, "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=dirty"))
	var paths []string
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if len(entry) > len("XY ") {
			paths = append(paths, entry[len("XY "):])
		}
	}
	return paths, err
}

// Branch is the local branch that a revision names, or "".
func (r *Repo) Branch(ctx context.Context, rev string) (string, error) {
	if strings.HasPrefix(rev, "-") {
		return "", nil
	}
	name, err := r.line(ctx, "rev-parse", "--quiet", "--verify", "--symbolic-full-name", rev)
	if branch, ok := strings.CutPrefix(name, localRefs); ok {
		return branch, err
	}
	if answeredNo(err) {
		return "", nil
	}
	return "", err
}

// CommonDir is the git folder that all of the repository's work trees share.
func (r *Repo) CommonDir(ctx context.Context) (string, error) { return r.path(ctx, "--git-common-dir") }

// HooksDir is where git looks for hooks, which core.hooksPath can change.
func (r *Repo) HooksDir(ctx context.Context) (string, error) {
	return r.path(ctx, "--git-path", "hooks")
}

func (r *Repo) path(ctx context.Context, query ...string) (string, error) {
	out, err := collect(command(ctx, r.root, cleanEnv(os.Environ()), append([]string{"rev-parse"}, query...)...))
	path := filepath.FromSlash(strings.TrimSuffix(string(out), "\n"))
	if !filepath.IsAbs(path) {
		path = filepath.Join(r.root, path)
	}
	return path, err
}
