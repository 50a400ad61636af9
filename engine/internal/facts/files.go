package facts

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/policy"
	"github.com/reviewctl/reviewctl/schemas"
)

// The limits on what the rules may name in custom.reads, all together.
const (
	maxReadFiles = 20_000
	maxReadBytes = 64 << 20
)

type readFile struct {
	Text       string `json:"text"`
	BaseText   string `json:"base_text"`
	Exists     bool   `json:"exists"`
	BaseExists bool   `json:"base_exists"`
	Changed    bool   `json:"changed"`
	Binary     bool   `json:"binary"`
	Unread     bool   `json:"unread"`

	diff *schemas.File
}

// readFiles gives the files that the view's rules name. If they name none, it does not touch the tree.
func readFiles(run Run, view *policy.View) (map[string]*readFile, error) {
	readers := slices.DeleteFunc(slices.Clone(view.Rules), func(r *policy.Rule) bool { return !r.Runs() || !r.ReadsFiles() })
	if len(readers) == 0 || run.Change == nil {
		return nil, nil
	}
	files, err := listFiles(run.Change, run.Tree)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(files, func(path string, f *readFile) bool {
		return !slices.ContainsFunc(readers, func(r *policy.Rule) bool { return r.Names(path, f.Changed) })
	})
	tooMuch := func(limit string) error {
		ids := lists.Map(readers, func(r *policy.Rule) string { return r.ID })
		return fmt.Errorf("the files that %s would read pass the limit of %s; narrow the globs, or use custom.reads_changed",
			strings.Join(ids, ", "), limit)
	}
	if len(files) > maxReadFiles {
		return nil, tooMuch(fmt.Sprintf("%d files", maxReadFiles))
	}
	contents, err := run.Tree.Read(slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(path string) bool { return !files[path].Exists }))
	if err != nil {
		return nil, fmt.Errorf("reading the files that the rules name: %w", err)
	}
	size := 0
	for path, f := range files {
		data, read := contents[path]
		f.Unread = f.Exists && !read || !f.fill(data)
		if size += max(len(f.Text), len(f.BaseText)); size > maxReadBytes {
			return nil, tooMuch(fmt.Sprintf("%d MiB", maxReadBytes>>20))
		}
	}
	return files, nil
}

// listFiles has every path that exists before or after the change.
func listFiles(change *schemas.Change, tree schemas.Tree) (map[string]*readFile, error) {
	paths, err := tree.Paths()
	files := make(map[string]*readFile, len(paths))
	for _, path := range paths {
		files[path] = &readFile{Exists: true, BaseExists: true}
	}
	for _, f := range change.Files {
		if f.Status == schemas.FileRenamed {
			files[f.OldPath] = &readFile{BaseExists: true, Changed: true}
		}
	}
	for i, f := range change.Files {
		files[f.Path] = &readFile{
			Exists: f.Status != schemas.FileDeleted, BaseExists: f.Status != schemas.FileAdded, Changed: true, diff: &change.Files[i],
		}
	}
	return files, err
}

// fill sets both texts from the file at the head, and reports whether they are known.
func (f *readFile) fill(data []byte) (known bool) {
	diff := cmp.Or(f.diff, &schemas.File{})
	text, isText := ground.Decode(data)
	if !isText || diff.Binary && (!f.Exists || strings.ContainsRune(text, 0)) {
		f.Binary = true
		return true
	}
	f.Text = text
	switch {
	case !f.BaseExists:
		return true
	case diff.Binary || diff.TooLarge:
		return false
	}
	f.BaseText, known = undo(f.Text, diff.Hunks)
	return known
}

// undo gives the text as it was before the hunks, so that a patch and a recorded case need no second tree.
// It fails if the text is not what the hunks leave.
func undo(text string, hunks []schemas.Hunk) (string, bool) {
	if len(hunks) == 0 {
		return text, true
	}
	lines := slices.Collect(strings.Lines(text))
	var before strings.Builder
	next := 0
	for _, hunk := range hunks {
		start := hunk.NewStart - min(hunk.NewLines, 1) // A hunk that leaves no line names the one above it.
		if start < next || start > len(lines) {
			return "", false
		}
		before.WriteString(strings.Join(lines[next:start], ""))
		next = start
		for _, line := range hunk.Lines {
			line = cmp.Or(line, " ")
			if line[0] != '-' {
				if next == len(lines) || strings.TrimPrefix(strings.TrimRight(lines[next], "\r\n"), "\ufeff") != line[1:] {
					return "", false
				}
				next++
			}
			if line[0] != '+' {
				before.WriteString(line[1:] + "\n")
			}
		}
	}
	if hunks[len(hunks)-1].OldUnterminated {
		return strings.TrimSuffix(before.String(), "\n"), true
	}
	return before.String() + strings.Join(lines[next:], ""), true
}
