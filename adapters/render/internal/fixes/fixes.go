// Package fixes writes the replacements of a report's open findings as one patch.
package fixes

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const byteOrderMark = "\ufeff"

// Write needs the files, because a report has only excerpts, without their line endings. It names what it leaves
// out at the top of the patch, where git ignores it, and in the log. The tree and the log may be nil.
func Write(w io.Writer, r *schemas.Report, tree schemas.Tree, log io.Writer) error {
	v := view.Of(r)
	findings := view.Where(v.All(), func(f view.Finding) bool {
		return f.Status == schemas.Open && f.Fix != nil && f.Fix.Replacement != ""
	})
	files, err := read(tree, findings)
	if err != nil {
		return err
	}
	var notes []string
	// Blockers come first, so theirs are kept where two overlap.
	for _, f := range findings {
		if err := add(files, f); err != nil {
			notes = append(notes, fmt.Sprintf("left out of the patch: %s (%s), since %v", f.Label, view.Join(", ", "id "+f.ID, view.FirstPlace(f)), err))
		}
	}
	if len(notes) == len(findings) {
		notes = append(notes, "the patch is empty: no open finding has a replacement that applies")
	}
	var out strings.Builder
	for _, note := range notes {
		note = view.Inert(text.Line(note))
		out.WriteString("# " + view.Capital(note) + "\n")
		if log != nil {
			fmt.Fprintln(log, "reviewctl: warning:", note)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		patch, err := files[path].patch(path)
		if err != nil {
			return err
		}
		out.WriteString(patch)
	}
	_, err = io.WriteString(w, out.String())
	return err
}

func read(tree schemas.Tree, findings []view.Finding) (map[string]*file, error) {
	if tree == nil {
		return nil, nil
	}
	paths := map[string]bool{}
	for _, f := range findings {
		if len(f.Locations) > 0 {
			paths[f.Locations[0].Path] = true
		}
	}
	contents, err := tree.Read(slices.Sorted(maps.Keys(paths)))
	files := map[string]*file{}
	for path, content := range contents {
		files[path] = &file{lines: slices.Collect(strings.Lines(string(content)))}
	}
	return files, err
}

// add takes a finding's replacement into its file's edits, or says why it cannot.
func add(files map[string]*file, f view.Finding) error {
	if len(f.Locations) == 0 || f.Locations[0].Line == 0 || f.Locations[0].Side == schemas.SideOld {
		return errors.New("it cites no lines that the change leaves")
	}
	at := f.Locations[0]
	target, e := files[at.Path], edit{label: f.Label, start: at.Line - 1, end: max(at.Line, at.EndLine)}
	replacement := strings.TrimSuffix(strings.ReplaceAll(f.Fix.Replacement, "\r\n", "\n"), "\n")
	switch {
	case target == nil:
		return errors.New("its file cannot be read")
	case slices.ContainsFunc(target.lines, func(line string) bool { return strings.ContainsRune(line, 0) }):
		return errors.New("git takes its file for binary")
	case !slices.Contains([]schemas.Grounding{schemas.Verified, schemas.Moved, schemas.InRange}, at.Grounding),
		e.end > len(target.lines), !matches(target.lines, f):
		return errors.New("it is outdated: the cited code is not there")
	case text.Printable(replacement) != replacement:
		return errors.New("it has control characters")
	}
	e.lines = like(target.lines, e, replacement)
	return target.add(e)
}

// matches reports whether a file still has the lines of a finding's excerpt, in which a long one is cut.
func matches(lines []string, f view.Finding) bool {
	if f.Excerpt == nil || f.Excerpt.Line < 1 || f.Excerpt.Line-1+len(f.Excerpt.Lines) > len(lines) {
		return false
	}
	for i, shown := range f.Excerpt.Lines {
		line := strings.TrimPrefix(strings.TrimRight(lines[f.Excerpt.Line-1+i], "\r\n"), byteOrderMark)
		start, cut := strings.CutSuffix(shown, "…")
		if line != shown && (!cut || !strings.HasPrefix(line, start)) {
			return false
		}
	}
	return true
}

// like gives a replacement the line endings and the byte order mark of the lines that it replaces.
func like(lines []string, e edit, replacement string) []string {
	ending := "\n"
	// The last line of a file may have no ending to go by.
	if strings.HasSuffix(lines[min(e.start, max(len(lines)-2, 0))], "\r\n") {
		ending = "\r\n"
	}
	replacement = strings.ReplaceAll(replacement, "\n", ending)
	if strings.HasSuffix(lines[e.end-1], "\n") {
		replacement += ending
	}
	if strings.HasPrefix(lines[e.start], byteOrderMark) {
		replacement = byteOrderMark + strings.TrimPrefix(replacement, byteOrderMark)
	}
	return slices.Collect(strings.Lines(replacement))
}
