package ground

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// resolution is what a cited path may mean.
type resolution struct {
	// files are the ones that it names, all equally well.
	files []string
	// near are files that it also fits, less well. Namesakes share only the file name.
	near, namesakes []string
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
				return resolution{files: files, near: c.near(name, files)}
			}
		}
	}
	for _, name := range names {
		if opaque := c.opaque(name); opaque != "" {
			return resolution{opaque: opaque}
		}
	}
	var res resolution
	for _, name := range names {
		if len(res.namesakes) == 0 {
			res.namesakes = c.current(c.named(name))
		}
	}
	return res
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
	lower, lowerInDir := strings.ToLower(name), strings.ToLower(path.Join(c.dir, name))
	for _, fits := range []func(string) bool{
		func(file string) bool { return endsIn(file, name) },
		func(file string) bool { return strings.ToLower(file) == lower || strings.ToLower(file) == lowerInDir },
		func(file string) bool { return endsIn(strings.ToLower(file), lower) },
	} {
		if files := c.namedAnd(name, fits); len(files) > 0 {
			return files
		}
	}
	return nil
}

// byTail finds the file that a longer path ends in: one from another machine, or one that starts with the
// name of the module or the checkout. Only the first kind may come down to a bare file name.
func (c *Code) byTail(name string) []string {
	isForeign := foreign(name)
	name = tidy(name)
	top, _, _ := strings.Cut(name, "/")
	if !isForeign && c.isFolder(top) {
		return nil
	}
	for tail, more := name, true; more; _, tail, more = strings.Cut(tail, "/") {
		if !isForeign && !strings.Contains(tail, "/") {
			break
		}
		if files := c.exactly(tail); len(files) > 0 {
			return files
		}
		if files := c.byEnding(tail); len(files) > 0 && strings.Contains(tail, "/") {
			return files
		}
		if files := c.namedAnd(tail, func(file string) bool { return strings.EqualFold(file, tail) }); len(files) > 0 {
			return files
		}
	}
	return nil
}

// near returns the changed files that a short or foreign path fits besides the ones it resolved to: "main.go"
// names the one at the root, but a reviewer may well mean the one in the diff.
func (c *Code) near(name string, files []string) []string {
	isForeign := foreign(name)
	name = tidy(name)
	if !isForeign && strings.Count(name, "/") > 1 {
		return nil
	}
	return slices.DeleteFunc(
		c.namedAnd(name, func(file string) bool { return c.changed(file) && (isForeign || endsIn(file, name)) }),
		func(file string) bool { return has(files, file) })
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

// named returns the paths, old names included, that have the same file name in any letter case.
func (c *Code) named(name string) []string {
	if c.byName == nil {
		c.byName = make(map[string][]string, len(c.paths))
		for _, file := range slices.Concat(c.paths, slices.Sorted(maps.Keys(c.renamed))) {
			key := strings.ToLower(path.Base(file))
			c.byName[key] = append(c.byName[key], file)
		}
	}
	return c.byName[strings.ToLower(path.Base(name))]
}

func (c *Code) namedAnd(name string, fits func(string) bool) []string {
	var files []string
	for _, file := range c.named(name) {
		if fits(file) {
			files = append(files, file)
		}
	}
	return c.current(files)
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
