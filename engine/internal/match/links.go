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
	profile, list         int
	cosine, score, offset int
	credible              bool
}

// strongestFirst orders links. Of equal scores, the closer places win.
func strongestFirst(x, y link) int {
	return cmp.Or(y.score-x.score, x.offset-y.offset, x.a-y.a, x.b-y.b)
}

// findLinks returns the pairs that are strong enough to join, the strongest first.
func findLinks(profiles []*profile, pairs []pair) []link {
	around := neighbours(profiles, pairs)
	var links []link
	for a, p := range profiles {
		for _, n := range around[a] {
			b := n.profile
			if !n.credible || b < a && slices.ContainsFunc(around[b], func(m neighbour) bool { return m.profile == a }) {
				continue
			}
			if score := n.score + context(p.list, around[a], n, around[b]); score >= joinAt {
				links = append(links, link{pairOf(a, b), score, n.offset})
			}
		}
	}
	slices.SortFunc(links, strongestFirst)
	return links
}

// neighbours returns, for each profile, the likest of those that it could be joined to.
func neighbours(profiles []*profile, pairs []pair) [][]neighbour {
	around := make([][]neighbour, len(profiles))
	for _, p := range pairs {
		a, b := profiles[p.a], profiles[p.b]
		if e := compare(a, b); !e.distinct && (a.list != b.list || e.repeats()) {
			around[p.a] = append(around[p.a], neighbour{p.b, b.list, e.cosine, e.score, e.offset, e.credible})
			around[p.b] = append(around[p.b], neighbour{p.a, a.list, e.cosine, e.score, e.offset, e.credible})
		}
	}
	for i, all := range around {
		slices.SortFunc(all, func(x, y neighbour) int { return cmp.Or(y.score-x.score, x.offset-y.offset, x.profile-y.profile) })
		around[i] = all[:min(len(all), maxNeighbours)]
	}
	return around
}

// repeats reports whether the evidence is strong enough for two findings of one review, whose author kept them apart.
func (e evidence) repeats() bool { return e.score >= certain+repeatAt }

// context is what the other findings say about a finding of a list and its neighbour. One in a third review that
// reads like both supports the pair. One in either's review that fits the other better is a rival.
func context(list int, ours []neighbour, other neighbour, theirs []neighbour) int {
	support, rival := 0, other.cosine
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
		for _, m := range theirs {
			if m.profile == n.profile {
				support = max(support, min(n.cosine, m.cosine))
			}
		}
	}
	return (support*supportShare - (rival-other.cosine)*rivalShare) / 100
}
