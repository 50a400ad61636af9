package checkout

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// verbatim overrules the change's .gitattributes, so that files are written as they were committed.
const verbatim = "* -text -ident -filter !eol !working-tree-encoding !diff\n"

func (s *Source) checkOut(ctx context.Context, dest, commit string) error {
	if err := s.openStore(ctx); err != nil {
		return err
	}
	// A copy, because a hard link would let one reviewer change what another reads.
	if err := os.CopyFS(filepath.Join(dest, ".git"), os.DirFS(filepath.Join(s.store, ".git"))); err != nil {
		return err
	}
	_, err := git(ctx, dest, "", "checkout", "--quiet", "--force", "--detach", commit)
	return err
}

func (s *Source) openStore(ctx context.Context) error {
	s.fetch.Do(func() { s.fetchErr = s.fillStore(ctx) })
	return s.fetchErr
}

func (s *Source) fillStore(ctx context.Context) (err error) {
	if s.store, err = os.MkdirTemp("", "reviewctl-store-"); err != nil {
		return err
	}
	if err := initialise(ctx, s.store, len(s.change.Head) == 64); err != nil {
		return err
	}
	depth := len(s.change.Commits) + 1
	if s.change.TrialMerge != "" {
		depth++
	}
	if s.change.Uncommitted != "" {
		depth++
	}
	// The change's own commits come last, so that their depth is the one that holds.
	for _, want := range []struct {
		depth int
		refs  []string
	}{
		{1, []string{s.change.Base + ":refs/heads/base", s.change.MergeBase + ":refs/heads/merge-base"}},
		{depth, []string{s.change.Result() + ":refs/heads/change"}},
	} {
		args := []string{"fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--update-shallow",
			"--depth=" + strconv.Itoa(want.depth), "--", s.dir}
		if _, err := git(ctx, s.store, "", append(args, want.refs...)...); err != nil {
			return err
		}
	}
	// These name the user's folder.
	for _, name := range []string{"FETCH_HEAD", "logs"} {
		if err := os.RemoveAll(filepath.Join(s.store, ".git", name)); err != nil {
			return err
		}
	}
	s.base, err = listBase(ctx, s.store, s.change.Base)
	return err
}

func initialise(ctx context.Context, dir string, sha256 bool) error {
	args := []string{"-c", "init.defaultBranch=none", "init", "--quiet", "--template="}
	if sha256 {
		args = append(args, "--object-format=sha256")
	}
	if _, err := git(ctx, dir, "", args...); err != nil {
		return err
	}
	if _, err := git(ctx, dir, "", "config", "core.hooksPath", os.DevNull); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Join(dir, ".git", "info"), 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ".git", "info", "attributes"), []byte(verbatim), 0o600)
}

var settings = []string{
	"core.hooksPath=" + os.DevNull, "core.fsmonitor=false", "core.protectNTFS=true", "core.protectHFS=true",
	"submodule.recurse=false", "protocol.version=2", "protocol.file.allow=always", "fetch.unpackLimit=1",
	"gc.auto=0", "maintenance.auto=false",
}

func git(ctx context.Context, dir, stdin string, args ...string) (string, error) {
	var all []string
	for _, setting := range settings {
		all = append(all, "-c", setting)
	}
	cmd := exec.CommandContext(ctx, "git", append(all, args...)...)
	cmd.Env = environment(args[0] == "fetch")
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = dir, strings.NewReader(stdin), &stderr, time.Second
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git: %w: %s", err, text.Clip(text.Line(stderr.String()), 1000))
	}
	return string(out), nil
}

// forFetch starts the variables that a fetch keeps. Only it reads the user's repository, and may need their
// safe.directory for that, or a partial clone's credentials.
var forFetch = []string{
	"GIT_CONFIG_", "GIT_ALTERNATE_OBJECT_DIRECTORIES=", "GIT_NO_LAZY_FETCH=", "GIT_SSH", "GIT_SSL_", "GIT_ASKPASS=", "GIT_ALLOW_PROTOCOL=",
}

func environment(fetch bool) []string {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		starts := func(prefix string) bool { return strings.HasPrefix(entry, prefix) }
		return starts("GIT_") && !starts("GIT_EXEC_PATH=") && (!fetch || !slices.ContainsFunc(forFetch, starts))
	})
	env = append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1", "GIT_NO_REPLACE_OBJECTS=1")
	if fetch {
		// By default a partial clone serves only the files that it already has. The user's own value comes later, and wins.
		return slices.Insert(env, 0, "GIT_NO_LAZY_FETCH=0")
	}
	return append(env, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
}
