package ground

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Meanings returns the files that each path of one tool's report may name. A tool that runs in a package's folder
// starts its paths there, so src/a.js may be web/src/a.js although src/a.js exists. A folder is ruled out by any
// path of the report that is in the repository and not in that folder.
func (c *Code) Meanings(cited []string) map[string][]string {
	meanings := map[string][]string{}
	var exact []string
	for _, name := range cited {
		if _, seen := meanings[name]; !seen {
			res := c.resolve(name)
			meanings[name] = res.files
			if len(res.files) > 0 && !foreign(res.spelling) && has(c.paths, tidy(res.spelling)) {
				exact = append(exact, name)
			}
		}
	}
	possible := map[string]bool{}
	for _, name := range exact {
		tail := tidy(c.resolve(name).spelling)
		for _, file := range c.ending(tail) {
			if !endsIn(file, tail) || !has(c.paths, file) || slices.Contains(c.resolve(name).files, file) {
				continue
			}
			folder := strings.TrimSuffix(file, tail)
			if _, known := possible[folder]; !known {
				possible[folder] = !slices.ContainsFunc(exact, func(other string) bool { return !has(c.paths, folder+tidy(c.resolve(other).spelling)) })
			}
			if possible[folder] {
				meanings[name] = append(slices.Clip(meanings[name]), file)
			}
		}
	}
	return meanings
}

// ScopeIn returns the scope that a location would have in a file.
func (c *Code) ScopeIn(name string, loc schemas.Location) schemas.Scope {
	return c.file(name).place(ordered(loc), schemas.Unchecked).Scope
}

// Gaps returns the lines of a file above which the change deleted lines and added no code.
func (c *Code) Gaps(name string) []int {
	var gaps []int
	// A comment in the place of deleted code adds nothing.
	hasCode := func(lines []string) bool {
		return strings.TrimSpace(syntaxOf(name).strip(strings.Join(lines, "\n")+"\n")) != ""
	}
	for _, hunk := range c.file(name).hunks() {
		number := hunk.NewStart
		var removed, added []string
		if hunk.NewLines == 0 {
			number++ // such a hunk names the line before it
		}
		for _, line := range append(slices.Clip(hunk.Lines), " ") {
			switch {
			case strings.HasPrefix(line, "-"):
				removed = append(removed, line[1:])
			case strings.HasPrefix(line, "+"):
				added, number = append(added, line[1:]), number+1
			default:
				if removed != nil && (added == nil || !hasCode(added) && hasCode(removed)) {
					gaps = append(gaps, number-len(added), number)
				}
				removed, added, number = nil, nil, number+1
			}
		}
	}
	return slices.Compact(gaps)
}

// Renumbering returns a function that gives the number which an old line of a file has now, or 0 if it is gone.
func (c *Code) Renumbering(name string) func(old int) int { return c.file(name).renumbering() }

func (f *file) renumbering() func(old int) int {
	diff := cmp.Or(f.diff, &schemas.File{})
	removed := diff.Removed()
	var keptAbove []int // for each added line, how many old lines remain above it
	for i, line := range diff.Added() {
		keptAbove = append(keptAbove, line.Line-1-i)
	}
	return func(old int) int {
		above, gone := slices.BinarySearchFunc(removed, old, func(l schemas.NumberedLine, number int) int { return l.Line - number })
		if gone {
			return 0
		}
		added, _ := slices.BinarySearch(keptAbove, old-above)
		return old - above + added
	}
}

// Deleted is the length of a file that the change deletes.
const Deleted = -1

// maxMeasured bounds the unchanged files that Lengths reads, which a recorded case then holds too. A report may cite
// the whole repository.
const maxMeasured = 100

// Lengths returns how many lines the files have. wanted holds the last line that matters in each, and a file that is
// known to have that line is left out, as is one that cannot be read.
func (c *Code) Lengths(wanted map[string]int) (map[string]int, error) {
	lengths := map[string]int{}
	var changed, others []string
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		switch f := c.file(name); {
		case f.is(schemas.FileDeleted):
			lengths[name] = Deleted
		case len(f.side(schemas.SideNew).within(lines{wanted[name], schemas.MaxLine})) > 0:
		case f.diff != nil:
			changed = append(changed, name)
		case !c.partial:
			others = append(others, name)
		}
	}
	slices.SortStableFunc(others, func(a, b string) int { return wanted[b] - wanted[a] })
	measured := slices.Concat(changed, others[:min(len(others), maxMeasured)])
	err := c.load(measured)
	for _, name := range measured {
		if v := c.file(name).side(schemas.SideNew); v.whole && path.Ext(name) != ".ipynb" { // a notebook's lines are those of its cells
			lengths[name] = len(v.rows)
		}
	}
	return lengths, err
}

// Lines returns what is known of the files' lines, on one side.
func (c *Code) Lines(names []string, side string) (map[string][]schemas.NumberedLine, error) {
	if err := c.load(names); err != nil {
		return nil, err
	}
	all := map[string][]schemas.NumberedLine{}
	for _, name := range names {
		if all[name] != nil {
			continue
		}
		for _, r := range c.file(name).side(side).rows {
			all[name] = append(all[name], schemas.NumberedLine{Line: r.number, Text: r.text})
		}
	}
	return all, nil
}
