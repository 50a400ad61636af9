package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Fetch gets one revision of another repository, with the user's own credentials, and hands its files to visit.
// The ref is a tag, a branch or a full commit id. Nothing is checked out, and nothing stays on disk.
func Fetch(ctx context.Context, url, ref string, visit func(schemas.Tree) error) (commit string, err error) {
	if strings.ContainsAny(ref, ":*^~ ") || strings.IndexAny(ref, "-+") == 0 {
		return "", fmt.Errorf("%q is not a tag, a branch or a full commit id", ref)
	}
	dir, err := os.MkdirTemp("", "reviewctl-fetch-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	env := cleanEnv(os.Environ())
	if _, err := collect(command(ctx, dir, env, "init", "--quiet", "--bare", "--template=")); err != nil {
		return "", err
	}
	// It runs in the working folder, from which a relative path starts.
	fetch := command(ctx, "", append(env, "GIT_DIR="+dir), "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", url, ref)
	if _, err := collect(fetch); err != nil {
		return "", err
	}
	r := &Repo{gitDir: dir, bare: true, env: isolate(cleanEnv(os.Environ()), dir)}
	defer r.Close()
	if commit, err = r.line(ctx, "rev-parse", "--verify", "FETCH_HEAD^{commit}"); err != nil {
		return "", err
	}
	return commit, visit(r.Tree(ctx, commit))
}
