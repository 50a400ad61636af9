package patch

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/reviewctl/reviewctl/schemas"
)

func (s section) file(roots roots) (schemas.File, error) {
	parsed, err := s.parse()
	if err != nil {
		return schemas.File{}, err
	}
	file := schemas.File{Status: s.status(parsed), Binary: s.binary, OldMode: octal(parsed.OldMode), Mode: octal(parsed.NewMode)}
	if file.Status != schemas.FileDeleted {
		file.Mode = cmp.Or(file.Mode, file.OldMode)
	}
	if file.Path, file.OldPath, err = s.paths(roots); err != nil {
		return file, err
	}
	if file.Hunks, err = hunks(parsed.TextFragments, s.hunks); err != nil {
		return file, fmt.Errorf("%q: %w", file.Path, err)
	}
	if len(file.Hunks) == 0 && !file.Binary && expectsHunks(parsed, file) {
		return file, fmt.Errorf("the diff of %q is cut off after its header", file.Path)
	}
	return file, checkWhole(file)
}

// parse hands the section to go-gitdiff under a stand-in name.
func (s section) parse() (*gitdiff.File, error) {
	header := append([]string{"diff --git a/file b/file"}, s.header...)
	parsed, _, err := gitdiff.Parse(&lineReader{strings.Join(header, "\n") + "\n", s.hunks})
	if err != nil {
		// Its line numbers count from the stand-in header.
		parts := strings.SplitN(err.Error(), ": ", 3)
		return nil, errors.New(strings.ReplaceAll(parts[len(parts)-1], "fragment", "hunk"))
	}
	if len(parsed) != 1 {
		return nil, errors.New("the file header is malformed")
	}
	return parsed[0], nil
}

// lineReader reads one string and then another. Go-gitdiff takes lines from it without copying them.
type lineReader struct{ now, later string }

func (r *lineReader) ReadString(delim byte) (string, error) {
	if r.now == "" {
		r.now, r.later = r.later, ""
	}
	end, err := strings.IndexByte(r.now, delim)+1, error(nil)
	if end == 0 {
		end, err = len(r.now), io.EOF
	}
	line := r.now[:end]
	r.now = r.now[end:]
	return line, err
}

func (r *lineReader) Read(p []byte) (int, error) {
	r.now, r.later = r.now+r.later, ""
	count, err := strings.NewReader(r.now).Read(p)
	r.now = r.now[count:]
	return count, err
}

func (s section) status(parsed *gitdiff.File) schemas.FileStatus {
	switch {
	case parsed.IsRename:
		return schemas.FileRenamed
	case parsed.IsCopy:
		return schemas.FileCopied
	case parsed.IsNew || absent(s.old) && (s.binary || strings.HasPrefix(s.hunks, "@@ -0,0 ")):
		return schemas.FileAdded
	case parsed.IsDelete || absent(s.new) && (s.binary || parsed.TextFragments[0].NewPosition == 0):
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

func checkWhole(file schemas.File) error {
	for _, hunk := range file.Hunks {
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

func hunks(fragments []*gitdiff.TextFragment, source string) ([]schemas.Hunk, error) {
	var hunks []schemas.Hunk
	var oldEnd, newEnd int64
	s := &scanner{rest: source}
	for _, f := range fragments {
		if f.OldLines > 0 && f.OldPosition < oldEnd || f.NewLines > 0 && f.NewPosition < newEnd {
			return nil, errors.New("its hunks overlap or are out of order")
		}
		oldEnd, newEnd = max(oldEnd, f.OldPosition+f.OldLines), max(newEnd, f.NewPosition+f.NewLines)
		hunks = append(hunks, schemas.Hunk{
			Span: schemas.Span{
				OldStart: int(f.OldPosition), OldLines: int(f.OldLines),
				NewStart: int(f.NewPosition), NewLines: int(f.NewLines),
			},
			Lines: s.take(len(f.Lines)),
		})
	}
	return hunks, nil
}

// take returns the next lines of hunks, which share the diff's memory unless they need mending.
func (s *scanner) take(count int) []string {
	lines := make([]string, 0, count)
	for len(lines) < count {
		if s.next(); s.at("@", `\`) {
			continue
		}
		line := cmp.Or(strings.TrimRight(s.line, "\r"), " ")
		if content, marked := strings.CutPrefix(line[1:], "\ufeff"); marked {
			line = line[:1] + content
		}
		if !utf8.ValidString(line) {
			line = strings.ToValidUTF8(line, "\ufffd")
		}
		lines = append(lines, line)
	}
	return lines
}
