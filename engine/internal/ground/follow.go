package ground

import (
	"path"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// Trace is where an anchor's code is now, and what has happened to it. When in doubt, nothing has: changed code
// lets an earlier blocker count as fixed.
type Trace struct {
	Place                    schemas.Place
	CodeChanged, FileChanged bool
}

// maxRewrite is how many lines a fix may add between the lines around the cited code, and still be seen as its
// replacement.
const maxRewrite = 40

// Follow returns one trace for each anchor.
func (c *Code) Follow(anchors []schemas.Anchor) ([]Trace, error) {
	var wanted, heirs []string
	for _, a := range anchors {
		now := c.current([]string{a.Path})
		wanted = append(wanted, now...)
		if len(now) == 0 && a.File != "" || len(now) > 0 && c.file(now[0]).is(schemas.FileDeleted) {
			heirs = c.survivors(heirs)
		}
	}
	if err := c.load(append(wanted, heirs...)); err != nil {
		return nil, err
	}
	traces := make([]Trace, len(anchors))
	for i, a := range anchors {
		traces[i] = c.follow(a, heirs)
	}
	return traces, nil
}

// survivors returns the changed files that still exist, unless they are known already.
func (c *Code) survivors(known []string) []string {
	if known != nil || c.change == nil {
		return known
	}
	return slices.DeleteFunc(slices.Clone(c.paths), func(name string) bool {
		return !c.changed(name) || c.files[name].is(schemas.FileDeleted)
	})
}

func (c *Code) follow(a schemas.Anchor, heirs []string) Trace {
	now := c.current([]string{a.Path})
	if len(now) == 0 || a.Side != schemas.SideOld && c.file(now[0]).is(schemas.FileDeleted) {
		if heir := c.heir(a, heirs); heir != "" {
			now = []string{heir}
		}
	}
	if len(now) == 0 {
		gone := c.change != nil && !c.partial && a.File != ""
		return Trace{Place: unresolved(locationOf(a), schemas.Unchecked), CodeChanged: gone, FileChanged: gone}
	}
	a.Path = now[0]
	return c.file(a.Path).follow(a)
}

func locationOf(a schemas.Anchor) schemas.Location {
	loc := ordered(schemas.Location{Path: a.Path, Line: a.Line, Side: a.Side})
	if loc.Line > 0 && a.Lines > 1 {
		loc.EndLine = min(loc.Line+min(a.Lines, maxLine)-1, maxLine)
	}
	return loc
}

// heir finds what became of a file that is gone. The diff shows no rename when the branch itself added the
// file, or when much of it was rewritten.
func (c *Code) heir(a schemas.Anchor, candidates []string) string {
	if a.File == "" {
		return ""
	}
	m, marked := unpack(a)
	best, bestScore := "", 0
	for _, name := range candidates {
		f, score := c.files[name], 0
		fresh := !f.is(schemas.FileModified)
		if f.fingerprint() == a.File {
			score += 16
		}
		if fresh && path.Base(name) == path.Base(a.Path) {
			score++
		}
		if marked {
			score += 2 * f.likeness(a, m, fresh)
		}
		if score > bestScore {
			best, bestScore = name, score
		}
	}
	return best
}

// likeness rates the signs that a file holds the marked code, or its replacement. In a file that was there
// before, a bare copy is no sign unless the change adds it.
func (f *file) likeness(a schemas.Anchor, m mark, fresh bool) int {
	p := f.printsOf(a.Side)
	at, fit := p.bestCopy(m, a.Line)
	switch {
	case fit > 0 && (fresh || fit == 2):
		return 2 + fit
	case fit >= 0 && (fresh || f.side(a.Side).edits(p.lines(at, at+m.length))):
		return 2
	case fresh && m.before != 0 && m.after != 0:
		if _, _, found := p.replacement(m, a.Line); found {
			return 1
		}
	}
	return 0
}

func (f *file) follow(a schemas.Anchor) Trace {
	now, loc := f.fingerprint(), locationOf(a)
	trace := Trace{FileChanged: a.File != "" && now != "" && a.File[0] == now[0] && a.File != now}
	trace.CodeChanged = trace.FileChanged
	if m, marked := unpack(a); marked {
		var at lines
		if at, trace.CodeChanged = f.followMark(a, m); at.first > 0 {
			loc = withLines(loc, at)
		}
		trace.FileChanged = trace.FileChanged || trace.CodeChanged
	}
	// The code was there when it was cited, so the place is never a missing one.
	v, grounding := f.side(loc.Side), schemas.Unchecked
	if v.whole && len(v.rows) > 0 && a.Code != "" {
		loc.Line = min(loc.Line, len(v.rows))
	}
	if loc.Line == 0 || v.shows(lines{loc.Line, loc.Line}) {
		loc, grounding = v.clamp(loc), schemas.InRange
	}
	trace.Place = f.place(loc, grounding)
	return trace
}

// followMark returns where the marked lines are, or its best guess, or no lines.
func (f *file) followMark(a schemas.Anchor, m mark) (at lines, changed bool) {
	p := f.printsOf(a.Side)
	copies := len(p.copies(m.length, m.code))
	start, fit := p.bestCopy(m, a.Line)
	if fit == 2 || copies >= max(a.Copies, 1) && (fit == 1 || a.Copies <= 1) {
		return p.lines(start, start+m.length), false
	}
	if from, to, found := p.replacement(m, a.Line); found {
		return p.lines(from, to), true
	}
	// With fewer copies than before, one that shares none of the context is not the cited one.
	if fit == 1 || fit == 0 && copies >= a.Copies {
		return p.lines(start, start+m.length), false
	}
	if !f.side(a.Side).whole {
		return lines{}, false
	}
	return p.remains(m, a.Line), true
}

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
