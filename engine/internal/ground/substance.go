package ground

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Ledgers hold what this file, comments.go and strip.go compute. After a change to them, a cosmetic edit counts as a real one
// for the blockers that were stored before it.

// substance is a view's code without comments, white space and line breaks.
type substance struct {
	text string
	// starts holds where each row starts in text, and then its length.
	starts []int
}

// substanceContext is how many bytes on each side identify code whose lines have been joined to their neighbours.
const substanceContext = 48

// commentPrefix marks the substance of lines that are all comment. It is their words.
const commentPrefix = "comment:"

func (v *view) substanceAs(language syntax) *substance {
	if v.substances == nil {
		v.substances = map[syntax]*substance{}
	}
	if v.substances[language] == nil {
		var joined strings.Builder
		starts := []int{0}
		for line := range strings.Lines(language.strip(v.source())) {
			joined.WriteString(strings.TrimSuffix(line, "\n"))
			starts = append(starts, joined.Len())
		}
		v.substances[language] = &substance{joined.String(), starts}
	}
	return v.substances[language]
}

// substanceOf describes the code that an anchor cites. That is the whole file, if it cites no line that the file has.
func (f *file) substanceOf(a schemas.Anchor) string {
	v := f.side(a.Side)
	if a.Side == schemas.SideOld || f.opaque != "" || a.Code == "" && a.Line > 0 && !v.whole {
		return ""
	}
	cited := lines{0, schemas.MaxLine}
	if p := f.printsOf(a.Side); a.Code != "" {
		cited = p.lines(p.run(citedLines(locationOf(a))))
	}
	describe := func(prefix string, s *substance) string {
		from, to := s.starts[v.index(cited.first)], s.starts[v.index(cited.last+1)]
		if from == to {
			return ""
		}
		return fmt.Sprintf("%s%d:%x:%s", prefix, to-from, polynomial(s.text[from:to]), s.around(from, to))
	}
	if code := describe("", v.substanceAs(syntaxOf(a.Path))); code != "" {
		return code
	}
	return describe(commentPrefix, v.substanceAs(syntax{lexer: commentMarks}))
}

func (s *substance) around(from, to int) string {
	return digest(s.text[max(from-substanceContext, 0):min(to+substanceContext, len(s.text))])[:8]
}

// sameSubstance finds an anchor's code where only its comments, white space or wrapping have changed.
func (f *file) sameSubstance(a schemas.Anchor) (at lines, same bool) {
	var length int
	var hash uint64
	var around string
	described, isComment := strings.CutPrefix(a.Substance, commentPrefix)
	if _, err := fmt.Sscanf(described, "%d:%x:%s", &length, &hash, &around); err != nil || length <= 0 {
		return at, false
	}
	if a.Code == "" {
		return at, f.substanceOf(a) == a.Substance
	}
	v, language := f.side(a.Side), syntaxOf(a.Path)
	if isComment {
		language = syntax{lexer: commentMarks}
	}
	s := v.substanceAs(language)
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
