// Package words reduces a reviewer's text to terms that can be compared.
package words

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Term numbers a meaning in a Vocabulary, from 0 up.
type Term int32

// Word is one word of a text.
type Word struct {
	Term    Term
	Parts   []Term // of an identifier that is made of several words
	Name    bool   // it is an identifier, or is written as code
	Mark    bool   // it is a number or a single letter
	Defects Defects
	stop    bool
}

// Vocabulary numbers the terms of the texts that it reads.
type Vocabulary struct {
	words     map[string]*Word
	terms     map[string]Term
	spellings []string
	common    []bool
}

// NewVocabulary returns an empty vocabulary.
func NewVocabulary() *Vocabulary {
	return &Vocabulary{words: map[string]*Word{}, terms: map[string]Term{}}
}

// Len is the number of terms so far.
func (v *Vocabulary) Len() int { return len(v.spellings) }

// Spelling is how a term was first written. It is empty for a sort of defect.
func (v *Vocabulary) Spelling(t Term) string { return v.spellings[t] }

// Common reports whether a term occurs in findings of every sort.
func (v *Vocabulary) Common(t Term) bool { return v.common[t] }

// Read yields the words of a text that carry meaning.
func (v *Vocabulary) Read(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for spelling, code := range split(text) {
			known := v.words[spelling]
			if known == nil {
				known = v.learn(spelling)
				v.words[spelling] = known
			}
			if known.stop {
				continue
			}
			word := *known
			word.Name = word.Name || code
			if !yield(word) {
				return
			}
		}
	}
}

// Defect returns the term for one sort of defect.
func (v *Vocabulary) Defect(one Defects) Term { return v.term("!"+strconv.Itoa(int(one)), "") }

// Named returns the sorts of defect that the words of a title name.
func (v *Vocabulary) Named(title []Word) (named Defects) {
	has := func(word string) bool {
		term, known := v.terms[english.root(word)]
		return known && slices.ContainsFunc(title, func(w Word) bool { return w.Term == term })
	}
	for _, w := range title {
		named |= w.Defects
	}
	if has("error") && (has("check") || has("handle") || has("drop")) {
		named |= ignoredError
	}
	return named
}

func (v *Vocabulary) learn(spelling string) *Word {
	lower, pieces := strings.ToLower(spelling), parts(spelling)
	if len(pieces) == 0 || english.stop[lower] {
		return &Word{stop: true}
	}
	if len(pieces) == 1 {
		lower = strings.Trim(lower, "_")
		if isMark(lower) {
			return &Word{Term: v.term(lower, spelling), Mark: true}
		}
		root := english.root(lower)
		return &Word{Term: v.term(root, spelling), Defects: english.defects[root]}
	}
	word := &Word{Term: v.term("#"+strings.ReplaceAll(lower, "_", ""), spelling), Name: true}
	for _, piece := range pieces {
		if piece = strings.ToLower(piece); !isMark(piece) && !english.stop[piece] {
			word.Parts = append(word.Parts, v.term(english.root(piece), piece))
		}
	}
	return word
}

func isMark(word string) bool {
	first, size := utf8.DecodeRuneInString(word)
	return size == len(word) || unicode.IsDigit(first)
}

func (v *Vocabulary) term(key, spelling string) Term {
	term, ok := v.terms[key]
	if !ok {
		term = Term(len(v.spellings))
		v.terms[key] = term
		v.spellings = append(v.spellings, spelling)
		v.common = append(v.common, english.common[key])
	}
	return term
}
