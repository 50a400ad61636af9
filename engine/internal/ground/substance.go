package ground

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Ledgers hold what this file and comments.go compute. After a change to either, a cosmetic edit counts as a real one
// for the blockers that were stored before it.

// substance is a view's code without comments, white space and line breaks.
type substance struct {
	text string
	// starts holds where each row starts in text, and then its length.
	starts []int
}

// substanceContext is how many bytes on each side identify code whose lines have been joined to their neighbours.
const substanceContext = 48

func (v *view) substanceAs(name string) *substance {
	if v.substance != nil {
		return v.substance
	}
	var joined strings.Builder
	s := &substance{starts: []int{0}}
	for line := range strings.Lines(syntaxOf(name).strip(v.source())) {
		joined.WriteString(strings.TrimSuffix(line, "\n"))
		s.starts = append(s.starts, joined.Len())
	}
	s.text, v.substance = joined.String(), s
	return s
}

// substanceOf describes the code that an anchor cites. It is "" for lines that are all comment: an edit of those counts.
func (f *file) substanceOf(a schemas.Anchor) string {
	if a.Side == schemas.SideOld || f.opaque != "" {
		return ""
	}
	v := f.side(a.Side)
	s := v.substanceAs(a.Path)
	from, to := 0, len(s.text)
	if a.Line > 0 {
		from, to = s.starts[v.index(a.Line)], s.starts[v.index(a.Line+a.Lines)]
	}
	if from == to {
		return ""
	}
	return fmt.Sprintf("%d:%x:%s", to-from, polynomial(s.text[from:to]), s.around(from, to))
}

func (s *substance) around(from, to int) string {
	return digest(s.text[max(from-substanceContext, 0):min(to+substanceContext, len(s.text))])[:8]
}

// sameSubstance finds an anchor's code where only its comments, white space or wrapping have changed.
func (f *file) sameSubstance(a schemas.Anchor) (at lines, same bool) {
	var length int
	var hash uint64
	var around string
	if _, err := fmt.Sscanf(a.Substance, "%d:%x:%s", &length, &hash, &around); err != nil || length <= 0 {
		return at, false
	}
	if a.Line == 0 {
		return at, f.substanceOf(a) == a.Substance
	}
	v := f.side(a.Side)
	s := v.substanceAs(a.Path)
	lineAt := func(offset int) int { return v.rows[sort.SearchInts(s.starts, offset+1)-1].number }
	var wholeLines []lines
	for _, from := range s.occurrences(length, hash) {
		at = lines{lineAt(from), lineAt(from + length - 1)}
		if s.around(from, from+length) == around {
			return at, true
		}
		if s.startsRow(from) && s.startsRow(from+length) {
			wholeLines = append(wholeLines, at)
		}
	}
	// With fewer copies than before, the cited one may be the one that was mended.
	copies := len(wholeLines)
	// An exact copy has been weighed already, and found to be other code.
	wholeLines = slices.DeleteFunc(wholeLines, func(at lines) bool { return f.anchor(withLines(locationOf(a), at)).Code == a.Code })
	if copies < a.Copies || len(wholeLines) == 0 {
		return lines{}, false
	}
	cited := lines{a.Line, a.Line}
	return slices.MinFunc(wholeLines, func(x, y lines) int { return x.distance(cited) - y.distance(cited) }), true
}

func (s *substance) startsRow(offset int) bool {
	_, found := slices.BinarySearch(s.starts, offset)
	return found
}

// occurrences rolls the hash along the text, since a ledger keeps the hash of the code and not the code.
func (s *substance) occurrences(length int, hash uint64) (offsets []int) {
	rolling, power := uint64(0), uint64(1)
	for i := range len(s.text) {
		rolling = rolling*printBase + uint64(s.text[i])
		if i < length {
			power *= printBase
		} else {
			rolling -= power * uint64(s.text[i-length])
		}
		if i+1 >= length && rolling == hash {
			offsets = append(offsets, i+1-length)
		}
	}
	return offsets
}

func polynomial(text string) (hash uint64) {
	for i := range len(text) {
		hash = hash*printBase + uint64(text[i])
	}
	return hash
}
