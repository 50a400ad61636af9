package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/patch"
	"github.com/reviewctl/reviewctl/schemas"
)

// Change returns the diff from the merge base to the head, and the head's commits that the base lacks, oldest
// first. Who owns a file, and whether it is generated or vendored, is the base's to say.
func (r *Repo) Change(ctx context.Context, revs Revisions) (*schemas.Change, error) {
	change := &schemas.Change{Base: revs.Base, MergeBase: revs.MergeBase, Head: revs.Head, TrialMerge: revs.TrialMerge, OwnersKnown: true}
	result := change.Result() // It copies the change, which the goroutines below write to.
	if err := checkIDs(revs.Base, revs.MergeBase, revs.Head, result); err != nil {
		return nil, err
	}
	var commitsErr, baseErr, treeErr, err error
	var base []entry
	var wg sync.WaitGroup
	wg.Go(func() { change.Target, change.Repository = r.target(ctx, revs.BaseName), r.name(ctx) })
	wg.Go(func() { change.Commits, commitsErr = r.commits(ctx, revs) })
	wg.Go(func() { change.TreeID, treeErr = r.line(ctx, "rev-parse", result+"^{tree}") })
	wg.Go(func() { base, baseErr = r.list(ctx, revs.Base) })
	change.Files, err = r.diff(ctx, revs.MergeBase, result)
	wg.Wait()
	if err := cmp.Or(err, commitsErr, baseErr, treeErr); err != nil {
		return nil, err
	}
	if err := cmp.Or(r.markOwners(ctx, base, change.Files), r.markLinguist(ctx, base, change.Files)); err != nil {
		return nil, err
	}
	return change, nil
}

// diffFlags spell out git's defaults, so that no setting replaces them.
var diffFlags = []string{
	"diff-tree", "-r", "-z", "--raw", "--patch", "--no-abbrev", "--full-index", "--unified=3", "--inter-hunk-context=0",
	"--find-renames=50%", "-l1000", "--diff-algorithm=myers", "--indent-heuristic",
	"--no-color", "--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/",
	"--ignore-submodules=none", "--submodule=short",
}

func (r *Repo) diff(ctx context.Context, from, to string) ([]schemas.File, error) {
	var out []byte
	err := stream(r.command(ctx, slices.Concat(diffFlags, []string{from, to})...), func(stdout io.Reader) (err error) {
		out, err = patch.Read(stdout)
		return err
	})
	if err != nil {
		return nil, err
	}
	records, out, err := cutRecords(out)
	if err != nil {
		return nil, err
	}
	sizes, sizesErr := r.sizes(ctx, records)
	files, err := patch.Parse(out)
	if err := cmp.Or(err, sizesErr); err != nil {
		return nil, fmt.Errorf("reading git's diff: %w", err)
	}
	if len(files) != len(records) {
		return nil, fmt.Errorf("git lists %d changed files, but its diff has %d", len(records), len(files))
	}
	for i, rec := range records {
		if files[i].Path != rec.path {
			return nil, fmt.Errorf("git lists %q as changed, but its diff has %q", rec.path, files[i].Path)
		}
		// A pure rename has no modes in the patch.
		files[i].OldMode, files[i].Mode, files[i].Size = rec.oldMode, rec.mode, sizes[rec.id]
	}
	return files, r.revealText(ctx, files, records)
}

type record struct{ path, oldMode, mode, oldID, id string }

// cutRecords reads the --raw records that precede the patch: ":MODE MODE ID ID STATUS", then one or two paths.
func cutRecords(out []byte) (records []record, rest []byte, err error) {
	field := func() string {
		var value []byte
		value, out, _ = bytes.Cut(out, []byte{0})
		return string(value)
	}
	for bytes.HasPrefix(out, []byte(":")) {
		parts := strings.Fields(field()[1:])
		if len(parts) != 5 {
			return nil, nil, errors.New("cannot read git's list of changed files")
		}
		rec := record{
			path: field(), oldID: parts[2], id: parts[3],
			oldMode: strings.TrimLeft(parts[0], "0"), mode: strings.TrimLeft(parts[1], "0"),
		}
		if strings.HasPrefix(parts[4], "R") {
			rec.path = field()
		}
		records = append(records, rec)
	}
	return records, bytes.TrimPrefix(out, []byte{0}), nil
}

func (r *Repo) commits(ctx context.Context, revs Revisions) ([]schemas.Commit, error) {
	out, err := r.output(ctx, "rev-list", "--reverse", "--topo-order", "--encoding=UTF-8",
		"--format=%x00%H%x00%P%x00%an%x00%s%x00%b%x00", revs.Head, "^"+revs.Base, "--")
	if err != nil {
		return nil, err
	}
	var commits []schemas.Commit
	fields := strings.Split(strings.ToValidUTF8(string(out), "\ufffd"), "\x00")
	for ; len(fields) > 6; fields = fields[6:] {
		commits = append(commits, schemas.Commit{
			SHA: fields[1], Merge: strings.Contains(fields[2], " "), Author: fields[3],
			Subject: fields[4], Body: strings.TrimSpace(strings.ReplaceAll(fields[5], "\r\n", "\n")),
		})
	}
	return commits, nil
}
