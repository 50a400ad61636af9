// Package policydir reads the files of a policy: from a folder, an OPA bundle or a tree.
package policydir

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// folderName is where a repository keeps its policy.
const folderName = ".reviewctl"

const (
	maxFiles      = 5000
	maxDepth      = 32
	maxFileBytes  = 4 << 20
	maxTotalBytes = 32 << 20
)

// Read returns the files of a folder or of a bundle (.tar.gz) as clean UTF-8, by their path inside it. A change
// may have written the folder, so no symlink is followed out of it.
func Read(location string) (map[string][]byte, error) {
	files, _, err := ReadWithRevision(location)
	return files, err
}

// ReadWithRevision is Read, and also returns the revision in a bundle's manifest, if it has one.
func ReadWithRevision(location string) (files map[string][]byte, revision string, err error) {
	if link, err := os.Lstat(location); err == nil && link.Name() == folderName && link.Mode()&fs.ModeSymlink != 0 {
		return nil, "", errors.New("it is a symlink, which a commit's policy cannot be; name the folder that it leads to")
	}
	info, err := os.Stat(location)
	if err != nil {
		return nil, "", errors.Unwrap(err)
	}
	c := &collection{files: map[string][]byte{}}
	if info.IsDir() {
		err = c.readRoot(location)
	} else {
		err = c.readBundle(location)
	}
	if err != nil {
		return nil, "", err
	}
	files, err = Decode(c.files)
	return files, c.revision(), err
}

// FromTree returns the files below dir in a tree.
func FromTree(tree schemas.Tree, dir string) (map[string][]byte, error) {
	paths, err := tree.Paths()
	if err != nil {
		return nil, err
	}
	return readFromTree(tree, dir+"/", slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !strings.HasPrefix(name+"/", dir+"/") }))
}

// readFromTree returns some of a tree's files, by their path after the prefix.
func readFromTree(tree schemas.Tree, prefix string, paths []string) (map[string][]byte, error) {
	contents, err := tree.Read(paths)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, full := range paths {
		data, read := contents[full]
		name, inside := strings.CutPrefix(full, prefix)
		if !read || !inside {
			return nil, fmt.Errorf("%s cannot be read as part of a policy folder: it is a symlink, or too large", full)
		}
		files[name] = data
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

func (c *collection) read(name string, content io.Reader) error {
	data, err := text.ReadAll(content, maxFileBytes)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return c.add(name, data)
}
