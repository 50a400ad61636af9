package fixes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

const contextLines = 3

// file is a file's lines, with their endings, and the edits to make. No two edits overlap.
type file struct {
	lines []string
	edits []edit
}

// edit puts its lines in the place of file.lines[start:end].
type edit struct {
	label      string
	start, end int
	lines      []string
}

func (f *file) add(e edit) error {
	if slices.Equal(e.lines, f.lines[e.start:e.end]) {
		return errors.New("the code already reads so")
	}
	for _, other := range f.edits {
		switch {
		case other.start == e.start && other.end == e.end && slices.Equal(other.lines, e.lines):
			return nil
		case other.start < e.end && e.start < other.end:
			return fmt.Errorf("it overlaps %s", other.label)
		}
	}
	f.edits = append(f.edits, e)
	return nil
}

func (f *file) diff(path string) string {
	if len(f.edits) == 0 {
		return ""
	}
	slices.SortFunc(f.edits, func(a, b edit) int { return a.start - b.start })
	diff, growth := gitdiff.File{OldName: path, NewName: path}, int64(0)
	for rest := f.edits; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].start-rest[n-1].end <= 2*contextLines {
			n++
		}
		hunk := f.hunk(rest[:n])
		hunk.NewPosition = hunk.OldPosition + growth
		diff.TextFragments = append(diff.TextFragments, hunk)
		rest, growth = rest[n:], growth+hunk.NewLines-hunk.OldLines
	}
	return diff.String()
}

// hunk joins edits whose context lines would meet.
func (f *file) hunk(edits []edit) *gitdiff.TextFragment {
	next := max(edits[0].start-contextLines, 0)
	hunk := &gitdiff.TextFragment{OldPosition: int64(next + 1)}
	write := func(op gitdiff.LineOp, lines []string) {
		for _, line := range lines {
			hunk.Lines = append(hunk.Lines, gitdiff.Line{Op: op, Line: line})
		}
		if op != gitdiff.OpAdd {
			hunk.OldLines += int64(len(lines))
		}
		if op != gitdiff.OpDelete {
			hunk.NewLines += int64(len(lines))
		}
	}
	for _, e := range edits {
		write(gitdiff.OpContext, f.lines[next:e.start])
		write(gitdiff.OpDelete, f.lines[e.start:e.end])
		write(gitdiff.OpAdd, e.lines)
		next = e.end
	}
	write(gitdiff.OpContext, f.lines[next:min(next+contextLines, len(f.lines))])
	return hunk
}
