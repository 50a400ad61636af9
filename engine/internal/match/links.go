package match

import (
	"cmp"
	"slices"
)

const (
	joinAt       = 495
	supportShare = 42  // percent of the cosine with a third review's finding
	rivalShare   = 40  // percent of a rival's lead
	repeatAt     = 700 // the cosine that two findings of one review need, beside one title and place
)

// maxNeighbours is how many of a finding's likest others are kept.
const maxNeighbours = 16

// link is a pair that may be one issue.
type link struct {
	pair
	score, offset int32
}

// neighbour is a finding that reads like another. It is small and self-contained, as there are many to scan.
type neighbour struct {
	profile, list, offset int32
	cosine, score         int16
	credible              bool
}

// strongestFirst orders links. Of equal scores, the closer places win.
func strongestFirst(x, y link) int {
	if x.score != y.score {
		return int(y.score - x.score)
	}
	return int(cmp.Or(x.offset-y.offset, x.a-y.a, x.b-y.b))
}

// findLinks returns the pairs that are strong enough to join, the strongest first.
func findLinks(profiles []*profile, pairs []pair) []link {
	around := neighbours(profiles, pairs)
	var links []link
	for i, p := range profiles {
		a := int32(i)
		for _, n := range around[a] {
			b := n.profile
			if !n.credible || b < a && slices.ContainsFunc(around[b], func(m neighbour) bool { return m.profile == a }) {
				continue
			}
			if score := int(n.score) + context(int32(p.list), around[a], n, around[b]); score >= joinAt {
				links = append(links, link{pair{min(a, b), max(a, b)}, int32(score), n.offset})
			}
		}
	}
	slices.SortFunc(links, strongestFirst)
	return links
}

// neighbours returns, for each profile, the likest of those that it could be joined to.
func neighbours(profiles []*profile, pairs []pair) [][]neighbour {
	around := make([][]neighbour, len(profiles))
	keep := func(of, other int32, e *evidence) {
		if around[of] == nil {
			around[of] = make([]neighbour, 0, maxNeighbours)
		}
		around[of] = keepBest(around[of], neighbour{
			profile: other, list: int32(profiles[other].list), offset: int32(e.offset),
			cosine: int16(e.cosine), score: int16(e.score), credible: e.credible,
		})
	}
	for _, p := range pairs {
		a, b := profiles[p.a], profiles[p.b]
		if e := compare(a, b); !e.distinct && (a.list != b.list || e.repeats()) {
			keep(p.a, p.b, &e)
			keep(p.b, p.a, &e)
		}
	}
	return around
}

// repeats reports whether the evidence is strong enough for two findings of one review, whose author kept them apart.
func (e *evidence) repeats() bool { return e.score >= certain+repeatAt }

func keepBest(list []neighbour, n neighbour) []neighbour {
	at := len(list)
	for at > 0 && cmp.Or(int32(n.score-list[at-1].score), list[at-1].offset-n.offset) > 0 {
		at--
	}
	if at == maxNeighbours {
		return list
	}
	return slices.Insert(list[:min(len(list), maxNeighbours-1)], at, n)
}

// context is what the other findings say about a finding of a list and its neighbour. One in a third review that
// reads like both supports the pair. One in either's review that fits the other better is a rival.
func context(list int32, ours []neighbour, other neighbour, theirs []neighbour) int {
	support, rival := int16(0), other.cosine
	for _, n := range theirs {
		if n.list == list {
			rival = max(rival, n.cosine)
		}
	}
	for _, n := range ours {
		if n.list == other.list {
			rival = max(rival, n.cosine)
			continue
		}
		if n.cosine <= support {
			continue
		}
		for _, m := range theirs {
			if m.profile == n.profile {
				support = max(support, min(n.cosine, m.cosine))
			}
		}
	}
	return (int(support)*supportShare - int(rival-other.cosine)*rivalShare) / 100
}
