package patch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas"
)

// The words of "\ No newline at end of file" depend on the locale. As in git apply, only their length is checked.
const minMarkerBytes = 11

// hunk reads the hunk whose header is the current line.
func (s *scanner) hunk() (schemas.Hunk, error) {
	span, ok := parseSpan(s.line)
	if !ok {
		return schemas.Hunk{}, errors.New("the hunk header is malformed")
	}
	start, first := s.number, len(s.kept)
	fault := func(what string) (schemas.Hunk, error) {
		return schemas.Hunk{}, fmt.Errorf("the hunk that starts at line %d %s", start, what)
	}
	oldLeft, newLeft, edits := span.OldLines, span.NewLines, false
	for s.next(); oldLeft > 0 || newLeft > 0 || s.at(`\ `); s.next() {
		switch {
		case s.done:
			return fault("is cut off")
		case s.line == "" || s.line[0] == ' ':
			oldLeft, newLeft = oldLeft-1, newLeft-1
		case s.line[0] == '-':
			oldLeft, edits = oldLeft-1, true
		case s.line[0] == '+':
			newLeft, edits = newLeft-1, true
		case s.at(`\ `) && len(s.line) >= minMarkerBytes:
			continue
		default:
			return fault("is cut off, or a line has lost its leading space, + or -")
		}
		if oldLeft < 0 || newLeft < 0 {
			return fault("does not have the lines that its header says")
		}
		s.kept = append(s.kept, cleanLine(s.line))
	}
	if !edits {
		return fault("has no changes")
	}
	return schemas.Hunk{Span: span, Lines: slices.Clip(s.kept[first:])}, nil
}

// cleanLine returns a hunk's line, which shares the diff's memory unless it needs mending.
func cleanLine(line string) string {
	line = cmp.Or(strings.TrimRight(line, "\r"), " ")
	if content, marked := strings.CutPrefix(line[1:], "\ufeff"); marked {
		line = line[:1] + content
	}
	if !utf8.ValidString(line) {
		return strings.ToValidUTF8(line, "\ufffd")
	}
	return line
}

// parseSpan reads a header such as "@@ -10,3 +10,4 @@ func main() {".
func parseSpan(header string) (span schemas.Span, ok bool) {
	ranges, _, closed := strings.Cut(strings.TrimPrefix(header, "@@ -"), " @@")
	before, after, _ := strings.Cut(ranges, " +")
	var oldOK, newOK bool
	span.OldStart, span.OldLines, oldOK = parseRange(before)
	span.NewStart, span.NewLines, newOK = parseRange(after)
	return span, closed && oldOK && newOK
}

func parseRange(field string) (first, count int, ok bool) {
	from, length, hasLength := strings.Cut(field, ",")
	if !hasLength {
		length = "1"
	}
	start, startErr := strconv.ParseUint(from, 10, 30)
	lines, linesErr := strconv.ParseUint(length, 10, 30)
	return int(start), int(lines), startErr == nil && linesErr == nil && start+lines <= schemas.MaxLine && (start > 0 || lines == 0)
}
