package ground

import (
	"index/suffixarray"
	"slices"
	"sort"
	"strings"
	"unicode"
)

// view is one side of a file: all of it, or only the lines that hunks show.
type view struct {
	rows  []row
	whole bool

	flat   string // the squashed rows, built on first use
	starts []int  // where each row starts in flat
	// suffixes keeps many searches of a long file from taking quadratic time.
	suffixes *suffixarray.Index

	prints     *prints
	substances map[syntax]*substance
	digest     string
}

type row struct {
	number int
	text   string
	edited bool // added on the new side, removed on the old
}

// lines is a range of line numbers, both ends included. The zero value is no range.
type lines struct{ first, last int }

func (l lines) overlaps(other lines) bool { return l.first <= other.last && other.first <= l.last }

func (l lines) distance(other lines) int { return max(0, other.first-l.last, l.first-other.last) }

// index returns the position of the first row at or after a line.
func (v *view) index(number int) int {
	return sort.Search(len(v.rows), func(i int) bool { return v.rows[i].number >= number })
}

// within returns the known rows of a range.
func (v *view) within(l lines) []row {
	return v.rows[v.index(l.first):max(v.index(l.first), v.index(l.last+1))]
}

// shows reports whether every line of a range is known.
func (v *view) shows(l lines) bool { return len(v.within(l)) == l.last-l.first+1 }

func (v *view) edits(l lines) bool {
	return slices.ContainsFunc(v.within(l), func(r row) bool { return r.edited })
}

// source returns the rows as they are written.
func (v *view) source() string {
	var text strings.Builder
	for _, r := range v.rows {
		text.WriteString(r.text + "\n")
	}
	return text.String()
}

// gap stands between rows that are not neighbours, and matches no quote: it is not UTF-8.
const gap = "\xff"

// text returns the rows as one squashed string, in which a quote is found however it is indented and wrapped.
func (v *view) text() string {
	if v.starts != nil {
		return v.flat
	}
	var s squasher
	v.starts = make([]int, len(v.rows))
	for i, r := range v.rows {
		if i > 0 && r.number != v.rows[i-1].number+1 {
			s.WriteString(gap)
			s.inWord = false
		}
		v.starts[i] = s.Len()
		s.add(r.text)
	}
	v.flat = s.String()
	return v.flat
}

// offset returns where the first row at or after a line starts in the text.
func (v *view) offset(number int) int {
	text := v.text()
	if i := v.index(number); i < len(v.rows) {
		return v.starts[i]
	}
	return len(text)
}

// lineAt returns the line that holds a byte of the text.
func (v *view) lineAt(offset int) int { return v.rows[sort.SearchInts(v.starts, offset+1)-1].number }

// squasher drops white space, except for one space between two words.
type squasher struct {
	strings.Builder
	inWord bool
}

func (s *squasher) add(line string) {
	spaced := true
	for _, char := range line {
		if unicode.IsSpace(char) || char == '\ufeff' {
			spaced = true
			continue
		}
		word := isWord(char)
		if spaced && word && s.inWord {
			s.WriteByte(' ')
		}
		s.WriteRune(char)
		spaced, s.inWord = false, word
	}
}

func squash(text string) string {
	var s squasher
	s.add(text)
	return s.String()
}

func isWord(char rune) bool {
	return char == '_' || unicode.IsLetter(char) || unicode.IsDigit(char)
}
