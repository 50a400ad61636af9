package patch

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/reviewctl/reviewctl/schemas"
)

// hunk reads the hunk whose header is the current line. go-gitdiff gets one at a time, so that the scan goes on
// where the hunk ends.
func (s *scanner) hunk() (schemas.Hunk, error) {
	end := 0
	for line := range strings.Lines(s.rest) {
		if strings.IndexByte(" +-\\\n", line[0]) < 0 {
			break
		}
		end += len(line)
	}
	parsed, err := parseAlone("--- a/file\n+++ b/file\n" + s.line + "\n" + s.rest[:end])
	if err != nil {
		return schemas.Hunk{}, fmt.Errorf("the hunk that starts here is cut off or malformed (%w)", err)
	}
	fragment := parsed.TextFragments[0]
	if !isRange(fragment.OldPosition, fragment.OldLines) || !isRange(fragment.NewPosition, fragment.NewLines) {
		return schemas.Hunk{}, fmt.Errorf("the hunk header is malformed; lines are numbered from 1 to %d", schemas.MaxLine)
	}
	hunk := schemas.Hunk{Lines: make([]string, len(fragment.Lines)), Span: schemas.Span{
		OldStart: int(fragment.OldPosition), OldLines: int(fragment.OldLines),
		NewStart: int(fragment.NewPosition), NewLines: int(fragment.NewLines),
	}}
	s.next()
	for i := range hunk.Lines {
		hunk.Lines[i] = cleanLine(s.line)
		s.next()
		for s.at(`\ `) { // No newline at end of file
			hunk.OldUnterminated = hunk.OldUnterminated || hunk.Lines[i][0] != '+'
			s.next()
		}
	}
	return hunk, nil
}

func isRange(start, lines int64) bool {
	return start <= schemas.MaxLine-lines && (start > 0 || start == 0 && lines == 0)
}

// cleanLine returns a hunk's line, which shares the diff's memory unless it needs mending.
func cleanLine(line string) string {
	line = cmp.Or(strings.TrimRight(line, "\r"), " ")
	if content, marked := strings.CutPrefix(line[1:], "\ufeff"); marked {
		line = line[:1] + content
	}
	return strings.ToValidUTF8(line, "\ufffd")
}

// parseAlone hands part of one file's diff to go-gitdiff, under a stand-in name.
func parseAlone(part string) (*gitdiff.File, error) {
	parsed, _, err := gitdiff.Parse(strings.NewReader("diff --git a/file b/file\n" + part))
	if err != nil {
		// Its line numbers count from the stand-in header.
		said := strings.SplitN(err.Error(), ": ", 3)
		return nil, errors.New(said[len(said)-1])
	}
	if len(parsed) != 1 {
		return nil, errors.New("the file header is malformed")
	}
	return parsed[0], nil
}
