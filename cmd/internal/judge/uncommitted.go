package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/git"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// uncommitted says which uncommitted work is to be judged, or is "".
func (o Options) uncommitted() schemas.Uncommitted {
	switch {
	case o.Worktree:
		return schemas.Worktree
	case o.Staged:
		return schemas.Staged
	}
	return ""
}

// snapshot returns a commit that stands for the uncommitted work, or "" if none is judged or there is none.
func (s *Session) snapshot(ctx context.Context) (string, error) {
	switch {
	case s.options.Worktree:
		return s.Repo.Worktree(ctx, func(path string) bool { return !s.isAmong(s.options.OwnFiles, path) })
	case s.options.Staged:
		return s.Repo.Staged(ctx)
	}
	return "", nil
}

// isAmong reports whether a path from the root is one of the named files, or lies in one of the named folders.
func (s *Session) isAmong(names []string, path string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		named, err := os.Stat(name)
		for at := filepath.FromSlash(path); err == nil && at != "."; at = filepath.Dir(at) {
			if info, err := os.Lstat(filepath.Join(s.Repo.Root(), at)); err == nil && os.SameFile(info, named) {
				return true
			}
		}
		return false
	})
}

// markUncommitted takes the snapshot out of the change's commits, since nobody wrote its message.
func (s *Session) markUncommitted(snapshot string) {
	if snapshot != "" {
		s.Change.Uncommitted = s.options.uncommitted()
		s.Change.Commits = slices.DeleteFunc(s.Change.Commits, func(c schemas.Commit) bool { return c.SHA == snapshot })
	}
}

// warnOfEdits tells an author who has not committed that the verdict is about something else.
func (s *Session) warnOfEdits(ctx context.Context) {
	o := s.options
	if o.Warn == nil || o.NoVerdict || o.uncommitted() != "" || o.Head != "" && o.Head != "HEAD" {
		return
	}
	edited, _ := s.Repo.Edited(ctx) // A bare repository has no edits, and the verdict does not depend on them.
	used := slices.Concat(o.OwnFiles, []string{o.Policy, o.OrgPolicy})
	edited = slices.DeleteFunc(edited, func(path string) bool { return s.isAmong(used, path) })
	if len(edited) == 0 {
		return
	}
	names := edited[0]
	if len(edited) > 1 {
		names += fmt.Sprintf(" and %d more", len(edited)-1)
	}
	o.Warn("the work tree has uncommitted edits that were not judged (" + names + "); to judge them, pass --worktree")
}

// ReadStagedPolicy reads the repository's policy as the next commit would have it.
func ReadStagedPolicy(ctx context.Context) (source engine.PolicySource, err error) {
	var s Session
	if s.Repo, err = git.Open(ctx, "."); err != nil {
		return source, err
	}
	defer s.Close()
	staged, err := s.Repo.Staged(ctx)
	if err != nil {
		return source, err
	}
	revisions, err := s.Repo.Resolve(ctx, "HEAD", staged)
	if err != nil {
		return source, err
	}
	if source, err = s.policyAt(ctx, revisions.Head); err == nil && len(source.Files) == 0 {
		err = fmt.Errorf("the index has no %s; stage it with 'git add %[1]s'", engine.PolicyDir)
	}
	return source, err
}
