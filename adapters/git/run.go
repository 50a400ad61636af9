package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/patch"
	"github.com/reviewctl/reviewctl/adapters/text"
)

// steering are the variables that point git at other data or change what it prints. The rest stay, because
// safe.directory and a partial clone's credentials may come from them.
var steering = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_NAMESPACE", "GIT_PREFIX",
	"GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_REPLACE_REF_BASE", "GIT_ATTR_SOURCE", "GIT_CONFIG",
	"GIT_DIFF_OPTS", "GIT_EXTERNAL_DIFF", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
	"GIT_REDIRECT_STDOUT", "GIT_REDIRECT_STDERR", "GIT_REFERENCE_BACKEND", "GIT_BASENAME_FACTOR",
}

func cleanEnv(env []string) []string {
	env = slices.DeleteFunc(env, func(entry string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(entry), "=")
		return slices.Contains(steering, name) || strings.HasPrefix(name, "GIT_TRACE")
	})
	return append(env, "LC_ALL=C", "GIT_TERMINAL_PROMPT=0", "GIT_LITERAL_PATHSPECS=1", "GIT_NO_REPLACE_OBJECTS=1", "GIT_ATTR_NOSYSTEM=1", "GIT_FLUSH=0")
}

// isolate gives git a work tree without files and an empty index, so that it finds no .gitattributes and no
// .gitmodules.
func isolate(env []string, gitDir string) []string {
	none := filepath.Join(gitDir, "reviewctl-none")
	return append(env, "GIT_DIR="+gitDir, "GIT_WORK_TREE="+gitDir, "GIT_INDEX_FILE="+none, "GIT_GRAFT_FILE="+none)
}

// pinned are the settings that plumbing commands heed and that have no flag.
var pinned = []string{
	"-c", "core.useReplaceRefs=false", "-c", "core.attributesFile=" + os.DevNull, "-c", "attr.tree=",
	"-c", "core.bigFileThreshold=512m", "-c", "core.quotePath=true", "-c", "core.fsmonitor=false",
	"-c", "diff.suppressBlankEmpty=false", "-c", "diff.default.binary=auto", "-c", "core.ignoreCase=false",
	"-c", "merge.default=text", "-c", "merge.renames=true", "-c", "merge.renameLimit=7000", "-c", "merge.renormalize=false",
	"-c", "merge.directoryRenames=conflict", "-c", "i18n.commitEncoding=UTF-8",
}

func command(ctx context.Context, dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", slices.Concat(pinned, args)...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = dir, env, time.Second
	return cmd
}

func (r *Repo) command(ctx context.Context, args ...string) *exec.Cmd {
	return command(ctx, r.gitDir, r.env, args...)
}

func (r *Repo) output(ctx context.Context, args ...string) ([]byte, error) {
	return collect(r.command(ctx, args...))
}

// line is output for a command that answers with one line.
func (r *Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.output(ctx, args...)
	return strings.TrimSpace(string(out)), err
}

func collect(cmd *exec.Cmd) (out []byte, err error) {
	err = stream(cmd, func(stdout io.Reader) (err error) {
		if out, err = text.ReadAll(stdout, patch.MaxBytes); err != nil {
			return fmt.Errorf("the output is %w", err)
		}
		return nil
	})
	return out, err
}

// stream runs cmd, and has read consume all of its output.
func stream(cmd *exec.Cmd, read func(io.Reader) error) error {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errors.New("git is not on the PATH; install it, or give a patch with --diff")
	}
	if err != nil {
		return fmt.Errorf("starting git: %w", err)
	}
	readErr := read(stdout)
	if readErr != nil {
		_ = cmd.Process.Kill() // It may have ended already.
	}
	if err = cmp.Or(readErr, cmd.Wait()); err == nil {
		return nil
	}
	args := cmd.Args[1:]
	for args[0] == "-c" {
		args = args[2:]
	}
	if said := strings.TrimPrefix(text.Line(stderr.String()), "fatal: "); said != "" && cmd.ProcessState.ExitCode() > 0 {
		return fmt.Errorf("git %s: %s", args[0], text.Clip(said, 1000))
	}
	return fmt.Errorf("git %s: %w", args[0], err)
}

// answeredNo reports whether git exited with 1 and no message, which is how its queries say "none".
func answeredNo(err error) bool {
	exit, ok := errors.AsType[*exec.ExitError](err)
	return ok && exit.ExitCode() == 1
}

// checkIDs keeps anything but an object id out of git's arguments.
func checkIDs(ids ...string) error {
	for _, id := range ids {
		if !isID(id) {
			return fmt.Errorf("%q is not a full commit id", id)
		}
	}
	return nil
}

func isID(s string) bool {
	return (len(s) == 40 || len(s) == 64) && strings.Trim(s, "0123456789abcdefABCDEF") == ""
}
