// Package ground checks what reviewers cite against the code, and finds cited code again in later rounds.
//
// Policy drops a finding whose code cannot exist, and lets a grounded quote refute one. So FileMissing and
// LineMissing are given only when they are certain, and Verified and Moved only on real evidence.
package ground

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Code is a change and the tree that it leaves. It keeps what it has read, and is not safe for concurrent use.
type Code struct {
	change *schemas.Change
	tree   schemas.Tree
	dir    string

	paths   []string          // the tree's and the change's, sorted
	renamed map[string]string // old name to new
	files   map[string]*file  // the changed ones, and those that were cited
	partial bool              // the tree lacks files that the change builds on, so it cannot say what is missing

	endings  endings
	hunks    *hunks
	resolved map[string]resolution
	digest   string
	rows     int // how many lines have been read
}

// New prepares to ground locations. With a nil change, every location is unchecked. Dir is the folder that the
// user ran from, relative to the root.
func New(change *schemas.Change, tree schemas.Tree, dir string) (*Code, error) {
	c := &Code{
		change: change, tree: tree, dir: path.Clean(dir),
		renamed: map[string]string{}, files: map[string]*file{}, resolved: map[string]resolution{},
	}
	if change == nil {
		return c, nil
	}
	var listed []string
	if tree != nil {
		var err error
		if listed, err = tree.Paths(); err != nil {
			return nil, fmt.Errorf("listing the files: %w", err)
		}
	}
	c.partial = tree == nil
	var unlisted []string
	for i := range change.Files {
		diff := &change.Files[i]
		c.files[diff.Path] = &file{diff: diff}
		if diff.Status == schemas.FileRenamed {
			c.renamed[diff.OldPath] = diff.Path
		}
		if !has(listed, diff.Path) {
			unlisted = append(unlisted, diff.Path)
			c.partial = c.partial || diff.Status == schemas.FileModified || diff.OldPath != "" && !has(listed, diff.OldPath)
		}
	}
	c.paths = slices.DeleteFunc(slices.Concat(listed, unlisted), func(name string) bool { return !isRepoPath(name) })
	slices.Sort(c.paths)
	c.paths = slices.DeleteFunc(c.paths, func(name string) bool { return c.renamed[name] != "" && !c.changed(name) })
	return c, nil
}

func has(sorted []string, name string) bool {
	_, found := slices.BinarySearch(sorted, name)
	return found
}

func (c *Code) changed(name string) bool {
	f := c.files[name]
	return f != nil && f.diff != nil
}

func (c *Code) file(name string) *file {
	if c.files[name] == nil {
		c.files[name] = &file{}
	}
	return c.files[name]
}

// maxRows bounds the memory that read files take. Files past it are unchecked beyond their hunks.
const maxRows = 4_000_000

// load reads, in one batch, those of the files that it has not asked for before and that the hunks do not show
// in full.
func (c *Code) load(names []string) error {
	wanted := map[string]bool{}
	for _, name := range names {
		if f := c.file(name); !f.asked && !f.wholeInDiff() {
			f.asked, wanted[name] = true, true
		}
	}
	if len(wanted) == 0 || c.tree == nil {
		return nil
	}
	names = slices.Sorted(maps.Keys(wanted))
	contents, err := c.tree.Read(names)
	if err != nil {
		return fmt.Errorf("reading the cited files: %w", err)
	}
	for _, name := range names {
		data, ok := contents[name]
		if !ok {
			continue
		}
		text, isText := Decode(data)
		if rows := strings.Count(text, "\n"); isText && c.rows+rows <= maxRows {
			c.rows += rows
			c.files[name].setText(text)
		} else {
			c.files[name].opaque = digest(string(data))
		}
	}
	return nil
}
