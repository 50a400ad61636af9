package match

import (
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// tally counts the terms of one text.
type tally struct {
	entries []entry // by term
	used    []words.Term
}

func (t *tally) add(word words.Word, count int) {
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

func (t *tally) addTerm(term words.Term, count int, as role) {
	for int(term) >= len(t.entries) {
		t.entries = append(t.entries, entry{term: words.Term(len(t.entries))})
	}
	e := &t.entries[term]
	if e.weight == 0 {
		t.used = append(t.used, term)
	}
	e.weight += int32(count)
	e.role |= as
}

func (t *tally) has(term words.Term) bool {
	return int(term) < len(t.entries) && t.entries[term].weight > 0
}

func (t *tally) vector() vector {
	slices.Sort(t.used)
	v := make(vector, len(t.used))
	for i, term := range t.used {
		v[i] = t.entries[term]
	}
	return v
}

func (t *tally) reset() {
	for _, term := range t.used {
		t.entries[term] = entry{term: term}
	}
	t.used = t.used[:0]
}
