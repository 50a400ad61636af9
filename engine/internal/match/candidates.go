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
type pair struct{ a, b int32 }

func pairOf(a, b int) pair { return pair{int32(min(a, b)), int32(max(a, b))} }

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
	return distinctPairs(pairs, len(profiles)), vocabulary
}

// distinctPairs sorts pairs and drops repeats, in time that is linear in their number.
func distinctPairs(pairs []pair, profiles int) []pair {
	partners := make([][]int32, profiles)
	for _, p := range pairs {
		partners[p.a] = append(partners[p.a], p.b)
	}
	pairs = pairs[:0]
	for a, list := range partners {
		slices.Sort(list)
		for _, b := range slices.Compact(list) {
			pairs = append(pairs, pair{int32(a), b})
		}
	}
	return pairs
}

// stop is one place of one profile, in a sweep down a file.
type stop struct {
	*span
	profile int
}

// touching pairs the findings whose lines touch. Findings with no place count as one file.
func touching(profiles []*profile, eligible func(a, b *profile) bool) (pairs []pair) {
	files, nowhere := map[string][]stop{}, []span{{end: lastLine}}
	for i, p := range profiles {
		spans := p.spans
		if len(spans) == 0 {
			spans = nowhere
		}
		for j := range spans {
			files[spans[j].base] = append(files[spans[j].base], stop{&spans[j], i})
		}
	}
	for _, stops := range files { // in any order: the pairs are sorted later
		for _, same := range byPath(stops) {
			pairs = sweep(pairs, same, profiles, eligible)
		}
	}
	return pairs
}

// byPath returns the places in files of one name together, for the sake of bare names, and then file by file,
// so that a thousand index.ts do not crowd each other out.
func byPath(stops []stop) [][]stop {
	paths := map[string][]stop{}
	if slices.ContainsFunc(stops, func(s stop) bool { return s.path != stops[0].path }) {
		for _, s := range stops {
			paths[s.path] = append(paths[s.path], s)
		}
	}
	lists := [][]stop{stops}
	for _, list := range paths {
		lists = append(lists, list)
	}
	return lists
}

func sweep(pairs []pair, stops []stop, profiles []*profile, eligible func(a, b *profile) bool) []pair {
	slices.SortFunc(stops, func(a, b stop) int {
		if a.start != b.start {
			return a.start - b.start
		}
		return cmp.Or(strings.Compare(profiles[a.profile].Title, profiles[b.profile].Title), a.profile-b.profile, a.end-b.end)
	})
	var written, mechanical []stop
	for _, s := range stops {
		p := profiles[s.profile]
		for _, open := range []*[]stop{&written, &mechanical} {
			*open = slices.DeleteFunc(*open, func(t stop) bool { return t.end+adjacentLines < s.start })
			for _, t := range *open {
				if t.profile != s.profile && eligible(p, profiles[t.profile]) && s.sameFile(t.span) {
					pairs = append(pairs, pairOf(s.profile, t.profile))
				}
			}
		}
		if p.mechanical() {
			mechanical = remember(mechanical, s)
		} else {
			written = remember(written, s)
		}
	}
	return pairs
}

func remember(open []stop, s stop) []stop {
	if len(open) == openSpans {
		open = slices.Delete(open, 0, 1)
	}
	return append(open, s)
}

// similar lists, for each term, the findings that have it among their rarest. In each list, findings with the same
// rare terms are next to each other.
func similar(profiles []*profile, among []int, terms int) [][]int {
	users := make([]int32, terms)
	for _, i := range among {
		for _, e := range profiles[i].text {
			users[e.term]++
		}
	}
	rarest := make([][]int64, len(profiles))
	var keys []int64
	for _, i := range among {
		keys = keys[:0]
		for _, e := range profiles[i].text {
			if users[e.term] > 1 {
				keys = append(keys, int64(users[e.term])<<32|int64(e.term))
			}
		}
		slices.Sort(keys)
		rarest[i] = slices.Clone(keys[:min(len(keys), rareTerms)])
	}
	order := slices.Clone(among)
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(slices.Compare(rarest[a], rarest[b]), a-b) })
	lists := make([][]int, terms)
	for _, i := range order {
		for _, key := range rarest[i] {
			lists[int32(key)] = append(lists[int32(key)], i)
		}
	}
	return lists
}
