package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/match/words"
)

// These bound the comparisons for each finding, which keeps the cost linear.
const (
	compareAll = 128 // up to this many findings, every pair is compared
	openSpans  = 12  // places that a sweep remembers, of people and models and of tools
	rareTerms  = 8   // terms that a finding is looked up by
	window     = 3   // findings that it is compared with for each of them
)

// pair holds the positions of two profiles, the lower first.
type pair struct{ a, b int }

func pairOf(a, b int) pair { return pair{min(a, b), max(a, b)} }

// shortlist returns the pairs that are worth comparing, in order, and reads the profiles in them.
// A tool's result is a candidate only for what is at its place, so most are never read.
func shortlist(profiles []*profile, eligible func(a, b *profile) bool) ([]pair, *words.Vocabulary) {
	pairs := touching(profiles, eligible)
	wanted := make([]bool, len(profiles))
	for _, p := range pairs {
		wanted[p.a], wanted[p.b] = true, true
	}
	var toRead []*profile
	var written []int
	for i, p := range profiles {
		if !p.mechanical() {
			written = append(written, i)
		}
		if wanted[i] || !p.mechanical() {
			toRead = append(toRead, p)
		}
	}
	vocabulary := read(toRead)
	lists, reach := [][]int{written}, compareAll
	if len(written) > compareAll {
		lists, reach = similar(profiles, written, vocabulary.Len()), window
	}
	for _, list := range lists {
		for i, a := range list {
			for _, b := range list[i+1 : min(i+1+reach, len(list))] {
				if eligible(profiles[a], profiles[b]) {
					pairs = append(pairs, pairOf(a, b))
				}
			}
		}
	}
	slices.SortFunc(pairs, func(x, y pair) int { return cmp.Or(x.a-y.a, x.b-y.b) })
	return slices.Compact(pairs), vocabulary
}

// ownedSpan is one place of one profile.
type ownedSpan struct {
	span
	profile int
}

// touching pairs the findings whose lines touch. Findings with no place count as one file.
func touching(profiles []*profile, eligible func(a, b *profile) bool) (pairs []pair) {
	// Files of one name are searched together, for the sake of bare names, and also one by one, so that a thousand
	// index.ts do not crowd each other out.
	files := map[string][]ownedSpan{}
	for i, p := range profiles {
		spans := p.spans
		if len(spans) == 0 {
			spans = []span{{end: lastLine}}
		}
		for _, s := range spans {
			for _, name := range []string{s.base, "/" + s.path} {
				files[name] = append(files[name], ownedSpan{s, i})
			}
		}
	}
	for _, spans := range files { // in any order: the pairs are sorted later
		pairs = append(pairs, sweep(spans, profiles, eligible)...)
	}
	return pairs
}

// sweep goes down a file, and pairs each place with the latest that reach it.
func sweep(spans []ownedSpan, profiles []*profile, eligible func(a, b *profile) bool) (pairs []pair) {
	slices.SortFunc(spans, func(a, b ownedSpan) int {
		return cmp.Or(a.start-b.start, strings.Compare(profiles[a.profile].Title, profiles[b.profile].Title), a.profile-b.profile, a.end-b.end)
	})
	latest := map[bool][]ownedSpan{} // of tools and rules, and of the others
	for _, s := range spans {
		p := profiles[s.profile]
		for _, mechanical := range []bool{false, true} {
			open := slices.DeleteFunc(latest[mechanical], func(t ownedSpan) bool { return t.end+adjacentLines < s.start })
			for _, t := range open {
				if t.profile != s.profile && eligible(p, profiles[t.profile]) && s.sameFile(&t.span) {
					pairs = append(pairs, pairOf(s.profile, t.profile))
				}
			}
			if mechanical == p.mechanical() {
				open = append(open, s)
			}
			latest[mechanical] = open[max(0, len(open)-openSpans):]
		}
	}
	return pairs
}

// similar lists, for each term, the findings that have it among their rarest. In each list, findings with the same
// rare terms are next to each other.
func similar(profiles []*profile, among []int, terms int) [][]int {
	users := make([]int, terms)
	for _, i := range among {
		for _, e := range profiles[i].text {
			users[e.term]++
		}
	}
	rarerFirst := func(a, b words.Term) int { return cmp.Or(users[a]-users[b], int(a-b)) }
	rarest := make([][]words.Term, len(profiles))
	for _, i := range among {
		for _, e := range profiles[i].text {
			if users[e.term] > 1 {
				rarest[i] = append(rarest[i], e.term)
			}
		}
		slices.SortFunc(rarest[i], rarerFirst)
		rarest[i] = rarest[i][:min(len(rarest[i]), rareTerms)]
	}
	slices.SortStableFunc(among, func(a, b int) int { return slices.CompareFunc(rarest[a], rarest[b], rarerFirst) })
	lists := make([][]int, terms)
	for _, i := range among {
		for _, term := range rarest[i] {
			lists[term] = append(lists[term], i)
		}
	}
	return lists
}
