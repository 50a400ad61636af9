package ground

import (
	"path"
	"slices"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

// Trace is where an anchor's code is now, and what has happened to it. When in doubt, nothing has: changed code
// lets an earlier blocker count as fixed.
type Trace struct {
	Place                    schemas.Place
	CodeChanged, FileChanged bool
	// Cosmetic says that the code changed only in its comments, white space or wrapping.
	Cosmetic bool
}

// Follow returns one trace for each anchor.
func (c *Code) Follow(anchors []schemas.Anchor) ([]Trace, error) {
	changedFiles := lists.Filter(c.paths, func(name string) bool { return c.changed(name) && !c.files[name].is(schemas.FileDeleted) })
	wanted := c.current(lists.Map(anchors, func(a schemas.Anchor) string { return a.Path }))
	if slices.ContainsFunc(anchors, c.fileIsGone) {
		wanted = append(wanted, changedFiles...)
	}
	if err := c.load(wanted); err != nil {
		return nil, err
	}
	traces := make([]Trace, len(anchors))
	for i, a := range anchors {
		traces[i] = c.follow(a, changedFiles)
		if traces[i].CodeChanged && !traces[i].Cosmetic && a.Side != schemas.SideOld {
			if moved, ok := c.followCopy(a, traces[i].Place.Path); ok {
				traces[i] = moved
			} else if moved, ok := c.followSubstance(a, traces[i].Place.Path, changedFiles); ok {
				traces[i] = moved
			}
		}
	}
	return traces, nil
}

// fileIsGone reports whether the file that held an anchor's code is gone.
func (c *Code) fileIsGone(a schemas.Anchor) bool {
	now := c.current([]string{a.Path})
	return a.File != "" && a.File != noFile && (len(now) == 0 || a.Side != schemas.SideOld && c.file(now[0]).is(schemas.FileDeleted))
}

func (c *Code) follow(a schemas.Anchor, changedFiles []string) Trace {
	now := c.current([]string{a.Path})
	if c.fileIsGone(a) {
		if successor := c.successor(a, changedFiles); successor != "" {
			now = []string{successor}
		}
	}
	if len(now) == 0 {
		gone := c.change != nil && !c.partial && c.fileIsGone(a) && a.Side != schemas.SideOld
		return Trace{Place: unresolved(locationOf(a), schemas.Unchecked), CodeChanged: gone, FileChanged: gone}
	}
	a.Path = now[0]
	f := c.file(a.Path)
	trace, vanished := f.follow(a)
	if trace.CodeChanged {
		if at, same := f.sameSubstance(a); same {
			trace.Cosmetic = true
			if at.first > 0 {
				trace.Place = f.place(withLines(locationOf(a), at), schemas.InRange)
			}
			return trace
		}
	}
	if vanished && a.Side != schemas.SideOld {
		if moved, ok := c.followAway(a, changedFiles); ok {
			return moved
		}
	}
	return trace
}

// followAway finds code that the change has moved to another file, with some of its context.
func (c *Code) followAway(a schemas.Anchor, changedFiles []string) (Trace, bool) {
	m, _ := unpack(a)
	for _, name := range changedFiles {
		f := c.files[name]
		p := f.printsOf(a.Side)
		start, fit := p.bestCopy(m, a.Line)
		if at := p.lines(start, start+m.length); name != a.Path && fit > 0 && f.side(a.Side).edits(at) {
			loc := withLines(locationOf(a), at)
			loc.Path = name
			return Trace{Place: f.place(loc, schemas.InRange), FileChanged: true}, true
		}
	}
	return Trace{}, false
}

// followCopy finds code that has left its file without its context, as when it is made a function of its own.
// Only a copy that is new since the anchor was made can be that code.
func (c *Code) followCopy(a schemas.Anchor, left string) (Trace, bool) {
	m, marked := unpack(a)
	if !marked {
		return Trace{}, false
	}
	copies := c.addedElsewhere(m, left)
	if len(copies) <= max(a.Elsewhere, 0) {
		return Trace{}, false
	}
	loc := c.hunks.locationAt(locationOf(a), copies[0])
	return Trace{Place: c.files[loc.Path].place(loc, schemas.InRange), FileChanged: true}, true
}

// followSubstance finds code that has moved to another file, and has other comments or wrapping there.
func (c *Code) followSubstance(a schemas.Anchor, left string, changedFiles []string) (Trace, bool) {
	if a.Substance == "" || a.Code == "" && !c.fileIsGone(a) {
		return Trace{}, false
	}
	for _, name := range changedFiles {
		f := c.files[name]
		a.Path, a.Copies = name, 0
		at, same := f.sameSubstance(a)
		loc := withLines(locationOf(a), at)
		// An exact copy has been weighed already.
		if v := f.side(a.Side); same && name != left && (a.Code == "" || v.edits(at) && v.isSolid(at) && f.anchor(loc).Code != a.Code) {
			return Trace{Place: f.place(loc, schemas.InRange), CodeChanged: true, FileChanged: true, Cosmetic: true}, true
		}
	}
	return Trace{}, false
}

func locationOf(a schemas.Anchor) schemas.Location {
	loc := ordered(schemas.Location{Path: a.Path, Line: a.Line, Side: a.Side})
	if loc.Line > 0 && a.Lines > 1 {
		loc.EndLine = min(loc.Line+min(a.Lines, schemas.MaxLine)-1, schemas.MaxLine)
	}
	return loc
}

// successor finds what became of a file that is gone. The diff shows no rename when the branch itself added the
// file, or when much of it was rewritten.
func (c *Code) successor(a schemas.Anchor, candidates []string) string {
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

// follow traces an anchor within this file. Vanished means that its code is gone and nothing stands in its place.
func (f *file) follow(a schemas.Anchor) (trace Trace, vanished bool) {
	now, loc := f.fingerprint(), locationOf(a)
	trace.FileChanged = a.File != "" && now != "" && a.File[0] == now[0] && a.File != now
	trace.CodeChanged = trace.FileChanged && (a.Line == 0 || a.Code == "" && a.Substance != "")
	if m, marked := unpack(a); marked {
		at, outcome := f.followMark(a, m)
		if at.first > 0 {
			loc = withLines(loc, at)
		}
		trace.CodeChanged, vanished = outcome != kept, outcome == removed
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
	return trace, vanished
}

// fate is what has become of marked lines.
type fate int

const (
	kept fate = iota
	replaced
	removed
)

// followMark returns where the marked lines are, or its best guess, or no lines.
func (f *file) followMark(a schemas.Anchor, m mark) (lines, fate) {
	p, whole := f.printsOf(a.Side), f.side(a.Side).whole
	copies := len(p.copies(m.length, m.code))
	start, fit := p.bestCopy(m, a.Line)
	if fit == 2 || copies >= max(a.Copies, 1) && (fit == 1 || a.Copies <= 1) {
		return p.lines(start, start+m.length), kept
	}
	// Where only hunks are known, an empty context is the edge of what they show and not of the file.
	if from, to, found := p.replacement(m, a.Line); found && (whole || m.before != 0 && m.after != 0) {
		if from == to {
			return p.lines(from, to), removed
		}
		return p.lines(from, to), replaced
	}
	// With fewer copies than before, one that shares none of the context is not the cited one.
	if fit == 1 || fit == 0 && copies >= a.Copies {
		return p.lines(start, start+m.length), kept
	}
	if !whole {
		return lines{}, kept
	}
	return p.remains(m, a.Line), removed
}
