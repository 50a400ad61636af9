package gitlab

import (
	"context"
	"crypto/sha1"
	"fmt"
	"slices"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// diffLine is a line of a file's diff. On the side that lacks it, its number is that of the next line there.
type diffLine struct {
	old, new       int64
	added, removed bool
}

// position puts a comment on the last of its lines. GitLab wants both paths, and both numbers of an unchanged line,
// as its own diff has them.
func (c *client) position(ctx context.Context, commit string, inline forge.Inline) (*sdk.PositionOptions, error) {
	request, err := c.known(ctx)
	if err != nil {
		return nil, err
	}
	refs := request.DiffRefs
	if refs.HeadSha != commit {
		return nil, fmt.Errorf("GitLab's diff is of %.12s, not of %.12s", refs.HeadSha, commit)
	}
	file, err := c.fileDiff(ctx, commit, inline.Path)
	if err != nil {
		return nil, err
	}
	first, hasFirst := findLine(file.Diff, inline.Line, inline.OldSide)
	last, hasLast := findLine(file.Diff, inline.EndLine, inline.OldSide)
	if !hasFirst || !hasLast {
		return nil, fmt.Errorf("GitLab's diff does not show %s:%d", inline.Path, inline.Line)
	}
	end := last.place(file.NewPath)
	at := &sdk.PositionOptions{
		PositionType: new("text"), BaseSHA: &refs.BaseSha, StartSHA: &refs.StartSha, HeadSHA: &refs.HeadSha,
		OldPath: &file.OldPath, NewPath: &file.NewPath, OldLine: end.OldLine, NewLine: end.NewLine,
	}
	if first != last {
		at.LineRange = &sdk.LineRangeOptions{Start: first.place(file.NewPath), End: end}
	}
	return at, nil
}

// fileDiff has no text for a file that GitLab leaves out, or finds too large to show.
func (c *client) fileDiff(ctx context.Context, commit, path string) (sdk.MergeRequestDiff, error) {
	files, known := c.diffs[commit]
	if !known {
		var err error
		if files, err = all(func(page sdk.ListOptions) ([]*sdk.MergeRequestDiff, *sdk.Response, error) {
			return c.api.MergeRequests.ListMergeRequestDiffs(c.project, c.number, &sdk.ListMergeRequestDiffsOptions{ListOptions: page}, sdk.WithContext(ctx))
		}); err != nil {
			return sdk.MergeRequestDiff{}, err
		}
		c.diffs[commit] = files
	}
	if i := slices.IndexFunc(files, func(f *sdk.MergeRequestDiff) bool { return f.NewPath == path }); i >= 0 {
		return *files[i], nil
	}
	return sdk.MergeRequestDiff{}, nil
}

// findLine looks for a line of one side in a file's hunks.
func findLine(hunks string, number int, oldSide bool) (diffLine, bool) {
	var at diffLine
	for line := range strings.Lines(hunks) {
		if strings.HasPrefix(line, "@@") {
			before, after, _ := strings.Cut(line, " +")
			_, _ = fmt.Sscanf(before, "@@ -%d", &at.old) // GitLab refuses a position that is read wrongly
			_, _ = fmt.Sscanf(after, "%d", &at.new)
			continue
		}
		if line[0] == '\\' { // no newline at the end of the file
			continue
		}
		at.added, at.removed = line[0] == '+', line[0] == '-'
		if oldSide && !at.added && at.old == int64(number) || !oldSide && !at.removed && at.new == int64(number) {
			return at, true
		}
		if !at.added {
			at.old++
		}
		if !at.removed {
			at.new++
		}
	}
	return diffLine{}, false
}

func (l diffLine) place(path string) *sdk.LinePositionOptions {
	p := &sdk.LinePositionOptions{
		LineCode: new(fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(path)), l.old, l.new)), Type: new("old"), OldLine: &l.old, NewLine: &l.new,
	}
	switch {
	case l.added:
		p.Type, p.OldLine = new("new"), nil
	case l.removed:
		p.NewLine = nil
	}
	return p
}
