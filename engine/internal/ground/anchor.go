package ground

import (
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

// noFile is the fingerprint of a file that does not exist, so that adding the file is a change.
const noFile = "f?"

// Anchors returns, for each place, the hashes by which Follow finds its code again. The anchor of a place whose
// code is not known has none.
func (c *Code) Anchors(places []schemas.Place) ([]schemas.Anchor, error) {
	anchors, err := c.ExactAnchors(places)
	c.AddSubstance(anchors)
	return anchors, err
}

// AddSubstance lets Follow tell a cosmetic edit of the anchors' code from a real one.
func (c *Code) AddSubstance(anchors []schemas.Anchor) {
	for i, a := range anchors {
		if a.File != "" && a.File != noFile {
			anchors[i].Substance = c.file(a.Path).substanceOf(a)
		}
	}
}

// ExactAnchors returns anchors without their substance.
func (c *Code) ExactAnchors(places []schemas.Place) ([]schemas.Anchor, error) {
	exists := func(p schemas.Place) bool { return p.Grounding != schemas.Ambiguous && has(c.paths, p.Path) }
	if err := c.load(lists.Map(lists.Filter(places, exists), func(p schemas.Place) string { return p.Path })); err != nil {
		return nil, err
	}
	anchors := make([]schemas.Anchor, len(places))
	for i, p := range places {
		anchors[i] = bareAnchor(p.Location)
		if exists(p) {
			anchors[i] = c.file(p.Path).anchor(p.Location)
		} else if p.Grounding != schemas.Ambiguous && c.change != nil && !c.partial && !c.isFolder(p.Path) {
			anchors[i].File = noFile
		}
		if m, marked := unpack(anchors[i]); marked && anchors[i].Side != schemas.SideOld {
			anchors[i].Elsewhere = len(c.addedElsewhere(m, p.Path))
		}
	}
	return anchors, nil
}

func bareAnchor(loc schemas.Location) schemas.Anchor {
	a := schemas.Anchor{Path: loc.Path, Line: loc.Line}
	if loc.Line > 0 {
		a.Lines = citedLines(loc).last - loc.Line + 1
	}
	if loc.Side == schemas.SideOld {
		a.Side = loc.Side
	}
	return a
}

func (f *file) anchor(loc schemas.Location) schemas.Anchor {
	if loc.Side == schemas.SideOld && loc.Line > 0 && !f.side(loc.Side).edits(citedLines(loc)) {
		loc = f.onNewSide(loc)
	}
	a := bareAnchor(loc)
	a.File = f.fingerprint()
	v, p := f.side(a.Side), f.printsOf(a.Side)
	if !v.shows(lines{loc.Line, loc.Line}) || len(p.numbers) == 0 {
		return a
	}
	from, to := p.run(citedLines(loc))
	m := mark{length: to - from, code: p.hash(from, to), before: p.before(from), after: p.after(to)}
	a.Code, a.Around = m.pack()
	a.Copies = len(p.copies(m.length, m.code))
	return a
}

// onNewSide renumbers old lines that the change keeps.
func (f *file) onNewSide(loc schemas.Location) schemas.Location {
	if f.is(schemas.FileDeleted) {
		return loc
	}
	cited, renumber := citedLines(loc), f.renumbering()
	loc.Side = ""
	return withLines(loc, lines{renumber(cited.first), renumber(cited.last)})
}
