package ground

import "slices"

// maxRewrite is how many lines a fix may add between the lines around the cited code, and still be seen as its
// replacement.
const maxRewrite = 40

// lines returns the numbers of the run between two positions. An empty run is at the line that follows it.
func (p *prints) lines(from, to int) lines {
	if len(p.numbers) == 0 {
		return lines{}
	}
	from = min(max(from, 0), len(p.numbers)-1)
	return lines{p.numbers[from], p.numbers[min(max(to-1, from), len(p.numbers)-1)]}
}

// nearer reports whether one position is nearer to a line than another, which may be -1.
func (p *prints) nearer(position, other, line int) bool {
	cited := lines{line, line}
	return other < 0 || p.lines(position, 0).distance(cited) < p.lines(other, 0).distance(cited)
}

// bestCopy returns the copy of the marked lines with the most context, and of those the nearest. With no copy,
// both results are -1.
func (p *prints) bestCopy(m mark, line int) (best, bestFit int) {
	best, bestFit = -1, -1
	for _, start := range p.copies(m.length, m.code) {
		if fit := p.fit(m, start); fit > bestFit || fit == bestFit && p.nearer(start, best, line) {
			best, bestFit = start, fit
		}
	}
	return best, bestFit
}

// replacement finds the mark's context with something other than the marked lines inside it.
func (p *prints) replacement(m mark, line int) (from, to int, found bool) {
	from = -1
	copies := p.copies(m.length, m.code)
	for start := range len(p.numbers) + 1 {
		if p.before(start) != m.before || !p.nearer(start, from, line) {
			continue
		}
		limit := min(len(p.numbers), start+m.length+maxRewrite)
		if i, _ := slices.BinarySearch(copies, start); i < len(copies) {
			limit = min(limit, copies[i]+m.length-1)
		}
		for end := start; end <= limit; end++ {
			if p.after(end) == m.after {
				from, to = start, end
				break
			}
		}
	}
	return from, to, from >= 0
}

// remains guesses where the marked lines were from one side of their context.
func (p *prints) remains(m mark, line int) lines {
	best := -1
	for start := range len(p.numbers) {
		if p.fit(m, start) > 0 && p.nearer(start, best, line) {
			best = start
		}
	}
	if best < 0 {
		return lines{}
	}
	return p.lines(best, best+m.length)
}
