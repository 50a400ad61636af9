package git

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
)

// fixedIdentity gives a commit of ours the same id on every machine.
var fixedIdentity = []string{
	"GIT_AUTHOR_NAME=reviewctl", "GIT_AUTHOR_EMAIL=reviewctl@invalid", "GIT_AUTHOR_DATE=@0 +0000",
	"GIT_COMMITTER_NAME=reviewctl", "GIT_COMMITTER_EMAIL=reviewctl@invalid", "GIT_COMMITTER_DATE=@0 +0000",
}

// trialMerge returns a commit that merges the head into the base. No ref points to it, so git prunes it in time.
func (r *Repo) trialMerge(ctx context.Context, revs Revisions) (string, error) {
	out, err := r.output(ctx, "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", revs.Base, revs.Head)
	fields := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00")
	switch {
	case answeredNo(err):
		return "", fmt.Errorf("merging them conflicts (%s)", text.Clip(text.Line(strings.Join(fields[1:], ", ")), 200))
	case err != nil:
		return "", fmt.Errorf("a trial merge, which needs git 2.38 and a writable repository, failed (%w)", err)
	}
	return r.commitTree(ctx, "Trial merge", fields[0], revs.Base, revs.Head)
}

func (r *Repo) commitTree(ctx context.Context, message, tree string, parents ...string) (string, error) {
	args := []string{"commit-tree", "--no-gpg-sign", "-m", message, tree}
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	cmd := r.command(ctx, args...)
	cmd.Env = slices.Concat(cmd.Env, fixedIdentity)
	out, err := collect(cmd)
	return strings.TrimSpace(string(out)), err
}
