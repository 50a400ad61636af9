// Package policydir reads the files of a policy: from a folder, an OPA bundle or a tree.
package policydir

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxFiles      = 5000
	maxDepth      = 32
	maxFileBytes  = 4 << 20
	maxTotalBytes = 32 << 20
)

// Read returns the files of a folder or of a bundle (.tar.gz) as clean UTF-8, by their path inside it.
func Read(location string) (map[string][]byte, error) {
	info, err := os.Stat(location)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	c := &collection{files: map[string][]byte{}}
	if !info.IsDir() {
		err = c.readBundle(location)
	} else if _, nested := os.Stat(filepath.Join(location, ".reviewctl")); nested == nil {
		err = fmt.Errorf("it holds a .reviewctl folder; name that: %s", filepath.Join(location, ".reviewctl"))
	} else {
		err = c.readFolder(location, "")
	}
	if err != nil {
		return nil, err
	}
	return Decode(c.files)
}

// FromTree returns the files below dir in a tree.
func FromTree(tree schemas.Tree, dir string) (map[string][]byte, error) {
	paths, err := tree.Paths()
	if err != nil {
		return nil, err
	}
	paths = slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !strings.HasPrefix(name+"/", dir+"/") })
	contents, err := tree.Read(paths)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, name := range paths {
		data, ok := contents[name]
		if !ok || name == dir {
			return nil, fmt.Errorf("%s cannot be read as part of a policy folder: it is a symlink, or too large", name)
		}
		files[strings.TrimPrefix(name, dir+"/")] = data
	}
	return Decode(files)
}

// Decode leaves out hidden files, and makes the policy's text clean UTF-8 however it was saved.
func Decode(files map[string][]byte) (map[string][]byte, error) {
	c := &collection{files: map[string][]byte{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if hidden(name) {
			continue
		}
		data, err := files[name], error(nil)
		if slices.Contains([]string{".rego", ".yaml", ".yml", ".json", ".md", ".tmpl"}, strings.ToLower(path.Ext(name))) {
			if data, err = text.DecodeStrict(data); err != nil {
				return nil, fmt.Errorf("%s: %w", name, err)
			}
		}
		if err := c.add(name, data); err != nil {
			return nil, err
		}
	}
	return c.files, nil
}

// Find looks for a folder called name at the root of the repository that holds start, and then in start.
// If there is none, it returns where one belongs.
func Find(start, name string) (string, bool) {
	dir := start
	if root, ok := RepositoryRoot(start); ok {
		dir = root
	}
	for _, candidate := range []string{filepath.Join(dir, name), filepath.Join(start, name)} {
		if info, err := os.Stat(candidate); err == nil && info.IsDir() {
			return candidate, true
		}
	}
	return filepath.Join(dir, name), false
}

// RepositoryRoot returns the nearest folder, from start upwards, that has a .git. It is relative if start is.
func RepositoryRoot(start string) (string, bool) {
	absolute, err := filepath.Abs(start)
	for dir := start; err == nil; dir = filepath.Join(dir, "..") {
		if _, err := os.Stat(filepath.Join(absolute, ".git")); err == nil {
			return dir, true
		}
		if filepath.Dir(absolute) == absolute {
			break
		}
		absolute = filepath.Dir(absolute)
	}
	return "", false
}

func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.Contains(name, "/.") }

// collection gathers files within the limits.
type collection struct {
	files   map[string][]byte
	bytes   int
	entries int
}

func (c *collection) add(name string, data []byte) error {
	c.files[name], c.bytes = data, c.bytes+len(data)
	switch {
	case len(data) > maxFileBytes:
		return fmt.Errorf("%s is larger than the limit of %d MiB", name, maxFileBytes>>20)
	case c.bytes > maxTotalBytes:
		return fmt.Errorf("the policy is larger than the limit of %d MiB", maxTotalBytes>>20)
	}
	return c.count()
}

func (c *collection) count() error {
	if c.entries++; c.entries > maxFiles {
		return fmt.Errorf("the policy has more than the limit of %d files", maxFiles)
	}
	return nil
}

func (c *collection) readFolder(root, inside string) error {
	if strings.Count(inside, "/") >= maxDepth {
		return fmt.Errorf("folders are nested more than %d deep; is there a loop of symlinks?", maxDepth)
	}
	entries, err := os.ReadDir(filepath.Join(root, inside))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := path.Join(inside, entry.Name()); !hidden(name) {
			if err := c.readEntry(root, name); err != nil {
				return err
			}
		}
	}
	return c.count()
}

func (c *collection) readEntry(root, name string) error {
	info, err := os.Stat(filepath.Join(root, name))
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return c.readFolder(root, name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	}
	data, err := text.ReadFile(filepath.Join(root, name), maxFileBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return c.add(name, data)
}
