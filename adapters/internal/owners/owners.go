// Package owners reads a CODEOWNERS file as GitHub, GitLab and Gitea do. As they do, it skips a line that it cannot read.
package owners

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hmarr/codeowners"
)

// Places are where the file may be. The first that exists counts.
var Places = []string{".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS", ".gitlab/CODEOWNERS", ".gitea/CODEOWNERS", ".forgejo/CODEOWNERS"}

// File is a list of sections. In each, the last line that matches a path names its owners.
type File [][]line

type line struct {
	matches func(path string) bool
	owners  []string
}

var (
	sectionHeader = regexp.MustCompile(`^\^?\[([^\]]+)\](?:\[\d+\])?(\s.*)?$`)
	field         = regexp.MustCompile(`(?:\\.|\S)+`)
	unusual       = regexp.MustCompile(`\\?[^\w*?./@\\()-]`)
)

// Parse reads the file that was found at one of Places.
func Parse(place, text string) File {
	file, sections, current := File{nil}, map[string]int{}, 0
	var defaults []string
	for row := range strings.Lines(text) {
		row = strings.TrimSpace(row)
		header, fields := sectionHeader.FindStringSubmatch(row), field.FindAllString(row, -1)
		switch {
		case row == "" || row[0] == '#':
		case path.Dir(place) == ".gitea" || path.Dir(place) == ".forgejo":
			// There, every line that matches adds its owners.
			file = append(file, []line{{expression(fields[0]), names(fields[1:])}})
		case header != nil:
			name := strings.ToLower(header[1])
			if sections[name] == 0 {
				sections[name], file = len(file), append(file, nil)
			}
			current, defaults = sections[name], names(strings.Fields(header[2]))
		default:
			pattern, excluded := strings.CutPrefix(fields[0], "!")
			// GitLab looks for a relative path in every folder. Only GitLab has sections.
			if (path.Dir(place) == ".gitlab" || current > 0) && !strings.HasPrefix(pattern, "/") && strings.Contains(strings.TrimSuffix(pattern, "/"), "/") {
				pattern = "**/" + pattern
			}
			owners := names(fields[1:])
			if len(owners) == 0 && !excluded {
				owners = defaults
			}
			file[current] = append(file[current], line{glob(pattern), owners})
		}
	}
	return file
}

// Of returns a path's owners, as the file spells them.
func (f File) Of(path string) []string {
	var owners []string
	for _, section := range f {
		for _, l := range slices.Backward(section) {
			if l.matches(path) {
				owners = append(owners, l.owners...)
				break
			}
		}
	}
	slices.Sort(owners)
	return slices.Compact(owners)
}

// names returns the fields before a comment.
func names(fields []string) []string {
	if i := slices.IndexFunc(fields, func(f string) bool { return f[0] == '#' }); i >= 0 {
		return fields[:i]
	}
	return fields
}

func glob(pattern string) func(string) bool {
	rules, err := codeowners.ParseFile(strings.NewReader(spelledOut(pattern)))
	return func(path string) bool {
		if err != nil || len(rules) == 0 {
			return false
		}
		matched, _ := rules[0].Match(spelledOut(path)) // It never fails.
		return matched
	}
}

// spelledOut replaces the characters that the forges accept in a pattern and the library does not, such as é and $.
func spelledOut(name string) string {
	plain := func(r rune) bool {
		return r >= '.' && r <= '9' || r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' || r == '_' || r == '-'
	}
	if !strings.ContainsFunc(name, func(r rune) bool { return !plain(r) }) {
		return name
	}
	return unusual.ReplaceAllStringFunc(name, func(s string) string { return fmt.Sprintf("+%x+", strings.TrimPrefix(s, `\`)) })
}

// expression reads Gitea's pattern: a regular expression for the whole path, in which a backslash is doubled.
func expression(pattern string) func(string) bool {
	pattern, negated := strings.CutPrefix(strings.ReplaceAll(pattern, `\\`, `\`), "!")
	compiled, err := regexp.Compile("^(?:" + pattern + ")$")
	return func(path string) bool { return err == nil && compiled.MatchString(path) != negated }
}
