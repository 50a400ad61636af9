package ground

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// endings finds paths by their last parts, in any letter case. Most runs cite exact paths and never build it.
type endings struct {
	byName   map[string][]string
	byEnding map[string][]string // for the file names that have been asked for
}

// ending returns the paths, old names included, that end in the parts of tail.
func (c *Code) ending(tail string) []string {
	e := &c.endings
	if e.byName == nil {
		e.byName, e.byEnding = make(map[string][]string, len(c.paths)), map[string][]string{}
		for _, file := range slices.Concat(c.paths, slices.Sorted(maps.Keys(c.renamed))) {
			name := strings.ToLower(path.Base(file))
			e.byName[name] = append(e.byName[name], file)
		}
	}
	tail = strings.ToLower(tail)
	name := path.Base(tail)
	for _, file := range e.byName[name] {
		for _, ending := range tails(strings.ToLower(file)) {
			e.byEnding[ending] = append(e.byEnding[ending], file)
		}
	}
	delete(e.byName, name)
	return e.byEnding[tail]
}

// maxDepth is how many of a path's last parts are looked at.
const maxDepth = 64

// tails returns a path and each shorter one that it ends in, longest first.
func tails(name string) []string {
	var all []string
	for more := true; more; _, name, more = strings.Cut(name, "/") {
		all = append(all, name)
	}
	return all[max(0, len(all)-maxDepth):]
}

// endsIn reports whether tail is all of a path or its last parts.
func endsIn(name, tail string) bool { return strings.HasSuffix("/"+name, "/"+tail) }
