package ground

import (
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// file is what is known of one file: its hunks, and its contents once they are read.
type file struct {
	diff     *schemas.File // nil outside the change
	asked    bool
	opaque   string // the digest of contents that are not text
	new, old *view
}

func (f *file) is(status schemas.FileStatus) bool { return f.diff != nil && f.diff.Status == status }

// wholeInDiff reports whether the tree has nothing to add to the hunks.
func (f *file) wholeInDiff() bool {
	return f.is(schemas.FileDeleted) || f.is(schemas.FileAdded) && len(f.diff.Hunks) > 0 && !f.isLink() && !f.isOneLineToGit()
}

// isOneLineToGit reports whether an added file's lines end in a bare CR, which an editor counts and a diff does not.
func (f *file) isOneLineToGit() bool {
	shown := f.diff.Hunks[0].Lines
	return len(shown) == 1 && strings.Contains(shown[0], "\r")
}

// isLink reports whether the file is a symlink or a submodule, whose hunk is not the code that it stands for.
func (f *file) isLink() bool { return f.diff.Mode == "120000" || f.diff.Mode == "160000" }

func (f *file) hunks() []schemas.Hunk {
	if f.diff == nil {
		return nil
	}
	return f.diff.Hunks
}

// side returns as much of one side of the file as is known.
func (f *file) side(side string) *view {
	if f.new == nil {
		f.new = f.hunkView('+')
		f.new.whole = f.wholeInDiff()
	}
	if side != schemas.SideOld || f.diff == nil {
		return f.new
	}
	if f.old == nil {
		f.old = f.oldView()
	}
	return f.old
}

// hunkView has the lines that the hunks show on the side whose edits carry the mark.
func (f *file) hunkView(mark byte) *view {
	v := &view{}
	for _, hunk := range f.hunks() {
		number := hunk.NewStart
		if mark == '-' {
			number = hunk.OldStart
		}
		for _, line := range hunk.Lines {
			if line == "" {
				line = " "
			}
			if line[0] == ' ' || line[0] == mark {
				v.rows = append(v.rows, row{number: number, text: line[1:], edited: line[0] == mark})
				number++
			}
		}
	}
	return v
}

// setText takes the file's contents, unless they are not what the hunks say the change leaves.
func (f *file) setText(text string) {
	whole := &view{whole: true}
	for line := range strings.Lines(text) {
		whole.rows = append(whole.rows, row{number: len(whole.rows) + 1, text: strings.TrimRight(line, "\r\n")})
	}
	for _, shown := range f.side(schemas.SideNew).rows {
		if shown.number < 1 || shown.number > len(whole.rows) {
			return
		}
		actual := &whole.rows[shown.number-1]
		if actual.text != shown.text && squash(actual.text) != squash(shown.text) {
			return
		}
		actual.edited = shown.edited
	}
	f.new, f.old = whole, nil
}

// oldView rebuilds the file as it was, by putting the removed lines among the ones that stayed.
func (f *file) oldView() *view {
	shown := f.hunkView('-')
	if !f.new.whole || f.diff.Binary || f.diff.TooLarge || f.is(schemas.FileDeleted) {
		shown.whole = f.is(schemas.FileDeleted) && len(shown.rows) > 0
		return shown
	}
	old := &view{whole: true}
	stayed := f.new.rows
	keepUpTo := func(number int) {
		for ; len(stayed) > 0 && len(old.rows) < number; stayed = stayed[1:] {
			if !stayed[0].edited {
				old.rows = append(old.rows, row{number: len(old.rows) + 1, text: stayed[0].text})
			}
		}
	}
	for _, r := range shown.rows {
		if !r.edited {
			continue
		}
		if keepUpTo(r.number - 1); len(old.rows) != r.number-1 {
			return shown
		}
		old.rows = append(old.rows, r)
	}
	keepUpTo(len(old.rows) + len(stayed))
	return old
}
