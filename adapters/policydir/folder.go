package policydir

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

func (c *collection) readRoot(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if _, err := root.Lstat(folderName); err == nil {
		return fmt.Errorf("it holds a %s folder; name that: %s", folderName, filepath.Join(dir, folderName))
	}
	return c.readFolder(root.FS(), ".")
}

func (c *collection) readFolder(root fs.FS, dir string) error {
	if strings.Count(dir, "/") >= maxDepth {
		return fmt.Errorf("folders are nested more than %d deep", maxDepth)
	}
	entries, err := fs.ReadDir(root, dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if name := path.Join(dir, entry.Name()); !hidden(name) {
			if err := c.readEntry(root, name, entry); err != nil {
				return err
			}
		}
	}
	return c.count()
}

func (c *collection) readEntry(root fs.FS, name string, entry fs.DirEntry) error {
	info, err := fs.Stat(root, name)
	switch {
	case err != nil && entry.Type() == fs.ModeSymlink:
		return fmt.Errorf("%s is a symlink that is broken, loops or leaves the folder; put the file itself there", name)
	case err != nil:
		return err
	case info.IsDir():
		return c.readFolder(root, name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	}
	file, err := root.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	return c.read(name, file)
}
