package patch

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
)

const devNull = "/dev/null"

// roots are the folders that a diff puts before its old and new names, such as "a/" and "b/".
type roots struct{ old, new string }

// findRoots learns them from the first file that has both names, for the files that have only one.
func findRoots(sections []section) roots {
	for _, s := range sections {
		oldName, newName := name(s.old), name(s.new)
		if rest, ok := shared(oldName, newName); ok && rest != "" && rest != devNull {
			return roots{strings.TrimSuffix(oldName, rest), strings.TrimSuffix(newName, rest)}
		}
	}
	return roots{"a/", "b/"}
}

// shared returns the path that two names have in common: all of it under --no-prefix, or what follows their
// first folders.
func shared(oldName, newName string) (string, bool) {
	if oldName == newName {
		return newName, true
	}
	_, oldRest, _ := strings.Cut(oldName, "/")
	_, newRest, _ := strings.Cut(newName, "/")
	return newRest, oldRest == newRest && newRest != "" && oldName != devNull && newName != devNull
}

// paths returns the file's path, and its old one if it is renamed or copied.
func (s section) paths(roots roots) (newPath, oldPath string, err error) {
	if s.from != "" || s.to != "" {
		if strings.HasSuffix(s.from, " ") && !strings.Contains(s.both, s.from+" ") { // Spaces at the ends of these lines are not part of the names.
			s.from, s.to = strings.TrimRight(s.from, " "), strings.TrimRight(s.to, " ")
		}
		if oldPath, err = inside(unquote(s.from)); err != nil {
			return "", "", err
		}
		newPath, err = inside(unquote(s.to))
		return newPath, oldPath, err
	}
	if newPath, err = s.path(roots); err != nil {
		return "", "", err
	}
	newPath, err = inside(newPath)
	return newPath, "", err
}

func (s section) path(roots roots) (string, error) {
	oldName, newName := name(s.old), name(s.new)
	found, ok := gitPath(s.both)
	if !ok {
		found, ok = gitPath(strings.TrimRight(s.both, " "))
	}
	if ok {
		for _, other := range []string{oldName, newName} {
			if other != "" && other != devNull && other != found && !strings.HasSuffix(other, "/"+found) {
				return "", fmt.Errorf("the file header names both %.200q and %.200q", found, other)
			}
		}
		return found, nil
	}
	if found, ok := shared(oldName, newName); ok {
		return found, nil
	}
	if newName == devNull {
		return strings.TrimPrefix(oldName, roots.old), nil
	}
	if oldName == devNull || strings.HasPrefix(oldName, roots.old) {
		return strings.TrimPrefix(newName, roots.new), nil
	}
	if strings.HasPrefix(newName, oldName) { // The new one is a scratch copy, such as main.c.new.
		return oldName, nil
	}
	return newName, nil
}

// gitPath reads the two names of a "diff --git" line. Either may hold spaces, so it looks for the space at
// which they agree.
func gitPath(both string) (string, bool) {
	if first, err := strconv.QuotedPrefix(both); err == nil && both[0] == '"' {
		return shared(unquote(first), unquote(strings.TrimPrefix(both[len(first):], " ")))
	}
	for i := range len(both) {
		if both[i] != ' ' {
			continue
		}
		if found, ok := shared(both[:i], both[i+1:]); ok {
			return found, true
		}
	}
	return "", false
}

// name reads a "---" or "+++" line, where a tab sets off the time and ends a name that has spaces.
func name(field string) string {
	field, _, ended := strings.Cut(field, "\t")
	if !ended {
		field = strings.TrimRight(field, " ")
	}
	return unquote(field)
}

// binaryNames reads "Binary files OLD and NEW differ", and gives each name as a "---" line has it.
func binaryNames(line string) (oldField, newField string, ok bool) {
	names := strings.TrimSuffix(strings.TrimPrefix(strings.TrimRight(line, " "), "Binary files "), " differ")
	oldName, newName, _ := strings.Cut(names, " and ")
	oldName, oldOK := shellUnquote(oldName)
	newName, newOK := shellUnquote(newName)
	return oldName + "\t", newName + "\t", oldOK && newOK && strings.Count(names, " and ") == 1 && !strings.Contains(names, "\t")
}

// shellUnquote takes off the single quotes that newer GNU diffs put around a name. It fails on one with escapes.
func shellUnquote(field string) (string, bool) {
	inner, quoted := strings.CutPrefix(field, "'")
	if !quoted {
		return field, true
	}
	inner, rest, closed := strings.Cut(inner, "'")
	return inner, closed && rest == ""
}

// absent recognises how git, diff -N and Subversion mark the side on which a file does not exist.
func absent(field string) bool {
	_, stamp, _ := strings.Cut(field, "\t")
	return name(field) == devNull || stamp == "(nonexistent)" ||
		strings.HasPrefix(stamp, "1970-01-01 ") || strings.HasPrefix(stamp, "1969-12-31 ")
}

func unquote(field string) string {
	if !strings.HasPrefix(field, `"`) {
		return field
	}
	// Unquote would replace the bytes of a name that is not UTF-8.
	var escaped strings.Builder
	for _, b := range []byte(field) {
		if b < 0x80 {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, `\%o`, b)
		}
	}
	plain, _ := strconv.Unquote(escaped.String())
	return cmp.Or(plain, field)
}

// inside cleans a path, and refuses one that is not below the root.
func inside(name string) (string, error) {
	clean := path.Clean(name)
	if clean == "." || strings.ContainsRune(name, 0) {
		return "", errors.New("the file header has no usable name")
	}
	drive := len(clean) > 2 && clean[1] == ':' && (clean[2] == '/' || clean[2] == '\\')
	if path.IsAbs(clean) || drive || slices.Contains(strings.Split(name, "/"), "..") {
		return "", fmt.Errorf("the path %.200q leaves the tree; make the diff from the root of the repository", name)
	}
	return clean, nil
}
