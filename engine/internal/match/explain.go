package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// An explanation names a few shared words, of a bounded length in bytes.
const (
	shownTerms  = 4
	longestWord = 40
)

// explain says why p was joined to its partner.
func explain(p, partner *profile, vocabulary *words.Vocabulary) string {
	why := "it shares its title"
	if !sameTitle(p, partner) {
		why = "it shares its sort of defect"
		if shared := sharedWords(p, partner, vocabulary); len(shared) > 0 {
			why = "it shares key words (" + strings.Join(shared, ", ") + ")"
		}
	}
	why += " with the finding of " + partner.Reviewer
	switch where, _ := locate(p.spans, partner.spans); where {
	case sameLines:
		return why + " on the same lines"
	case adjacent, nearby:
		return why + " on nearby lines"
	case sameFile, farApart:
		return why + " in the same file"
	case otherFile:
		return why + " in another file"
	}
	return why
}

// sharedWords returns the words that add most to the likeness of two findings.
func sharedWords(a, b *profile, vocabulary *words.Vocabulary) []string {
	var shared vector
	for _, e := range a.text {
		other, ok := b.text.find(e.term)
		length := len(vocabulary.Spelling(e.term))
		if ok && (e.role|other.role)&(asWord|asName) != 0 && 0 < length && length <= longestWord {
			shared = append(shared, entry{term: e.term, weight: e.weight * other.weight})
		}
	}
	slices.SortStableFunc(shared, func(x, y entry) int { return cmp.Compare(y.weight, x.weight) })
	return lists.Map(shared[:min(len(shared), shownTerms)], func(e entry) string { return vocabulary.Spelling(e.term) })
}
