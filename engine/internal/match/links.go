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
	score, offset int
}

// neighbour is a finding that reads like another.
type neighbour struct {
	profile               int32
	cosine, score, offset int
	credible              bool
}

// strongestFirst orders links. Of equal scores, the closer places win.
func strongestFirst(x, y link) int {
	if x.score != y.score {
		return y.score - x.score
	}
	return cmp.Or(x.offset-y.offset, int(x.a-y.a), int(x.b-y.b))
}

// findLinks returns the pairs that are strong enough to join, the strongest first.
func findLinks(profiles []*profile, pairs []pair) []link {
	around := make([][]neighbour, len(profiles))
	for _, p := range pairs {
		a, b := profiles[p.a], profiles[p.b]
		if e := compare(a, b); !e.distinct && (a.list != b.list || e.repeats()) {
			around[p.a] = keepBest(around[p.a], neighbour{p.b, e.cosine, e.score, e.offset, e.credible})
			around[p.b] = keepBest(around[p.b], neighbour{p.a, e.cosine, e.score, e.offset, e.credible})
		}
	}
	var links []link
	for a, neighbours := range around {
		for _, n := range neighbours {
			b := int(n.profile)
			if !n.credible || b < a && slices.ContainsFunc(around[b], func(m neighbour) bool { return int(m.profile) == a }) {
				continue
			}
			if score := n.score + context(profiles, around, a, b, n.cosine); score >= joinAt {
				links = append(links, link{pairOf(a, b), score, n.offset})
			}
		}
	}
	slices.SortFunc(links, strongestFirst)
	return links
}

// repeats reports whether the evidence is strong enough for two findings of one review, whose author kept them apart.
func (e *evidence) repeats() bool { return e.score >= certain+repeatAt }

func keepBest(list []neighbour, n neighbour) []neighbour {
	at := len(list)
	for at > 0 && cmp.Or(n.score-list[at-1].score, list[at-1].offset-n.offset) > 0 {
		at--
	}
	if at == maxNeighbours {
		return list
	}
	return slices.Insert(list[:min(len(list), maxNeighbours-1)], at, n)
}

// context is what the other findings say about a pair. One in a third review that reads like both supports it.
// One in either's review that fits the other better is a rival.
func context(profiles []*profile, around [][]neighbour, a, b, cosine int) int {
	support, rival := 0, cosine
	for _, n := range around[b] {
		if profiles[n.profile].list == profiles[a].list {
			rival = max(rival, n.cosine)
		}
	}
	for _, n := range around[a] {
		if profiles[n.profile].list == profiles[b].list {
			rival = max(rival, n.cosine)
			continue
		}
		if n.cosine <= support {
			continue
		}
		for _, m := range around[b] {
			if m.profile == n.profile {
				support = max(support, min(n.cosine, m.cosine))
			}
		}
	}
	return (support*supportShare - (rival-cosine)*rivalShare) / 100
}
