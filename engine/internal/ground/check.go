package ground

import (
	"slices"
	"sort"

	"github.com/reviewctl/reviewctl/schemas"
)

// checkUnread answers from what is known without reading the file, when that bears the location out.
func (f *file) checkUnread(loc schemas.Location, q *quote) (schemas.Place, bool) {
	shown := loc.Line != 0 && f.side(loc.Side).shows(citedLines(loc))
	if q == nil && (shown || loc.Line == 0) {
		return f.check(loc, q), true
	}
	if !shown {
		return schemas.Place{}, false
	}
	// Only the whole quote will do: a better match for part of it may lie outside the hunks.
	if m := f.side(loc.Side).findAt(q, citedLines(loc)); m.found() {
		return f.matched(loc, m), true
	}
	return schemas.Place{}, false
}

// check grounds a location in this file.
func (f *file) check(loc schemas.Location, q *quote) schemas.Place {
	if f.is(schemas.FileDeleted) {
		loc.Side = schemas.SideOld
	}
	if q == nil || q.trivial {
		place := f.checkLines(loc)
		if place.Grounding == schemas.LineMissing && q != nil && f.side(loc.Side).holds(loc.Quote) {
			place.Grounding = schemas.Unchecked
		}
		return place
	}
	m, side := f.find(q, loc)
	if m.found() {
		loc.Side = side
		return f.matched(loc, m)
	}
	place := f.checkLines(loc)
	switch {
	case loc.Line == 0 && !f.side(loc.Side).whole:
		place.Grounding = schemas.Unchecked
	case place.Grounding == schemas.InRange:
		place.Grounding = schemas.QuoteMissing
	case place.Grounding == schemas.LineMissing && (m.traced() || f.side(loc.Side).holds(loc.Quote)):
		place.Grounding = schemas.QuoteMissing
	}
	return place
}

// find looks on the cited side, and then among the edited lines of the other: reviewers read a diff, and often
// do not say which side they mean.
func (f *file) find(q *quote, loc schemas.Location) (match, string) {
	cited, v := citedLines(loc), f.side(loc.Side)
	if loc.Line == 0 {
		if i := slices.IndexFunc(v.rows, func(r row) bool { return r.edited }); i >= 0 {
			cited = lines{v.rows[i].number, v.rows[i].number}
		}
	}
	m := v.find(q, cited)
	if m.at(cited) || f.diff == nil {
		return m, loc.Side
	}
	side := otherSide(loc.Side)
	other := f.side(side).find(q, cited)
	if other.better(m, cited) && f.side(side).edits(other.lines) {
		return other, side
	}
	return m, loc.Side
}

func otherSide(side string) string {
	if side == schemas.SideOld {
		return schemas.SideNew
	}
	return schemas.SideOld
}

func (f *file) matched(loc schemas.Location, m match) schemas.Place {
	citedLine := loc.Line
	if citedLine != 0 && m.at(citedLines(loc)) {
		return f.place(f.side(loc.Side).clamp(loc), schemas.Verified)
	}
	loc = withLines(loc, m.lines)
	if citedLine == 0 {
		return f.place(loc, schemas.Verified)
	}
	place := f.place(loc, schemas.Moved)
	place.CitedLine = citedLine
	return place
}

func withLines(loc schemas.Location, l lines) schemas.Location {
	loc.Line = l.first
	if loc.EndLine != 0 || l.last > l.first {
		loc.EndLine = l.last
	}
	return loc
}

func (f *file) checkLines(loc schemas.Location) schemas.Place {
	v, first := f.side(loc.Side), lines{loc.Line, loc.Line}
	switch {
	case loc.Line == 0 || v.shows(first):
		return f.place(v.clamp(loc), schemas.InRange)
	case !v.whole:
		return f.place(loc, schemas.Unchecked)
	}
	side := otherSide(loc.Side)
	other := f.side(side)
	if other.edits(citedLines(loc)) && other.shows(first) || side == schemas.SideNew && other.shows(first) {
		loc.Side = side
		return f.place(other.clamp(loc), schemas.InRange)
	}
	return f.place(loc, schemas.LineMissing)
}

// clamp ends a location at the end of the file.
func (v *view) clamp(loc schemas.Location) schemas.Location {
	if v.whole {
		loc.EndLine = min(loc.EndLine, len(v.rows))
	}
	return loc
}

func (v *view) holds(text string) bool {
	text = squash(text)
	return text != "" && len(v.around(text, lines{})) > 0
}

func (f *file) place(loc schemas.Location, grounding schemas.Grounding) schemas.Place {
	if f.is(schemas.FileDeleted) {
		loc.Side = schemas.SideOld
	}
	return schemas.Place{Location: loc, Grounding: grounding, Scope: f.scope(loc)}
}

func (f *file) scope(loc schemas.Location) schemas.Scope {
	if f.diff == nil {
		return schemas.ScopeOutside
	}
	if loc.Line == 0 {
		return schemas.ScopeFile
	}
	cited, hunks := citedLines(loc), f.diff.Hunks
	if loc.Side != schemas.SideOld && f.side(loc.Side).edits(cited) {
		return schemas.ScopeAdded
	}
	shown := func(i int) lines {
		if loc.Side == schemas.SideOld {
			return lines{hunks[i].OldStart, hunks[i].OldStart + max(hunks[i].OldLines, 1) - 1}
		}
		return lines{hunks[i].NewStart, hunks[i].NewStart + max(hunks[i].NewLines, 1) - 1}
	}
	i := sort.Search(len(hunks), func(i int) bool { return shown(i).last >= cited.first })
	if i < len(hunks) && shown(i).overlaps(cited) {
		return schemas.ScopeHunk
	}
	return schemas.ScopeFile
}
