package ground

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// A quote is found when the source has this share of its code, in hundredths.
	foundShare = 66
	// Part of a quote is no chance match once it has this many letters and digits.
	solidWeight = 10
	// How many lines a reviewer may skip without a mark, and with an elision.
	silentSkip, markedSkip = 12, 400
	// How many of a quote's heaviest pieces the search starts from.
	maxSeeds = 6
)

// match is where a quote is, and how much of it.
type match struct {
	lines
	weight, total int
	exact         bool
}

func (m match) found() bool {
	return m.exact || m.weight*100 >= m.total*foundShare && m.weight >= min(m.total, solidWeight) && m.weight > 3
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
		compareBool(m.found(), other.found()),
		compareBool(m.at(cited), other.at(cited)),
		cmp.Compare(m.weight*max(other.total, 1), other.weight*max(m.total, 1)),
		cmp.Compare(other.distance(cited), m.distance(cited)),
	) > 0
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}

// find returns the best match of a quote.
func (v *view) find(q *quote, cited lines) match {
	var best match
	consider := func(m match) {
		if m.better(best, cited) {
			best = m
		}
	}
	for _, r := range q.readings {
		for _, offset := range v.around(r.whole, cited) {
			m := match{lines: v.span(offset, offset+len(r.whole)), weight: 1, total: 1, exact: true}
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
	if exact.found() && best.weight < best.total {
		return exact
	}
	return best
}

func (v *view) span(start, end int) lines { return lines{v.lineAt(start), v.lineAt(end - 1)} }

// around returns the offsets of the nearest occurrences of text: the last that starts before the cited lines,
// and the first that does not.
func (v *view) around(text string, cited lines) []int {
	var offsets []int
	from := v.offset(cited.first)
	if at := v.next(text, from, len(v.text())); at >= 0 {
		offsets = append(offsets, at)
	}
	if at := v.previous(text, 0, min(len(v.text()), from+len(text)-1)); at >= 0 {
		offsets = append(offsets, at)
	}
	return offsets
}

// next returns the first occurrence of text between two offsets, or -1.
func (v *view) next(text string, from, to int) int {
	for from < to {
		at := strings.Index(v.flat[from:to], text)
		if at < 0 {
			break
		}
		if from += at; v.stands(text, from) {
			return from
		}
		from += max(1, len(text)/2)
	}
	return -1
}

// previous returns the last occurrence of text between two offsets, or -1.
func (v *view) previous(text string, from, to int) int {
	// Contains is many times quicker than LastIndex, and most searches find nothing.
	for from < to && strings.Contains(v.flat[from:to], text) {
		at := from + strings.LastIndex(v.flat[from:to], text)
		if v.stands(text, at) {
			return at
		}
		to = at + len(text)/2
	}
	return -1
}

// stands reports whether an occurrence is more than part of other words. A long one may be cut anywhere.
func (v *view) stands(text string, at int) bool {
	return len(text) > 3*solidWeight || !splitsWord(v.flat, at) && !splitsWord(v.flat, at+len(text))
}

func seeds(pieces []piece) []int {
	var heavy []int
	for i, p := range pieces {
		if p.weight > 0 {
			heavy = append(heavy, i)
		}
	}
	slices.SortStableFunc(heavy, func(a, b int) int {
		return cmp.Or(compareBool(pieces[a].comment, pieces[b].comment), cmp.Compare(pieces[b].weight, pieces[a].weight))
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
			return v.next(text, end, v.offset(v.lineAt(end-1)+1+p.within(reach)))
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
			return v.previous(text, v.offset(v.lineAt(start)-p.within(reach)), start)
		})
		if score.add(p, at >= 0); at >= 0 {
			start = at
			reach = p.reachAfter(reach)
		}
	}
	weight, total := score.result()
	return match{lines: v.span(start, end), weight: weight, total: total}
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
type tally struct{ code, codeFound, comments, commentsFound int }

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
}

// result leaves out comments, unless they are all that the quote has to go by.
func (t *tally) result() (weight, total int) {
	if t.code >= solidWeight || t.code > 3 && t.commentsFound == 0 {
		return t.codeFound, t.code
	}
	return t.codeFound + t.commentsFound, t.code + t.comments
}
