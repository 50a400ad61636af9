package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// revert undoes what a patch does to trusted files, as there is no base to restore them from.
func (s *Source) revert(root *os.Root, trust Trust) (reverted []string, err error) {
	words := trust.words()
	var named []fs.FileInfo
	for _, word := range words {
		if info, err := root.Stat(word); err == nil && !info.IsDir() {
			named = append(named, info)
		}
	}
	for _, file := range s.change.Files {
		info, missing := root.Lstat(file.Path)
		// A link or a folder on the way to a trusted file counts too.
		leadsThere := func(name string) bool { return strings.HasPrefix(path.Clean(name)+"/", file.Path+"/") }
		trusted := trust.matches(file.Path) || file.Status == schemas.FileRenamed && trust.matches(file.OldPath) ||
			slices.ContainsFunc(words, leadsThere) || trust.liesBelow(file.Path) ||
			missing == nil && slices.ContainsFunc(named, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
		if !trusted {
			continue
		}
		if err := undo(root, file); err != nil {
			return nil, fmt.Errorf("the patch changes %s, which this reviewer trusts, and that cannot be undone (%w); commit the change and use --base", file.Path, err)
		}
		reverted = append(reverted, file.Path)
	}
	return reverted, nil
}

// revertAll undoes the whole patch, but for the content of binary files.
func (s *Source) revertAll(root *os.Root, trust Trust) (err error) {
	for _, file := range s.change.Files {
		if trust.Removes(file.Path) || slices.Contains(ignoreLists, path.Base(file.Path)) {
			continue
		}
		switch file.Status {
		case schemas.FileCopied:
			file.Status = schemas.FileAdded
		case schemas.FileDeleted:
			file.Status, err = schemas.FileModified, errors.Join(root.MkdirAll(path.Dir(file.Path), 0o700), root.WriteFile(file.Path, nil, 0o600))
		case schemas.FileRenamed:
			err = errors.Join(root.MkdirAll(path.Dir(file.OldPath), 0o700), root.Rename(file.Path, file.OldPath))
			file.Status, file.Path = schemas.FileModified, file.OldPath
		}
		if err == nil && (file.Status == schemas.FileAdded || len(file.Hunks) > 0) {
			err = undo(root, file)
		}
		if err != nil {
			return fmt.Errorf("the patch to %s cannot be undone (%w); commit the change and use --base", file.Path, err)
		}
	}
	return nil
}

func undo(root *os.Root, file schemas.File) error {
	if file.Status == schemas.FileAdded {
		return root.RemoveAll(file.Path)
	}
	if info, err := root.Lstat(file.Path); err != nil || !info.Mode().IsRegular() || file.Status != schemas.FileModified || file.Binary {
		return errors.New("it is no edit of a text file")
	}
	content, err := root.ReadFile(file.Path)
	if err != nil {
		return err
	}
	ending := "\n"
	if strings.Contains(string(content), "\r\n") {
		ending = "\r\n"
	}
	added, removed := file.Added(), file.Removed()
	var old []string
	putBack := func() {
		for len(removed) > 0 && removed[0].Line == len(old)+1 {
			old, removed = append(old, removed[0].Text+ending), removed[1:]
		}
	}
	number := 0
	for line := range strings.Lines(string(content)) {
		if number++; len(added) > 0 && added[0].Line == number && added[0].Text == strings.TrimRight(line, "\r\n") {
			added = added[1:]
			continue
		}
		putBack()
		old = append(old, line)
	}
	if putBack(); len(added)+len(removed) > 0 {
		return errors.New("the tree does not match the patch")
	}
	return root.WriteFile(file.Path, []byte(strings.Join(old, "")), 0o600)
}
