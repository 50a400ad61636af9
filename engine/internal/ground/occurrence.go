package ground

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// Text longer than this may start and end in mid-word, as a quote that was cut short does.
	maxWholeWords = 30
	// After this many searches of a whole view, an index of its words costs less than more of them.
	scansBeforeIndex = 64
)

// around returns the offsets of the nearest occurrences of text: the first that starts at or after the cited
// lines, and the last that starts before them.
func (v *view) around(text string, cited lines) []int {
	from := v.offset(cited.first)
	after, before, indexed := v.lookUp(text, from)
	if !indexed {
		after, before = v.next(text, from, len(v.flat)), v.previous(text, 0, min(len(v.flat), from+len(text)-1))
	}
	return filter([]int{after, before}, func(offset int) bool { return offset >= 0 })
}

// next returns the first occurrence of text between two offsets, or -1.
func (v *view) next(text string, from, to int) int {
	for ; from < to; from++ {
		at := strings.Index(v.flat[from:to], text)
		if at < 0 {
			break
		}
		if from += at; v.stands(text, from) {
			return from
		}
	}
	return -1
}

// previous returns the last occurrence of text between two offsets, or -1.
func (v *view) previous(text string, from, to int) int {
	// Searching forwards is many times quicker, and most searches find nothing.
	if from = v.next(text, from, to); from < 0 {
		return -1
	}
	for {
		at := from + strings.LastIndex(v.flat[from:to], text)
		if v.stands(text, at) {
			return at
		}
		to = at + len(text) - 1
	}
}

// stands reports whether an occurrence is more than part of other words.
func (v *view) stands(text string, at int) bool {
	return len(text) > maxWholeWords || !splitsWord(v.flat, at) && !splitsWord(v.flat, at+len(text))
}

// lookUp gives the same answers as next and previous, from the places of text's rarest word.
func (v *view) lookUp(text string, from int) (after, before int, indexed bool) {
	if v.scans++; v.scans <= scansBeforeIndex {
		return 0, 0, false
	}
	if v.words == nil {
		v.words = map[string][]int32{}
		for offset, word := range asciiWords(v.flat) {
			v.words[word] = append(v.words[word], int32(offset))
		}
	}
	var places []int32
	lead := -1
	for offset, word := range asciiWords(text) {
		whole := len(text) <= maxWholeWords || offset > 0 && offset+len(word) < len(text)
		if whole && (lead < 0 || len(v.words[word]) < len(places)) {
			places, lead = v.words[word], offset
		}
	}
	first := func(candidates iter.Seq2[int, int32]) int {
		for _, place := range candidates {
			if at := int(place) - lead; at >= 0 && strings.HasPrefix(v.flat[at:], text) && v.stands(text, at) {
				return at
			}
		}
		return -1
	}
	i, _ := slices.BinarySearch(places, int32(from+lead))
	return first(slices.All(places[i:])), first(slices.Backward(places[:i])), lead >= 0
}

// asciiWords yields each word with its offset. Other scripts may set no spaces between words, so they are left
// to match anywhere.
func asciiWords(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for end < len(text) && isASCIIWord(text[end]) {
				end++
			}
			if end > start && !yield(start, text[start:end]) {
				return
			}
			start = end
		}
	}
}

func isASCIIWord(b byte) bool { return b < utf8.RuneSelf && isWord(rune(b)) }

func splitsWord(text string, offset int) bool {
	return offset > 0 && offset < len(text) && isASCIIWord(text[offset-1]) && isASCIIWord(text[offset])
}
