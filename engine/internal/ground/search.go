package ground

import (
	"cmp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
)

const (
	// A quote is found when the source has this share of its code, in hundredths.
	foundShare = 66
	// Part of a quote is no chance match once it has this many letters and digits.
	solidWeight = 10
	// How many lines a reviewer may skip without a mark, and with an elision.
	silentSkip, markedSkip = 12, 400
	// A skipped line counts for at most this many bytes, so that a minified file is searched as quickly.
	longLine = 200
	// How many of a quote's heaviest pieces the search starts from.
	maxSeeds = 6
)

// match is where a quote is, and how much of it.
type match struct {
	lines
	weight, total int
	sparse        bool // fewer than half of the pieces are there
	exact         bool
}

func (m match) found() bool {
	return m.exact || !m.sparse && m.weight*100 >= m.total*foundShare && m.weight >= min(m.total, solidWeight) && m.weight > 3
}

// traced reports whether some of the quote is real code, even if it is too little to count as found.
func (m match) traced() bool { return m.found() || m.weight >= solidWeight }

// at reports whether the match bears out the cited lines. Lines that are off by a little, but as many as the
// match has, are better corrected.
func (m match) at(cited lines) bool {
	shifted := m.first != cited.first && m.last-m.first == cited.last-cited.first
	return m.found() && m.overlaps(cited) && !shifted
}

// better orders matches: found ones first, then those at the cited lines, then the fuller, then the nearer.
func (m match) better(other match, cited lines) bool {
	return cmp.Or(
		lists.TrueFirst(other.found(), m.found()),
		lists.TrueFirst(other.at(cited), m.at(cited)),
		cmp.Compare(m.weight*max(other.total, 1), other.weight*max(m.total, 1)),
		cmp.Compare(other.distance(cited), m.distance(cited)),
	) > 0
}

// find returns the best match of a quote.
func (v *view) find(q *quote, cited lines) match {
	var best match
	consider := func(m match) {
		if m.better(best, cited) {
			best = m
		}
	}
	if m := v.findAt(q, cited); m.found() {
		return m
	}
	for _, r := range q.readings {
		for _, offset := range v.around(r.whole, cited) {
			m := v.exactly(r, offset)
			if !r.common || m.at(cited) || v.whole && strings.Count(v.text(), r.whole) == 1 {
				consider(m)
			}
		}
	}
	if best.at(cited) {
		return best
	}
	exact := best
	for _, r := range q.readings {
		for _, seed := range seeds(r.pieces) {
			text := cmp.Or(r.pieces[seed].bare, r.pieces[seed].text)
			for _, offset := range v.around(text, cited) {
				consider(v.align(r.pieces, seed, offset, offset+len(text)))
			}
		}
	}
	// Code that only resembles the quote does not outweigh the quote itself.
	if exact.found() && (best.weight < best.total || best.last-best.first > exact.last-exact.first+silentSkip) {
		return exact
	}
	return best
}

// findAt is the quick case: the whole quote, starting within the cited lines.
func (v *view) findAt(q *quote, cited lines) match {
	from, to := v.offset(cited.first), v.offset(cited.last+1)
	for _, r := range q.readings {
		if offset := v.next(r.whole, from, min(len(v.flat), to+len(r.whole)-1)); offset >= 0 && v.exactly(r, offset).at(cited) {
			return v.exactly(r, offset)
		}
	}
	return match{}
}

func (v *view) exactly(r reading, offset int) match {
	return match{lines: v.span(offset, offset+len(r.whole)), weight: 1, total: 1, exact: true}
}

func (v *view) span(start, end int) lines { return lines{v.lineAt(start), v.lineAt(end - 1)} }

func seeds(pieces []piece) []int {
	var heavy []int
	for i, p := range pieces {
		if p.weight > 0 {
			heavy = append(heavy, i)
		}
	}
	slices.SortStableFunc(heavy, func(a, b int) int {
		return cmp.Or(lists.TrueFirst(!pieces[a].comment, !pieces[b].comment), cmp.Compare(pieces[b].weight, pieces[a].weight))
	})
	return heavy[:min(len(heavy), maxSeeds)]
}

// align looks for the other pieces, in order, after and before the one that lies between two offsets.
func (v *view) align(pieces []piece, seed, start, end int) match {
	var score tally
	score.add(pieces[seed], true)
	reach := silentSkip
	for _, p := range pieces[seed+1:] {
		if p.afterCut {
			reach = markedSkip
		}
		at, size := p.search(func(text string) int {
			return v.next(text, end, min(v.offset(v.lineAt(end-1)+1+p.within(reach)), end+reach*longLine+len(text)))
		})
		if score.add(p, at >= 0); at >= 0 {
			end = at + size
			reach = p.reachAfter(reach)
		}
	}
	reach = silentSkip
	for i := seed - 1; i >= 0; i-- {
		p := pieces[i]
		if pieces[i+1].afterCut {
			reach = markedSkip
		}
		at, _ := p.search(func(text string) int {
			return v.previous(text, max(v.offset(v.lineAt(start)-p.within(reach)), start-reach*longLine-len(text)), start)
		})
		if score.add(p, at >= 0); at >= 0 {
			start = at
			reach = p.reachAfter(reach)
		}
	}
	weight, total := score.result()
	return match{lines: v.span(start, end), weight: weight, total: total, sparse: score.balance < 0}
}

func (p piece) search(find func(string) int) (at, size int) {
	if at = find(p.text); at >= 0 || p.bare == "" {
		return at, len(p.text)
	}
	return find(p.bare), len(p.bare)
}

// within keeps a piece such as "}" from leading the search far away from the rest.
func (p piece) within(reach int) int {
	if p.weight == 0 {
		return 1
	}
	return reach
}

func (p piece) reachAfter(reach int) int {
	if p.weight == 0 {
		return reach
	}
	return silentSkip
}

// tally weighs the pieces that were found against all of them.
type tally struct {
	code, codeFound, comments, commentsFound int
	// balance is the pieces of code that were found, less those that were not.
	balance int
}

// maxPieceWeight keeps one long real line from carrying several invented ones.
const maxPieceWeight = 24

func (t *tally) add(p piece, found bool) {
	all, hit := &t.code, &t.codeFound
	if p.comment {
		all, hit = &t.comments, &t.commentsFound
	}
	weight := min(p.weight, maxPieceWeight)
	if *all += weight; found {
		*hit += weight
	}
	if weight > 0 && !p.comment {
		t.balance += lists.TrueFirst(!found, found)
	}
}

// result leaves out comments, unless they are all that the quote has to go by.
func (t *tally) result() (weight, total int) {
	if t.code >= solidWeight || t.code > 3 && t.commentsFound == 0 {
		return t.codeFound, t.code
	}
	return t.codeFound + t.commentsFound, t.code + t.comments
}
