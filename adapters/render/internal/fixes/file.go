package fixes

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
	"github.com/rogpeppe/go-internal/diff"
)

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

// patch takes the hunks from one library, and from the other the header, in which git's quoting of paths matters.
func (f *file) patch(path string) (string, error) {
	// From the last edit to the first, so that none moves another's lines.
	slices.SortFunc(f.edits, func(a, b edit) int { return b.start - a.start })
	edited := slices.Clone(f.lines)
	for _, e := range f.edits {
		edited = slices.Replace(edited, e.start, e.end, e.lines...)
	}
	hunks := diff.Diff("file", []byte(strings.Join(f.lines, "")), "file", []byte(strings.Join(edited, "")))
	parsed, _, err := gitdiff.Parse(bytes.NewReader(hunks))
	if len(parsed) == 0 {
		return "", err
	}
	return (&gitdiff.File{OldName: path, NewName: path, TextFragments: parsed[0].TextFragments}).String(), err
}
