package ground

import (
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
)

// resolution is what a cited path may mean.
type resolution struct {
	// files are the ones that it names, all equally well, when it is read as spelling.
	files    []string
	spelling string
	// namesakes share only the file name. They are set when it names nothing.
	namesakes []string
	// opaque is set when it names something other than a file: a folder, a pattern, a path in a submodule.
	opaque string
}

func (c *Code) resolve(cited string) resolution {
	res, known := c.resolved[cited]
	if !known {
		res = c.resolveAnew(cited)
		c.resolved[cited] = res
	}
	return res
}

func (c *Code) resolveAnew(cited string) resolution {
	names := spellings(cited)
	for _, find := range []func(string) []string{c.exactly, c.byEnding, c.byTail} {
		for _, name := range names {
			if files := find(name); len(files) > 0 {
				return resolution{files: files, spelling: name}
			}
		}
	}
	for _, name := range names {
		if opaque := c.opaque(name); opaque != "" {
			return resolution{opaque: opaque}
		}
	}
	var namesakes []string
	for _, name := range names {
		namesakes = append(namesakes, c.ending(path.Base(name))...)
	}
	return resolution{namesakes: c.candidates(c.current(namesakes))}
}

// FromRoot spells a changed file's path so that it cannot be taken for one in the user's folder.
func (c *Code) FromRoot(name string) string {
	if c.dir == "." || !c.changed(name) {
		return name
	}
	return "./" + strings.Repeat("../", strings.Count(c.dir, "/")+1) + name
}

// exactly finds a relative path from the root and from the user's folder.
func (c *Code) exactly(name string) []string {
	if path.IsAbs(name) {
		return nil
	}
	fromDir := c.current([]string{path.Join(c.dir, name)})
	if len(fromDir) > 0 && strings.HasPrefix(name, "./") {
		return fromDir
	}
	files := c.current(append(fromDir, path.Clean(name)))
	if len(files) == 0 && (strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/")) {
		return c.current([]string{path.Clean(name[len("a/"):])})
	}
	return files
}

// byEnding finds the files whose paths end in a relative one, in another letter case if need be.
func (c *Code) byEnding(name string) []string {
	for _, elision := range []string{".../", "…/"} {
		if i := strings.LastIndex(name, elision); i >= 0 {
			name = name[i+len(elision):]
		}
	}
	if foreign(name) {
		return nil
	}
	name = path.Clean(name)
	for _, fits := range []func(string) bool{
		func(file string) bool { return endsIn(file, name) },
		func(file string) bool {
			return strings.EqualFold(file, name) || strings.EqualFold(file, path.Join(c.dir, name))
		},
		func(string) bool { return true },
	} {
		if files := c.current(lists.Filter(c.ending(name), fits)); len(files) > 0 {
			return files
		}
	}
	return nil
}

// byTail finds the file that a longer path ends in: one from another machine, or one that starts with the name
// of the module or the checkout. A relative path never comes down to its bare file name.
func (c *Code) byTail(name string) []string {
	all := tails(tidy(name))
	if top, _, _ := strings.Cut(all[0], "/"); !foreign(name) && c.isFolder(top) {
		return nil
	}
	for _, tail := range all[:len(all)-1] {
		if files := c.exactly(tail); len(files) > 0 {
			return files
		}
		if foreign(name) {
			if files := c.byEnding(tail); len(files) > 0 {
				return files
			}
		}
	}
	if !absolute(name) && len(all) > 1 {
		return nil
	}
	base := all[len(all)-1]
	if files := c.exactly(base); len(files) > 0 {
		return files
	}
	return c.current(lists.Filter(c.ending(base), func(file string) bool { return strings.EqualFold(file, base) }))
}

// near returns the files that a path fits less well than those it names. "main.go" names the one at the root,
// but a reviewer may mean the one in the diff; and /w/app/a.go may be a.go although app/a.go exists.
func (c *Code) near(res resolution) []string {
	name := tidy(res.spelling)
	var files []string
	switch {
	case len(res.files) == 0:
	case absolute(res.spelling):
		files = tails(name)
	default:
		files = lists.Filter(c.ending(name), func(file string) bool { return c.changed(file) && endsIn(file, name) })
	}
	return lists.Filter(c.current(files), func(file string) bool { return !has(res.files, file) })
}

func (c *Code) opaque(name string) string {
	clean := tidy(name)
	for _, candidate := range []string{clean, path.Join(c.dir, clean)} {
		if !isRepoPath(candidate) {
			continue
		}
		if candidate == "." || c.isFolder(candidate) || strings.ContainsAny(candidate, "*{") || strings.HasSuffix(candidate, "...") {
			return candidate
		}
		for parent := path.Dir(candidate); parent != "."; parent = path.Dir(parent) {
			if has(c.paths, parent) {
				return candidate
			}
		}
	}
	return ""
}

func (c *Code) isFolder(name string) bool {
	i, _ := slices.BinarySearch(c.paths, name+"/")
	return i < len(c.paths) && strings.HasPrefix(c.paths[i], name+"/")
}

// current returns those of the names that exist, with a renamed file under its new name, sorted.
func (c *Code) current(names []string) []string {
	var files []string
	for _, name := range names {
		if has(c.paths, name) {
			files = append(files, name)
		} else if renamed := c.renamed[name]; isRepoPath(renamed) {
			files = append(files, renamed)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}
