package markdown

import (
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// What a heading that names no section may still say about the text under it.
const (
	faultWords    = "issues|problems|bugs|defects|vulnerabilities|flaws|regressions|blockers|required"
	harmlessWords = "resolved|fixed|addressed|previous|previously|prior|earlier|non|no|not|dismissed|rejected|ruled|false|" +
		"withdrawn|related|linked|verified|verification|checked|good|well|positive|walkthrough|changed"
)

// strays lists what reads like a finding, but stands under a heading that gives it no severity. What cites the
// line of a finding that was read only repeats it.
func (d *document) strays(read []schemas.Finding) []schemas.Problem {
	known := map[schemas.Location]bool{}
	for _, f := range read {
		for _, l := range f.Locations {
			known[schemas.Location{Path: l.Path, Line: l.Line}] = true
		}
	}
	var problems []schemas.Problem
	var above []block // the unknown headings that a block stands under, outermost first
	for _, p := range d.parts {
		if p.role != other {
			above = nil
		}
		for _, b := range p.unsorted() {
			isTitle := b.kind == heading || b.first == p.title.first
			if isTitle {
				above = slices.DeleteFunc(above, func(title block) bool { return title.level >= b.level })
			}
			if len(above) > 0 && strayUnder(above, b, known) {
				problems = append(problems, reading.Lostf(b.first, "%s reads like a finding, but the heading %s names no severity; "+
					"put it under Critical, Important or Suggestions", reading.Quote(b.text), reading.Quote(above[len(above)-1].text)))
				break
			}
			if isTitle {
				above = append(above, b)
			}
		}
	}
	return problems
}

// unsorted returns what a section that is not meant for findings holds beside any, with its title if that is unknown.
func (p *part) unsorted() []block {
	if p.role != other && p.role != summary && p.role != verdict {
		return nil
	}
	var blocks []block
	if p.role == other && p.title.text != "" {
		blocks = append(blocks, p.title)
	}
	drafts, open := p.drafts, block{}
	for _, b := range p.blocks {
		switch {
		case len(drafts) > 0 && drafts[0].opener.first == b.first:
			drafts, open = drafts[1:], b
		case open.text == "" || b.marker != noMarker && b.marker == open.marker && b.depth == open.depth:
			blocks = append(blocks, b)
		}
	}
	return blocks
}

func strayUnder(above []block, b block, known map[schemas.Location]bool) bool {
	if b.kind == code || b.quoted || b.depth > 1 || saysNone(b.text) || says(b, harmlessWords) && b.kind == heading ||
		slices.ContainsFunc(above, func(title block) bool { return says(title, harmlessWords) }) {
		return false
	}
	faults := slices.ContainsFunc(above, namesFaults)
	if !faults && b.plain() {
		return false
	}
	h := parseHead(b.text, false)
	places := cited(h.locations)
	if h.lettered != "" || slices.ContainsFunc(places, func(l schemas.Location) bool { return known[schemas.Location{Path: l.Path, Line: l.Line}] }) {
		return false
	}
	if faults {
		return len(places) > 0 || b.marker != noMarker || b.kind == heading
	}
	return len(places) > 0 && (h.bold || b.kind == heading || b.marker == ordered) && (h.rest == "" || strings.Contains(b.text, "\n"))
}

// namesFaults reports whether a title is like "Security issues". A document's own title says nothing of what follows.
func namesFaults(title block) bool {
	return (title.first > 1 || title.level > 1) && len(words(opening(title.text))) <= 4 && says(title, faultWords)
}

// boldFaultTitle reports whether a block is a line such as "**Security issues**".
func boldFaultTitle(b block) bool {
	return b.kind == prose && b.depth == 0 && !b.quoted && boldEnd(b.text) == len(b.text)-2 && namesFaults(b) && !label().MatchString(b.text)
}

func says(title block, list string) bool {
	return slices.ContainsFunc(words(opening(title.text)), func(word string) bool { return among(word, list) })
}
