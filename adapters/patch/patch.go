// Package patch reads unified diffs, as git, diff -u and format-patch write them.
package patch

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// MaxBytes is the size of the largest diff that Parse reads.
const MaxBytes = 128 << 20

const (
	maxLines = 3_000_000
	maxFiles = 100_000
)

// Parse returns the files of a diff, in its order. Empty input has no files; any other text without a diff is
// an error, and so is a diff that cannot be read in full.
func Parse(data []byte) ([]schemas.File, error) {
	diff, err := plainText(data)
	if err != nil {
		return nil, err
	}
	sections, err := split(diff)
	if err != nil {
		return nil, err
	}
	if start := strings.TrimSpace(diff); len(sections) == 0 && start != "" {
		start, _, _ = strings.Cut(start, "\n")
		return nil, fmt.Errorf("no unified diff in text that starts with %q; make one with `git diff` or `diff -u`", text.Clip(start, 60))
	}
	return files(sections)
}

var colour = regexp.MustCompile("\x1b\\[[0-9;:]*[mK]")

func plainText(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", fmt.Errorf("the diff is larger than the limit of %d MiB", MaxBytes>>20)
	}
	data, err := text.Decode(data)
	if err != nil {
		return "", err
	}
	diff := string(data)
	// No line of a plain diff starts with an escape, so one that holds escapes as content keeps them.
	if strings.HasPrefix(diff, "\x1b[") || strings.Contains(diff, "\n\x1b[") {
		diff = colour.ReplaceAllLiteralString(diff, "")
	}
	return diff, nil
}

func files(sections []section) ([]schemas.File, error) {
	roots := findRoots(sections)
	files := make([]schemas.File, 0, len(sections))
	index := make(map[string]int, len(sections))
	renamedAt := map[string]int{}
	for _, s := range sections {
		file, err := s.file(roots)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", s.line, err)
		}
		at, twice := index[file.Path]
		if twice && changesType(files[at], file) {
			files[at] = joinTypes(files[at], file)
			continue
		}
		if twice {
			return nil, fmt.Errorf("line %d: %q %w", s.line, file.Path, errSeries)
		}
		if file.Status == schemas.FileRenamed {
			renamedAt[file.OldPath] = s.line
		}
		index[file.Path] = len(files)
		files = append(files, file)
	}
	for _, file := range files {
		if line, ok := renamedAt[file.Path]; ok {
			return nil, fmt.Errorf("line %d: %q %w", line, file.Path, errSeries)
		}
	}
	return files, nil
}

var errSeries = errors.New("is changed twice, as in a series of patches; give one diff of the whole change, such as `git diff BASE...HEAD`")

// changesType recognises how git shows a file that becomes a symlink or a submodule: deleted, then added.
func changesType(first, second schemas.File) bool {
	return first.Status == schemas.FileDeleted && second.Status == schemas.FileAdded &&
		len(first.Hunks) <= 1 && len(second.Hunks) <= 1
}

func joinTypes(deleted, added schemas.File) schemas.File {
	file := added
	file.Status, file.OldMode, file.Binary = schemas.FileModified, deleted.OldMode, deleted.Binary || added.Binary
	if file.TooLarge {
		return file
	}
	var whole schemas.Hunk
	for _, hunk := range append(deleted.Hunks, added.Hunks...) {
		whole.OldStart, whole.OldLines = cmp.Or(whole.OldStart, hunk.OldStart), whole.OldLines+hunk.OldLines
		whole.NewStart, whole.NewLines = cmp.Or(whole.NewStart, hunk.NewStart), whole.NewLines+hunk.NewLines
		whole.Lines = append(whole.Lines, hunk.Lines...)
		file.Hunks = []schemas.Hunk{whole}
	}
	return file
}
