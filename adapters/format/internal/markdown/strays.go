package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// What a heading that names no section may still say about the text under it.
const (
	faultWords    = "issues|problems|bugs|defects|vulnerabilities|flaws|regressions|blockers|required"
	harmlessWords = "resolved|fixed|addressed|previous|previously|prior|earlier|non|dismissed|rejected|ruled|false|withdrawn|" +
		"considered|related|linked|verified|verification|checked|good|well|positive|highlights|walkthrough|changed|does|how|questions"
)

var (
	stillOpen  = regexp.MustCompile(`(?i)\b(?:still|remaining|outstanding|un(?:resolved|fixed|addressed)|not (?:yet )?(?:resolved|fixed|addressed))\b`)
	seriousRow = regexp.MustCompile(`(?i)\|\W*(?:critical|blocker|important|high|major|p[01])\W*\|`)
)

// strayFinder looks for what reads like a finding, but stands where nothing gives it a severity.
type strayFinder struct {
	// read holds the first line of each place of the findings. What cites one only repeats a finding.
	read map[schemas.Location]bool
	// accounted means that the review has a section for its serious findings, so that other lists are likelier notes.
	accounted bool
	above     []block // the unknown headings that the next block stands under, outermost first
}

func (d *document) strays(read []schemas.Finding) []schemas.Problem {
	s := strayFinder{read: map[schemas.Location]bool{}, accounted: slices.ContainsFunc(d.parts, func(p *part) bool {
		return p.role == findings && p.severity != schemas.Suggestion
	})}
	for _, f := range read {
		for _, l := range f.Locations {
			s.read[schemas.Location{Path: l.Path, Line: l.Line}] = true
		}
	}
	var problems []schemas.Problem
	for _, p := range d.parts {
		if b, found := s.first(p); found {
			problems = append(problems, reading.Lostf(b.first,
				"%s reads like a finding, but its section names no severity; list it under Critical, Important or Suggestions", reading.Quote(b.text)))
		}
	}
	return problems
}

func (s *strayFinder) first(p *part) (block, bool) {
	if p.role != other {
		s.above = nil
	}
	for _, b := range p.unsorted() {
		isTitle := b.kind == heading || b.first == p.title.first
		if isTitle {
			s.above = slices.DeleteFunc(s.above, func(title block) bool { return title.level >= b.level })
		}
		// A summary's own lists tell what the change does.
		if (len(s.above) > 0 || p.role == other || seriousRow.MatchString(opening(b.text))) && s.isStray(b) {
			return b, true
		}
		if isTitle {
			s.above = append(s.above, b)
		}
	}
	return block{}, false
}

func (s *strayFinder) isStray(b block) bool {
	// A longer heading with such a word may be a finding's title: "The error is not checked".
	subsection := b.kind == heading && len(words(opening(b.text))) <= 2 && harmless(b)
	if b.kind == code || b.quoted || b.depth > 1 || saysNone(b.text) || subsection || slices.ContainsFunc(s.above, harmless) {
		return false
	}
	faults, row := slices.ContainsFunc(s.above, namesFaults), seriousRow.MatchString(opening(b.text))
	if !faults && !row && b.plain() {
		return false
	}
	places := cited(locationsIn(b.text))
	h := parseHead(b.text, false)
	if h.lettered != "" || slices.ContainsFunc(places, func(l schemas.Location) bool { return s.read[schemas.Location{Path: l.Path, Line: l.Line}] }) {
		return false
	}
	if len(places) == 0 {
		return faults && (b.marker != noMarker || b.kind == heading)
	}
	titled := (h.bold || b.kind == heading) && len(h.locations) > 0 && (h.rest == "" || strings.Contains(b.text, "\n"))
	return faults || row || titled || !s.accounted && b.marker != noMarker
}

// unsorted returns what a section that is not meant for findings holds beside any, with its title if that is unknown.
func (p *part) unsorted() []block {
	if !p.freeForm() {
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

func harmless(title block) bool {
	return saysNone(opening(title.text)) || says(title, harmlessWords) && !stillOpen.MatchString(opening(title.text))
}

// namesFaults reports whether a title is like "Security issues". A document's own title says nothing of what follows.
func namesFaults(title block) bool {
	return (title.first > 1 || title.level > 1) && len(words(opening(title.text))) <= 4 && says(title, faultWords)
}

// boldFaultTitle reports whether a block is a line such as "**Security issues**".
func boldFaultTitle(b block) bool {
	return b.kind == prose && b.depth == 0 && !b.quoted && boldEnd(b.text) == len(b.text)-2 && namesFaults(b) && !label.MatchString(b.text)
}

func says(title block, list string) bool {
	return slices.ContainsFunc(words(opening(title.text)), func(word string) bool { return among(word, list) })
}
