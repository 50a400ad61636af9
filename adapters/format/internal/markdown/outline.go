package markdown

import (
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// part is a section of the document with what stands in it.
type part struct {
	section
	title  block
	blocks []block // all but the findings of a section for findings
	drafts []*draft
	none   bool // it says that there are no findings
}

// freeForm reports whether a section may say anything, since it is meant for neither findings nor notes.
func (p *part) freeForm() bool { return p.role == other || p.role == summary || p.role == verdict }

// titleLevel is the level of a title that is not a real heading.
const titleLevel = 7

// outliner sorts blocks into sections and findings.
type outliner struct {
	consolidated bool
	parts        []*part
	open         *draft
}

func outline(blocks []block, consolidated bool) []*part {
	o := outliner{consolidated: consolidated, parts: []*part{{}}}
	for i, b := range blocks {
		if o.takeTitle(b) {
			continue
		}
		p := o.current()
		name := ""
		if i+1 < len(blocks) {
			name, _ = fieldOf(blocks[i+1])
		}
		switch d := o.startFinding(b, name == "severity"); {
		case d != nil:
			p.drafts, o.open = append(p.drafts, d), d
		case b.kind == heading && !b.quoted && !o.withinFinding(b):
			o.unknownHeading(b)
			continue
		case o.open != nil:
			o.open.body = append(o.open.body, b)
		case p.role == findings && b.kind == prose && !b.quoted && saysNone(b.text):
			p.none = true
			continue
		}
		if p.role != findings || o.open == nil {
			p.blocks = append(p.blocks, b)
		}
	}
	return o.parts
}

func (o *outliner) current() *part {
	return o.parts[len(o.parts)-1]
}

func (o *outliner) begin(s section, title block) {
	if title.kind != heading {
		title.level = titleLevel
	}
	o.parts, o.open = append(o.parts, &part{section: s, title: title}), nil
}

// takeTitle starts a section if the block is the title of one.
func (o *outliner) takeTitle(b block) bool {
	if b.kind == code || b.quoted || o.open != nil && startsFix(b) {
		return false
	}
	if o.takeOneLineSection(b) {
		return true
	}
	s, ok := titleSection(b.text)
	if p := o.current(); !ok && p.title.kind != heading && p.severity.Rank() <= schemas.Suggestion.Rank() && p.role != other && boldFaultTitle(b) {
		o.begin(section{}, b) // among titles of its own style, it does not belong to the one before
		return true
	}
	if b.kind == heading {
		s, ok = headingSection(b.text)
		ok = ok && (s.role == findings || !o.withinFinding(b))
	} else {
		ok = ok && o.mayBeTitle(b, s)
	}
	if ok {
		o.begin(s, b)
	}
	return ok
}

// takeOneLineSection reads "Critical: none", and "Verdict: approve" below the last section for findings.
func (o *outliner) takeOneLineSection(b block) bool {
	p := o.current()
	if name, value := fieldOf(b); name == "verdict" && b.depth == 0 && p.role == findings && o.open == nil {
		o.begin(section{role: verdict}, b)
		b.text = value
		o.current().blocks = []block{b}
		return true
	}
	name, value, _ := strings.Cut(b.text, ":")
	s, ok := titleSection(name)
	if !ok || s.role != findings || b.depth > 1 || o.open != nil && b.depth > 0 || !saysNone(value) {
		return false
	}
	o.begin(s, b)
	o.current().none = true
	if p.role != findings && p.role != other { // it is a line of a summary, which goes on
		o.begin(p.section, p.title)
	}
	return true
}

// mayBeTitle tells a section's name from the same word as a lead-in within a finding, such as "Suggestions:".
func (o *outliner) mayBeTitle(b block, s section) bool {
	p := o.current()
	if b.depth > 0 {
		return b.depth == 1 && b.marker != noMarker && s.severity != "" && (p.role == findings || len(o.parts) == 1)
	}
	if o.open == nil || p.role != findings || s.severity.Rank() > p.severity.Rank() {
		return true
	}
	if p.title.kind != heading {
		return leadsIn(p.title) || !leadsIn(b)
	}
	return !leadsIn(b) && (s.role == findings || len(words(b.text)) > 1)
}

func leadsIn(b block) bool {
	return strings.HasSuffix(strings.TrimRight(b.text, "*_"), ":")
}

// withinFinding reports whether a heading is a subheading of the open finding.
func (o *outliner) withinFinding(b block) bool {
	if o.open == nil {
		return false
	}
	if o.open.opener.kind == heading {
		return b.level > o.open.opener.level
	}
	return b.level > o.current().title.level && o.current().role == findings
}

// unknownHeading keeps a subheading in its section, and starts a section of no meaning for any other.
func (o *outliner) unknownHeading(b block) {
	if p := o.current(); b.level > p.title.level && p.role != other {
		p.blocks, o.open = append(p.blocks, b), nil
		return
	}
	o.begin(section{}, b)
}
