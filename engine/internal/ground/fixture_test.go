package ground

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/reviewctl/reviewctl/schemas"
)

// files are a tree's contents by path.
type files map[string]string

// unreadable stands for a file that a tree lists but cannot give.
const unreadable = "<unreadable>"

type fakeTree struct {
	files files
	reads [][]string
}

func (t *fakeTree) Paths() ([]string, error) { return slices.Sorted(maps.Keys(t.files)), nil }

func (t *fakeTree) Read(paths []string) (map[string][]byte, error) {
	t.reads = append(t.reads, paths)
	contents := map[string][]byte{}
	for _, name := range paths {
		if text, ok := t.files[name]; ok && text != unreadable {
			contents[name] = []byte(text)
		}
	}
	return contents, nil
}

type failer interface {
	Helper()
	Fatal(...any)
}

// changeOf compares two trees. Renames are pairs of an old name and a new one.
func changeOf(before, after files, renames ...string) *schemas.Change {
	change := &schemas.Change{}
	names := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		file := schemas.File{Path: name, Status: schemas.FileModified}
		oldText, existed := before[name]
		newText, exists := after[name]
		switch i := slices.Index(renames, name); {
		case i >= 0 && i%2 == 0, existed && exists && oldText == newText:
			continue
		case i >= 0:
			file.Status, file.OldPath, oldText = schemas.FileRenamed, renames[i-1], before[renames[i-1]]
		case !existed:
			file.Status = schemas.FileAdded
		case !exists:
			file.Status = schemas.FileDeleted
		}
		file.Hunks = hunksOf(oldText, newText)
		change.Files = append(change.Files, file)
	}
	return change
}

func hunksOf(before, after string) []schemas.Hunk {
	var hunks []schemas.Hunk
	for line := range strings.Lines(string(diff.Diff("a", []byte(before), "b", []byte(after)))) {
		var s schemas.Span
		if _, err := fmt.Sscanf(line, "@@ -%d,%d +%d,%d @@", &s.OldStart, &s.OldLines, &s.NewStart, &s.NewLines); err == nil {
			hunks = append(hunks, schemas.Hunk{Span: s})
		} else if last := len(hunks) - 1; last >= 0 && line[0] != '\\' {
			hunks[last].Lines = append(hunks[last].Lines, strings.TrimRight(line, "\r\n"))
		}
	}
	return hunks
}

func open(t failer, change *schemas.Change, tree files, dir string) *Code {
	t.Helper()
	code, err := New(change, &fakeTree{files: tree}, dir)
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func between(t failer, before, after files, renames ...string) *Code {
	t.Helper()
	return open(t, changeOf(before, after, renames...), after, "")
}

func locateOne(t failer, code *Code, loc schemas.Location) schemas.Place {
	t.Helper()
	places, err := code.Locate([]schemas.Location{loc})
	if err != nil {
		t.Fatal(err)
	}
	return places[0]
}

// show writes a place as "path:first-last old grounding scope".
func show(p schemas.Place) string {
	text := p.Path
	if p.Line > 0 {
		text += fmt.Sprint(":", p.Line)
	}
	if p.EndLine > 0 {
		text += fmt.Sprint("-", p.EndLine)
	}
	if p.Side == schemas.SideOld {
		text += " old"
	}
	return fmt.Sprint(text, " ", p.Grounding, " ", p.Scope)
}

// filler returns lines that differ from each other and from those with another word.
func filler(word string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "var %s%d = load(%q)\n", word, i+1, fmt.Sprint(word, i+1))
	}
	return text.String()
}

const storeBefore = `package store

func (s *Store) Put(key string, value []byte) error {
	if key == "" {
		return errEmptyKey
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// The journal comes first, so that a crash loses nothing.
	if err := s.journal.Append(key, value); err != nil {
		return fmt.Errorf("appending %q: %w", key, err)
	}
	s.items[key] = value
	return nil
}

func (s *Store) Delete(key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.writable(key) {
		return errReadOnly
	}
	delete(s.items, key)
	return nil
}

func (s *Store) Len() int {
	return len(s.items)
}

func (s *Store) Keys() []string {
	return slices.Sorted(maps.Keys(s.items))
}
`

// storeAfter adds line 14, and removes the check that was lines 20 to 22.
func storeAfter() string {
	return strings.NewReplacer(
		"\ts.items[key] = value\n", "\ts.items[key] = value\n\ts.size += len(value)\n",
		"\tif !s.writable(key) {\n\t\treturn errReadOnly\n\t}\n", "",
	).Replace(storeBefore)
}
