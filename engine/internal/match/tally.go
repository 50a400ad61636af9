package match

import (
	"maps"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// tally counts the terms of one text.
type tally map[words.Term]entry

func (t tally) add(word words.Word, count int) {
	as := asWord
	if word.Name {
		as = asName
	}
	if word.Defects != 0 {
		as |= asDefect
	}
	t.addTerm(word.Term, count, as)
	for _, part := range word.Parts {
		t.addTerm(part, count, 0)
	}
}

func (t tally) addTerm(term words.Term, count int, as role) {
	t[term] = entry{term, t[term].weight + int32(count), t[term].role | as}
}

func (t tally) vector() vector {
	return slices.SortedFunc(maps.Values(t), func(a, b entry) int { return int(a.term - b.term) })
}
