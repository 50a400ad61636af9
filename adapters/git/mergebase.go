package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
)

// mergeBases returns at least one.
func (r *Repo) mergeBases(ctx context.Context, revs Revisions, headName string) ([]string, error) {
	out, err := r.output(ctx, "merge-base", "--all", revs.Base, revs.Head)
	if err != nil && !answeredNo(err) {
		return nil, err
	}
	ids := strings.Fields(string(out))
	// An end that is an ancestor of the other is their merge base, however much history is missing.
	if len(ids) == 1 && (ids[0] == revs.Base || ids[0] == revs.Head) {
		return ids, nil
	}
	switch cut, err := r.cutAbove(ctx, revs, ids); {
	case err != nil:
		return nil, err
	case cut:
		return nil, fmt.Errorf("this clone is too shallow to find the merge base of %q and %q; run `git fetch --unshallow origin` (with actions/checkout, set fetch-depth: 0)", revs.BaseName, headName)
	case len(ids) == 0:
		return nil, fmt.Errorf("%q and %q share no history, so there is no merge base; name another base with --base", revs.BaseName, headName)
	}
	return ids, nil
}

// cutAbove reports whether history is cut off between the ends and their apparent merge bases. The missing
// commits could lead to a later one, and the diff would then hold other people's work.
func (r *Repo) cutAbove(ctx context.Context, revs Revisions, mergeBases []string) (bool, error) {
	if !r.isShallow() {
		return false, nil
	}
	list, err := os.ReadFile(r.shallowFile)
	if err != nil {
		return false, err
	}
	roots, err := r.output(ctx, slices.Concat([]string{"rev-list", "--max-parents=0", revs.Base, revs.Head, "--not"}, mergeBases, []string{"--"})...)
	for root := range strings.FieldsSeq(string(roots)) {
		if strings.Contains(string(list), root) {
			return true, err
		}
	}
	return false, err
}

func (r *Repo) isShallow() bool {
	info, err := os.Stat(r.shallowFile)
	return err == nil && info.Size() > 0
}

// fetchCommand is what a user can paste to get a revision, with all the history that a merge base needs.
func (r *Repo) fetchCommand(name string) string {
	command := "git fetch origin"
	if r.isShallow() {
		command = "git fetch --unshallow origin"
	}
	branch := strings.TrimPrefix(strings.TrimPrefix(name, remoteRefs), "origin/")
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"
	switch {
	case branch == "HEAD" || branch == "" || strings.Trim(branch, plain) != "":
		return command
	case isID(branch):
		return command + " " + branch
	case strings.HasPrefix(branch, "refs/"):
		return command + " +" + branch + ":" + branch
	}
	return command + " +" + localRefs + branch + ":" + originRefs + branch
}
