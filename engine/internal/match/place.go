package match

import (
	"math"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	maxSpans      = 10 // places of one finding that are compared
	adjacentLines = 5
	nearbyLines   = 30
	lastLine      = math.MaxInt32 / 2
)

// span is a place, reduced to what is compared. A whole file runs from line 0 to lastLine.
type span struct {
	path, base string
	start, end int
	resolved   bool // the path is known to start at the repository's root
	old        bool
}

func spansOf(places []schemas.Place) []span {
	spans := make([]span, 0, min(len(places), maxSpans))
	for _, p := range places[:cap(spans)] {
		s := span{end: lastLine, old: p.Side == schemas.SideOld}
		s.path = strings.TrimPrefix(strings.ReplaceAll(p.Path, `\`, "/"), "./")
		s.base = s.path[strings.LastIndexByte(s.path, '/')+1:]
		if p.Line > 0 && p.Grounding != schemas.LineMissing { // A line that the file lacks says nothing.
			s.start, s.end = min(p.Line, lastLine), min(max(p.Line, p.EndLine), lastLine)
		}
		switch p.Grounding {
		case schemas.Verified, schemas.Moved, schemas.InRange, schemas.QuoteMissing, schemas.LineMissing:
			s.resolved = true
		}
		spans = append(spans, s)
	}
	return spans
}

// sameFile allows an unresolved path to be the tail of the other, as when a reviewer cites a bare file name.
func (s *span) sameFile(t *span) bool {
	if s.base != t.base {
		return false
	}
	if len(s.path) > len(t.path) {
		s, t = t, s
	}
	head, ok := strings.CutSuffix(t.path, s.path)
	return ok && (head == "" || strings.HasSuffix(head, "/") && (!s.resolved || !t.resolved))
}

// proximity is how close two findings are, at their closest places.
type proximity int

const (
	otherFile proximity = iota
	farApart            // in one file
	unplaced            // neither has a place
	onePlaced
	sameFile // and one of them has no line
	nearby
	adjacent
	sameLines
)

// elsewhere reports whether both findings say where they are, and the places do not touch.
func (p proximity) elsewhere() bool { return p == otherFile || p == farApart || p == nearby }

// locate returns the proximity of two findings, and by how many lines the ends of their closest places differ.
func locate(a, b []span) (best proximity, offset int) {
	switch {
	case len(a) == 0 && len(b) == 0:
		return unplaced, 0
	case len(a) == 0 || len(b) == 0:
		return onePlaced, 0
	}
	offset = lastLine
	for i := range a {
		for j := range b {
			s, t := &a[i], &b[j]
			if !s.sameFile(t) {
				continue
			}
			p, d := s.proximity(t), max(s.start-t.start, t.start-s.start)+max(s.end-t.end, t.end-s.end)
			if p > best || p == best && d < offset {
				best, offset = p, d
			}
		}
	}
	return best, offset
}

func (s *span) proximity(t *span) proximity {
	switch gap := max(s.start, t.start) - min(s.end, t.end); {
	case s.start == 0 || t.start == 0:
		return sameFile
	case gap <= 0 && s.old == t.old:
		return sameLines
	case gap <= adjacentLines:
		return adjacent
	case gap <= nearbyLines:
		return nearby
	}
	return farApart
}
