package patch

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	// unreadMark stands for the hunks that Read left out.
	unreadMark = "@@ too large to read @@"

	maxUnreadFiles = 100
	maxInputBytes  = 4 << 30
)

// Read returns a diff for Parse. While it is past Parse's limits, the hunks of its largest file are left out, and
// Parse gives that file as too large.
func Read(r io.Reader) ([]byte, error) {
	input := &io.LimitedReader{R: r, N: maxInputBytes}
	reader := bufio.NewReaderSize(input, 64<<10)
	kept := keptDiff{parts: []*part{{}}}
	for lineStart, afterName := true, false; ; {
		piece, err := reader.ReadSlice('\n')
		if lineStart && len(piece) > 0 {
			kept.startLine(piece, afterName)
			afterName = bytes.HasPrefix(piece, []byte("+++ "))
		}
		lineStart = err == nil
		switch fits := kept.add(piece, lineStart); {
		case !fits || input.N == 0:
			return nil, fmt.Errorf("the diff is larger than the limit of %d MiB or %d lines; split the change", MaxBytes>>20, maxLines)
		case errors.Is(err, io.EOF):
			return kept.text(), nil
		case err != nil && !errors.Is(err, bufio.ErrBufferFull):
			return nil, err
		}
	}
}

// part is all the hunks of one file, or the text between two files' hunks.
type part struct {
	text          []byte
	lines         int
	hunks, unread bool
}

// share is how much of the nearer limit the part's hunks take up.
func (p *part) share() float64 {
	if !p.hunks {
		return 0
	}
	return max(float64(len(p.text))/MaxBytes, float64(p.lines)/maxLines)
}

type keptDiff struct {
	parts                []*part
	bytes, lines, unread int
}

func (d *keptDiff) startLine(line []byte, afterName bool) {
	switch {
	case afterName && bytes.HasPrefix(line, []byte("@@ -")):
		d.parts = append(d.parts, &part{hunks: true})
	case d.parts[len(d.parts)-1].hunks && strings.IndexByte(" +-\\@\r\n", line[0]) < 0:
		d.parts = append(d.parts, &part{})
	}
}

// add keeps a piece of a line, and reports whether the diff can still be brought within the limits.
func (d *keptDiff) add(piece []byte, endsLine bool) bool {
	last := d.parts[len(d.parts)-1]
	if last.unread {
		return true
	}
	last.text, d.bytes = append(last.text, piece...), d.bytes+len(piece)
	if endsLine {
		last.lines, d.lines = last.lines+1, d.lines+1
	}
	for d.bytes > MaxBytes || d.lines > maxLines {
		largest := slices.MaxFunc(d.parts, func(a, b *part) int { return cmp.Compare(a.share(), b.share()) })
		if d.unread++; d.unread > maxUnreadFiles || !largest.hunks {
			return false
		}
		d.bytes, d.lines = d.bytes-len(largest.text)+len(unreadMark)+1, d.lines-largest.lines+1
		*largest = part{text: []byte(unreadMark + "\n"), lines: 1, hunks: true, unread: true}
	}
	return true
}

func (d *keptDiff) text() []byte {
	all := make([]byte, 0, d.bytes)
	for _, p := range d.parts {
		all = append(all, p.text...)
	}
	return all
}
