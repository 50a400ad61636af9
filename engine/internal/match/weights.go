package match

import (
	"cmp"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// The percentage of its weight that a term keeps.
const (
	quoteShare  = 60 // it is in the quoted code, so every finding on those lines is apt to use it
	commonShare = 30 // it is an everyday word of reviews
	percent     = 100
)

// Rarity is 1 / (repeats^(1/4) * findings^(1/8)), from three square roots of whole numbers. A root halves the bits
// behind the binary point, so each is taken of a number that has been shifted left again.
const (
	findingsShift = 20      // before the first root, which leaves 10 bits
	spreadShift   = 14      // before the second: 24 bits, which leave 12
	rootShift     = 8       // before the third: 20 bits, which leave 10
	rarityScale   = 1 << 20 // over a divisor with 10 bits, so a term that is used once has a rarity of 1024
)

// rarities rates each term by how well it tells these findings apart.
//
// Plain inverse document frequency would punish the very words that many reviewers agree on, and means nothing
// among three findings. What marks a term as the change's general topic is that it recurs within one list, whose
// findings are known to be distinct.
func rarities(profiles []*profile, terms int) []int64 {
	type usage struct {
		findings, repeats int64
		last              *profile
	}
	uses := make([]usage, terms)
	byList := slices.Clone(profiles)
	slices.SortStableFunc(byList, func(a, b *profile) int { return cmp.Compare(a.list, b.list) })
	for _, p := range byList {
		for _, e := range p.text {
			u := &uses[e.term]
			if u.last != nil && u.last.list == p.list {
				if u.last.index == p.index {
					continue
				}
				u.repeats++
			}
			u.findings++
			u.last = p
		}
	}
	rarity := make([]int64, terms)
	for term, u := range uses {
		spread := (1 + u.repeats) * root(max(u.findings, 1)<<findingsShift)
		rarity[term] = rarityScale / root(root(spread<<spreadShift)<<rootShift)
	}
	return rarity
}

// weigh turns a vector's counts into weights.
func weigh(v vector, rarity []int64, vocabulary *words.Vocabulary) {
	for i := range v {
		e := &v[i]
		weight := root(int64(e.weight)) * rarity[e.term]
		if e.role&inQuote != 0 {
			weight = weight * quoteShare / percent
		}
		if vocabulary.Common(e.term) {
			e.role |= asCommon
			weight = weight * commonShare / percent
		}
		e.weight = int32(weight)
	}
	v.normalise()
}
