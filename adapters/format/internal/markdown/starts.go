package markdown

import (
	"slices"
	"strconv"
)

// startFinding returns the finding that a block opens, if any. rated says that a severity field follows it.
func (o *outliner) startFinding(b block, rated bool) *draft {
	p := o.current()
	if name, _ := fieldOf(b); b.kind == code || name != "" || b.text == "" || b.text[0] == '|' {
		return nil
	}
	if !rated && (p.role != findings || o.open != nil && o.open.opener.plain() != b.plain()) && b.plain() {
		return nil // most paragraphs end here, without the cost of a search for tags and places
	}
	d := &draft{head: parseHead(b.text, o.consolidated), opener: b, section: p.section}
	if d.id == "" && b.marker == ordered {
		d.id = strconv.Itoa(b.number)
	}
	var starts bool
	switch {
	case d.word != "" && saysNone(d.title) || d.led && startsWithDigit(d.title) && len(d.title) < 4: // "Critical: 2"
	case rated && (b.kind == heading || d.bold || b.marker == ordered) && !o.ratesOpen(b):
		starts = true
	case p.role != findings:
		starts = d.standsOut() && (o.open == nil || b.depth <= o.open.opener.depth)
	case o.open == nil:
		starts = p.opensWith(d)
	default:
		starts = !b.quoted && o.open.followedBy(d)
	}
	if !starts {
		return nil
	}
	return d
}

// ratesOpen reports whether a block is part of the open finding's own list of fields.
func (o *outliner) ratesOpen(b block) bool {
	return o.open != nil && (b.depth > o.open.opener.depth || b.kind != heading && o.open.opener.kind == heading)
}

// standsOut reports whether a block outside the sections for findings is plainly one all the same.
func (d *draft) standsOut() bool {
	shaped := d.opener.kind == heading || d.opener.marker != noMarker || d.id != ""
	located := len(d.locations) > 0
	switch {
	case d.opener.quoted:
		return false
	case d.led:
		return located || d.word[0] == 'p' || among(d.word, "critical|blocker") || d.opener.kind == heading
	case d.word != "":
		return (shaped || d.bold && d.rest == "") && (located && (d.rest == "" || d.opener.marker != noMarker) || d.facts.Origin != "" || d.lettered != "" || d.opener.kind == heading)
	}
	return d.lettered != "" && (d.bold && located && d.rest == "" || d.opener.kind == heading)
}

// opensWith reports whether a block is the first finding of a section for findings.
func (p *part) opensWith(d *draft) bool {
	b := d.opener
	switch {
	case d.lettered != "" || d.word != "":
		return true
	case b.quoted || saysNone(b.text):
		return false
	case b.kind == heading:
		return p.severity != "" && (b.level > p.title.level || !p.none && len(p.drafts) == 0) ||
			b.level > p.title.level && (d.id != "" || len(d.locations) > 0)
	case b.marker != noMarker || d.id != "":
		return true
	}
	return p.severity != "" && (d.bold || len(d.locations) > 0 && !leadsIn(b))
}

// followedBy reports whether a block is the next finding, and not part of this one. Writers keep to one style
// for findings, so a list in another style is part of the body.
func (d *draft) followedBy(next *draft) bool {
	a, b := d.opener, next.opener
	located := len(next.locations) > 0
	switch {
	case next.lettered != "" && b.marker == noMarker && (next.bold || located || b.kind == heading || !d.bold):
		return true
	case next.word != "" && !next.led && b.depth <= max(a.depth, 1) && !startsFix(b) && next.title != "" &&
		(next.id != "" || b.kind == heading || next.bold && located):
		return true
	case b.depth > a.depth || startsFix(b) && (!d.led || !located):
		return false
	case next.led:
		return d.led || located || next.word[0] == 'p' || b.marker != noMarker && b.marker == a.marker
	case a.kind == heading || b.kind == heading:
		return b.kind == heading && (b.level == a.level && (next.id != "" || d.id == "" && !d.led || located) || next.id != "" && located)
	case a.marker != b.marker:
		return d.id != "" && next.id != "" && next.bold && located && next.rest == "" && d.lettered == ""
	case a.marker == ordered:
		return d.listGoesOn(next)
	case a.marker == bullet:
		return next.lettered != "" || !d.bold || next.bold || located
	case d.id != "":
		return next.id != ""
	}
	return d.bold == next.bold && located
}

// listGoesOn tells the next numbered finding from a numbered list in a body that is not indented.
func (d *draft) listGoesOn(next *draft) bool {
	if next.bold && len(next.locations) > 0 && next.rest == "" {
		return true
	}
	inner := slices.ContainsFunc(d.body, func(b block) bool {
		return b.marker == ordered && b.depth == d.opener.depth && b.number == next.opener.number-1
	})
	return next.opener.number == d.opener.number+1 && !inner || next.opener.number == 1 && d.bold && next.bold && len(next.locations) > 0
}
