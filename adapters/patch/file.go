package patch

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/reviewctl/reviewctl/schemas"
)

func (s section) file(roots roots) (schemas.File, error) {
	parsed, err := parseAlone(strings.Join(s.header, "\n") + "\n")
	if err != nil {
		return schemas.File{}, err
	}
	file := schemas.File{
		Status: s.status(parsed), Binary: s.binary, OldMode: octal(parsed.OldMode), Mode: octal(parsed.NewMode), Hunks: s.hunks,
		TooLarge: s.tooLarge,
	}
	if file.Status != schemas.FileDeleted {
		file.Mode = cmp.Or(file.Mode, file.OldMode)
	}
	if file.Path, file.OldPath, err = s.paths(roots); err != nil {
		return file, err
	}
	file.Generated = isLockFile(file.Path) && isLockFile(cmp.Or(file.OldPath, file.Path))
	if len(file.Hunks) == 0 && !file.Binary && !file.TooLarge && expectsHunks(parsed, file) {
		return file, fmt.Errorf("the diff of %q is cut off after its header", file.Path)
	}
	return file, checkHunks(file)
}

func (s section) status(parsed *gitdiff.File) schemas.FileStatus {
	switch {
	case parsed.IsRename:
		return schemas.FileRenamed
	case parsed.IsCopy:
		return schemas.FileCopied
	case parsed.IsNew || absent(s.old) && (s.hunks == nil || s.hunks[0].OldStart == 0):
		return schemas.FileAdded
	case parsed.IsDelete || absent(s.new) && (s.hunks == nil || s.hunks[0].NewStart == 0):
		return schemas.FileDeleted
	}
	return schemas.FileModified
}

// expectsHunks reports whether the header says that the contents differ.
func expectsHunks(parsed *gitdiff.File, file schemas.File) bool {
	switch file.Status {
	case schemas.FileDeleted: // git diff --irreversible-delete leaves them out.
		return false
	case schemas.FileAdded:
		return parsed.NewOIDPrefix != "" && !emptyBlob(parsed.NewOIDPrefix)
	case schemas.FileModified:
		return file.Mode == file.OldMode || parsed.OldOIDPrefix != parsed.NewOIDPrefix
	}
	return parsed.OldOIDPrefix != parsed.NewOIDPrefix
}

// emptyBlob recognises the id of an empty file, under SHA-1 and under SHA-256.
func emptyBlob(id string) bool {
	return strings.HasPrefix(id, "e69d") || strings.HasPrefix(id, "473a")
}

func checkHunks(file schemas.File) error {
	oldEnd, newEnd := 0, 0
	for _, hunk := range file.Hunks {
		if hunk.OldLines > 0 && hunk.OldStart < oldEnd || hunk.NewLines > 0 && hunk.NewStart < newEnd {
			return fmt.Errorf("%q: its hunks overlap or are out of order", file.Path)
		}
		oldEnd, newEnd = max(oldEnd, hunk.OldStart+hunk.OldLines), max(newEnd, hunk.NewStart+hunk.NewLines)
		if file.Status == schemas.FileAdded && (hunk.OldLines > 0 || hunk.NewStart != 1) {
			return fmt.Errorf("%q is new, but its hunk does not add the whole file", file.Path)
		}
		if file.Status == schemas.FileDeleted && (hunk.NewLines > 0 || hunk.OldStart != 1) {
			return fmt.Errorf("%q is deleted, but its hunk does not remove the whole file", file.Path)
		}
	}
	return nil
}

func octal(mode os.FileMode) string {
	if mode == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(mode), 8)
}
