package ground

import (
	"index/suffixarray"
	"strings"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
)

// Text longer than this may start and end in mid-word, as a quote that was cut short does.
const maxWholeWords = 30

// around returns the offsets of the nearest occurrences of text: the first that starts at or after the cited
// lines, and the last that starts before them.
func (v *view) around(text string, cited lines) []int {
	from := v.offset(cited.first)
	if v.suffixes == nil {
		v.suffixes = suffixarray.New([]byte(v.flat))
	}
	after, before := -1, -1
	for _, at := range v.suffixes.Lookup([]byte(text), -1) {
		switch {
		case !v.isWhole(text, at):
		case at < from:
			before = max(before, at)
		case after < 0 || at < after:
			after = at
		}
	}
	return lists.Filter([]int{after, before}, func(offset int) bool { return offset >= 0 })
}

// next returns the first occurrence of text between two offsets that is whole, or -1.
func (v *view) next(text string, from, to int) int {
	for ; from < to; from++ {
		at := strings.Index(v.flat[from:to], text)
		if at < 0 {
			break
		}
		if from += at; v.isWhole(text, from) {
			return from
		}
	}
	return -1
}

// previous returns the last such occurrence, or -1.
func (v *view) previous(text string, from, to int) int {
	last := -1
	for at := v.next(text, from, to); at >= 0; at = v.next(text, at+1, to) {
		last = at
	}
	return last
}

// isWhole reports whether an occurrence is more than part of other words.
func (v *view) isWhole(text string, at int) bool {
	return len(text) > maxWholeWords || !splitsWord(v.flat, at) && !splitsWord(v.flat, at+len(text))
}

// splitsWord knows only ASCII words. Other scripts may set no spaces between words, so they match anywhere.
func splitsWord(text string, offset int) bool {
	inWord := func(b byte) bool { return b < utf8.RuneSelf && isWord(rune(b)) }
	return offset > 0 && offset < len(text) && inWord(text[offset-1]) && inWord(text[offset])
}
