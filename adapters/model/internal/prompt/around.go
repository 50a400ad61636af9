package prompt

import (
	"bytes"
	"fmt"
	"path"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxNeighbours = 40
	// margin is how many lines are shown on each side of a place in a file that does not fit whole.
	margin = 40
)

// Around gives the code around some places in at most room bytes: their files, whole if they fit, and then other
// files of the same kind in the same folders, but for those that are left out.
func Around(tree schemas.Tree, places []schemas.Location, leftOut map[string]bool, room int) (string, error) {
	if room <= 0 || tree == nil {
		return "", nil
	}
	var paths []string
	byPath := map[string][]schemas.Location{}
	for _, place := range places {
		if byPath[place.Path] == nil {
			paths = append(paths, place.Path)
		}
		byPath[place.Path] = append(byPath[place.Path], place)
	}
	others, err := neighbours(tree, byPath, leftOut)
	if err != nil {
		return "", err
	}
	contents, err := tree.Read(append(paths, others...))
	if err != nil {
		return "", err
	}
	var out strings.Builder
	add := func(block string, share int) bool {
		fits := len(block) <= (room-out.Len())/share
		if fits {
			out.WriteString(block)
		}
		return fits
	}
	for i, name := range paths {
		// One long file must not crowd out all that follow.
		if !add(numbered(name, contents[name], nil), min(len(paths)-i, 2)) {
			add(numbered(name, contents[name], byPath[name]), 1)
		}
	}
	for _, name := range others {
		add(numbered(name, contents[name], nil), 1)
	}
	return out.String(), nil
}

func neighbours(tree schemas.Tree, shown map[string][]schemas.Location, leftOut map[string]bool) ([]string, error) {
	family := func(name string) string { return path.Dir(name) + "/*" + path.Ext(name) }
	families := map[string]bool{}
	for name := range shown {
		families[family(name)] = path.Ext(name) != ""
	}
	all, err := tree.Paths()
	var found []string
	for _, name := range all {
		if len(found) < maxNeighbours && shown[name] == nil && !leftOut[name] && !strings.HasPrefix(path.Base(name), ".") && families[family(name)] {
			found = append(found, name)
		}
	}
	return found, err
}

// numbered gives a file's lines with their numbers: all of them, or those near the places.
func numbered(name string, content []byte, near []schemas.Location) string {
	content, err := text.Decode(content)
	if err != nil || bytes.IndexByte(content, 0) >= 0 {
		return ""
	}
	lines := strings.Split(strings.TrimSuffix(strings.ToValidUTF8(string(content), "?"), "\n"), "\n")
	wanted := make([]bool, len(lines))
	for _, place := range near {
		for i := max(place.Line-1-margin, 0); i < min(max(place.Line, place.EndLine)+margin, len(lines)); i++ {
			wanted[i] = true
		}
	}
	var out strings.Builder
	for i, line := range lines {
		if len(content) > 0 && (near == nil || wanted[i]) {
			fmt.Fprintf(&out, "%d\t%s\n", i+1, line)
		}
	}
	return Data("numbered lines of "+name+", after the change", out.String())
}
