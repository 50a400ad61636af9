package ground

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

// maxNamed bounds the files that one text names.
const maxNamed = 10

var fileName = regexp.MustCompile(`[\pL\pN_./@+-]*[\pL\pN_]`)

// Named returns the files that a text names, by their whole path or, if they are changed, by its end.
func (c *Code) Named(text string) []schemas.Place {
	if c.change == nil {
		return nil
	}
	var names []string
	for _, word := range fileName.FindAllString(text, -1) {
		if word = strings.TrimPrefix(word, "./"); has(c.paths, word) {
			names = append(names, word)
		} else if strings.Contains(word, ".") {
			for _, file := range c.change.Files {
				if strings.HasSuffix(file.Path, "/"+word) {
					names = append(names, file.Path)
				}
			}
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return lists.Map(names[:min(len(names), maxNamed)], func(name string) schemas.Place {
		return schemas.Place{Location: schemas.Location{Path: name}}
	})
}
