package ground

import (
	"sort"

	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/schemas"
)

// hunks is the new side of every hunk of the change as one view, so that a search for code in an unknown file
// costs no more than one in a known file. Each file's line numbers start after those of the one before.
type hunks struct {
	view
	names []string
	bases []int // what is added to each file's line numbers
}

func (c *Code) allHunks() *hunks {
	if c.hunks != nil {
		return c.hunks
	}
	c.hunks = &hunks{}
	base := 0
	for _, name := range lists.Filter(c.paths, c.changed) {
		rows := c.files[name].hunkView('+').rows
		if len(rows) == 0 {
			continue
		}
		c.hunks.names, c.hunks.bases = append(c.hunks.names, name), append(c.hunks.bases, base)
		for _, r := range rows {
			r.number += base
			c.hunks.rows = append(c.hunks.rows, r)
		}
		base += rows[len(rows)-1].number + 1
	}
	return c.hunks
}

// fileAt returns the index of the file that holds a line.
func (h *hunks) fileAt(number int) int { return sort.SearchInts(h.bases, number+1) - 1 }

// locationAt returns lines as their own file numbers them.
func (h *hunks) locationAt(loc schemas.Location, at lines) schemas.Location {
	i := h.fileAt(at.first)
	loc.Path, loc.Side = h.names[i], ""
	return withLines(loc, lines{at.first - h.bases[i], at.last - h.bases[i]})
}

// locateInChange settles a location that cannot exist as it is cited, when its quote is in the change word for
// word: the reviewer has named the wrong file, and has not invented the code.
func (c *Code) locateInChange(loc schemas.Location, q *quote) (schemas.Place, bool) {
	if q == nil {
		return schemas.Place{}, false
	}
	h := c.allHunks()
	for _, r := range q.readings {
		first := h.next(r.whole, 0, len(h.text()))
		if first < 0 || weigh(r.whole) < solidWeight {
			continue
		}
		// The first and the last occurrence are in one file only if all are.
		places := lists.Map([]int{first, h.previous(r.whole, first, len(h.text()))}, func(offset int) schemas.Place {
			found := h.locationAt(loc, h.exactly(r, offset).lines)
			return c.files[found.Path].place(found, schemas.Moved)
		})
		if places[0].Path != places[1].Path {
			return ambiguous(loc, places), true
		}
		places[0].CitedPath, places[0].CitedLine = tidy(loc.Path), loc.Line
		return places[0], true
	}
	return schemas.Place{}, false
}

// addedElsewhere returns the copies of marked lines that the change adds to other files than one. Stock lines,
// such as "return nil", have none.
func (c *Code) addedElsewhere(m mark, name string) []lines {
	h := c.allHunks()
	p := h.printed(false)
	var found []lines
	for i, start := range p.copies(m.length, m.code) {
		at := p.lines(start, start+m.length)
		if i == 0 && !h.isSolid(at) {
			return nil
		}
		if file := h.fileAt(at.first); h.names[file] != name && file == h.fileAt(at.last) && h.edits(at) {
			found = append(found, at)
		}
	}
	return found
}

// isSolid reports whether some lines say enough for a copy of them to be no chance.
func (v *view) isSolid(l lines) bool {
	return weigh((&view{rows: v.within(l)}).source()) >= solidWeight
}
