package git

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"
)

// Revisions are the ends of a change. BaseName is the base as people call it; the others are commit ids.
type Revisions struct {
	BaseName, Base, MergeBase, Head string
	// TrialMerge is as in schemas.Change.
	TrialMerge string
}

// targetVariables name the branch that a pull request is to be merged into.
var targetVariables = []string{
	"GITHUB_BASE_REF", "FORGEJO_BASE_REF",
	"CI_MERGE_REQUEST_TARGET_BRANCH_NAME", "CI_EXTERNAL_PULL_REQUEST_TARGET_BRANCH_NAME",
	"CI_DEFAULT_BRANCH", // GitLab's checkouts have no origin/HEAD.
}

const (
	localRefs  = "refs/heads/"
	remoteRefs = "refs/remotes/"
	originRefs = "refs/remotes/origin/"
)

// Resolve finds a base, a head and their merge base. An empty head is HEAD. An empty base is the CI's target
// branch, or else the default branch.
func (r *Repo) Resolve(ctx context.Context, base, head string) (Revisions, error) {
	head = cmp.Or(head, "HEAD")
	for _, rev := range []string{base, head} {
		if strings.HasPrefix(rev, "-") || strings.ContainsFunc(rev, unicode.IsControl) {
			return Revisions{}, fmt.Errorf("%q is not a revision; give a branch, a tag or a commit", rev)
		}
		if strings.Contains(rev, "..") && !strings.ContainsAny(rev, "{:") {
			return Revisions{}, fmt.Errorf("%q is a range; give its two ends as --base and --head", rev)
		}
	}
	headID, err := r.commit(ctx, "head", head)
	if err != nil {
		return Revisions{}, err
	}
	revs := Revisions{BaseName: base, Head: headID}
	if base == "" {
		revs.BaseName, revs.Base, err = r.defaultBase(ctx, headID)
	} else {
		revs.Base, err = r.commit(ctx, "base", base)
	}
	if err != nil {
		return Revisions{}, err
	}
	bases, err := r.mergeBases(ctx, revs, head)
	if err != nil {
		return revs, err
	}
	if revs.MergeBase = bases[0]; len(bases) > 1 {
		// The head could undo all that only one of them has, and the diff from another would not show it.
		revs.MergeBase = revs.Base
		if revs.TrialMerge, err = r.trialMerge(ctx, revs); err != nil {
			return revs, fmt.Errorf("%q and %q have %d merge bases, and %w; merge %[1]q into the change, or rebase it", revs.BaseName, head, len(bases), err)
		}
	}
	return revs, nil
}

// commit resolves a revision. Git lets a tag shadow a branch, and a local branch shadow origin/main, so anyone
// who can push one could choose the policy. Here the order is the reverse.
func (r *Repo) commit(ctx context.Context, role, rev string) (string, error) {
	name, steps := rev, ""
	if i := strings.IndexAny(rev, "~^"); i >= 0 {
		name, steps = rev[:i], rev[i:]
	}
	exact := rev
	if name != "HEAD" && !strings.HasSuffix(name, "_HEAD") && !isID(name) {
		names := []string{remoteRefs + name, localRefs + name, originRefs + name}
		if strings.HasPrefix(name, "refs/") {
			names = []string{name}
		} else if strings.HasPrefix(name, "origin/") {
			names = names[:1]
		}
		found, err := r.firstRef(ctx, names...)
		switch {
		case err != nil:
			return "", err
		case found.id != "" && steps == "" && found.kind == "commit":
			return found.id, nil
		case found.id != "":
			exact = found.id + steps
		case len(names) == 1 && name != "origin/" && !strings.Contains(name, "@{"):
			return "", r.missing(role, rev, name)
		}
	}
	id, err := r.line(ctx, "rev-parse", "--quiet", "--verify", exact+"^{commit}")
	if answeredNo(err) || err == nil && !isID(id) {
		return "", r.missing(role, rev, name)
	}
	return id, err
}

func (r *Repo) defaultBase(ctx context.Context, head string) (name, id string, err error) {
	for _, variable := range targetVariables {
		if branch := os.Getenv(variable); branch != "" {
			return r.targetBase(ctx, variable, strings.TrimPrefix(branch, localRefs))
		}
	}
	found, err := r.firstRef(ctx, originRefs+"HEAD", originRefs+"main", originRefs+"master", localRefs+"main", localRefs+"master")
	// Compared with itself, a branch would hide the commits that are about to be pushed to a remote of another name.
	if branch, isLocal := strings.CutPrefix(found.name, localRefs); isLocal && found.id == head {
		found, err = r.pushed(ctx, branch)
	}
	if err == nil && found.id == "" {
		err = fmt.Errorf("found no default branch (origin/HEAD, main or master); name the base with --base, or fetch it with `%s`", r.fetchCommand("main"))
	}
	return found.shortName(), found.id, err
}

// pushed returns a local branch's upstream, or else any remote's copy of it, or else the branch itself.
func (r *Repo) pushed(ctx context.Context, branch string) (ref, error) {
	const format = "--format=%(if)%(upstream)%(then)%(upstream)%(else)%(refname)%(end)"
	out, err := r.output(ctx, "for-each-ref", format, localRefs+branch, remoteRefs+"*/"+branch)
	if err != nil {
		return ref{}, err
	}
	remote := slices.DeleteFunc(strings.Fields(string(out)), func(name string) bool { return !strings.HasPrefix(name, remoteRefs) })
	return r.firstRef(ctx, append(remote, localRefs+branch)...)
}

// targetBase accepts a local branch only where there is no remote one to be had: in a checkout, a local branch
// of the target's name may be the pull request's own.
func (r *Repo) targetBase(ctx context.Context, variable, branch string) (name, id string, err error) {
	found, err := r.firstRef(ctx, originRefs+branch, localRefs+branch)
	if err != nil {
		return "", "", err
	}
	if found.name == localRefs+branch && !r.bare {
		if _, err := r.output(ctx, "config", "--get", "remote.origin.url"); !answeredNo(err) {
			found = ref{}
		}
	}
	if found.id == "" {
		return "", "", fmt.Errorf("the target branch %q (from %s) is not in this clone; fetch it with `%s`", branch, variable, r.fetchCommand(branch))
	}
	return found.shortName(), found.id, nil
}

type ref struct{ name, id, kind, target string }

func (f ref) shortName() string {
	return strings.TrimPrefix(strings.TrimPrefix(cmp.Or(f.target, f.name), remoteRefs), localRefs)
}

// firstRef returns the first of the full names that exists, or a zero ref.
func (r *Repo) firstRef(ctx context.Context, names ...string) (ref, error) {
	out, err := r.output(ctx, append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(objecttype) %(symref)"}, names...)...)
	if err != nil {
		return ref{}, err
	}
	for _, name := range names {
		for line := range strings.Lines(string(out)) {
			if fields := strings.Split(strings.TrimSuffix(line, "\n"), " "); len(fields) == 4 && fields[0] == name {
				return ref{name: name, id: fields[1], kind: fields[2], target: fields[3]}, nil
			}
		}
	}
	return ref{}, nil
}

func (r *Repo) missing(role, rev, name string) error {
	switch {
	case rev == "HEAD":
		return errors.New("HEAD has no commit yet; commit, or give a patch with --diff")
	case name == "HEAD" && !r.isShallow():
		return fmt.Errorf("the %s %q is not a commit of this repository", role, rev)
	}
	return fmt.Errorf("the %s %q is not a commit of this repository; check the name, or fetch it with `%s`", role, rev, r.fetchCommand(name))
}
