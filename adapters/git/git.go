// Package git reads changes and files from a repository by running git. The results do not depend on the
// user's configuration, environment or attributes, nor on the work tree, unless uncommitted work is asked for.
package git

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Repo is an open repository. Its methods are safe for concurrent use.
type Repo struct {
	root, prefix string
	gitDir       string
	shallowFile  string
	bare         bool
	env          []string
	background   sync.WaitGroup
}

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	env := cleanEnv(os.Environ())
	out, err := collect(command(ctx, dir, env, "rev-parse", "--is-inside-work-tree", "--absolute-git-dir", "--git-path", "shallow", "--show-prefix"))
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, fmt.Errorf("%w; run this in a checkout, give a patch with --diff, or pass --no-change", err)
	}
	if err != nil {
		return nil, err
	}
	fields := strings.Split(string(out), "\n")
	if len(fields) < 4 || len(fields) > 5 {
		return nil, fmt.Errorf("cannot read git's description of the repository in %q", dir)
	}
	r := &Repo{root: dir, bare: fields[0] != "true", gitDir: filepath.FromSlash(fields[1]), shallowFile: fields[2]}
	if !filepath.IsAbs(r.shallowFile) {
		r.shallowFile = filepath.Join(dir, r.shallowFile)
	}
	r.prefix = strings.TrimSuffix(fields[3], "/")
	for range strings.Count(fields[3], "/") {
		r.root = filepath.Dir(r.root)
	}
	if r.bare {
		r.root = r.gitDir
	}
	r.env = isolate(env, r.gitDir)
	return r, nil
}

// Root is the top of the work tree, or the repository itself when there is none.
func (r *Repo) Root() string { return r.root }

// Origin is the URL of the remote "origin", or "" if there is none.
func (r *Repo) Origin(ctx context.Context) string {
	url, _ := r.line(ctx, "config", "--get", "remote.origin.url")
	return url
}

// Prefix is the opened folder relative to the root, with forward slashes: "" or "svc".
func (r *Repo) Prefix() string { return r.prefix }

// Close waits for the processes that Tree started.
func (r *Repo) Close() error {
	r.background.Wait()
	return nil
}
