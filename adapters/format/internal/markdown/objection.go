package markdown

import (
	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
	"regexp"
)

var (
	adverseVerdict = regexp.MustCompile(`(?i)^\W*(?:request(?:ing|s)? changes|changes (?:requested|required|needed)|(?:needs )?rework|reject|do not merge|don't merge|not ready|merge with fixes|block)`)
	// refusal is what no sentence says of a change that its writer accepts.
	refusal = regexp.MustCompile(`(?i)(?:^|[.:;,!—]\s|\b(?:but|so|please|I|I am|I'm)\s)[*_]*(?:do not merge|don't merge|request(?:ing)? changes)(?: (?:this|it|yet|until|before|as is)\b|[*_]*(?:[.:;,!]| —|$))` +
		`|\b(?:this|it|the)(?: (?:change|patch|pr))? (?:(?:must|should) not be merged|is not (?:safe|ready) to merge)`)
)

// objection returns the block in which the writer objects to the change.
func (d *document) objection() (block, bool) {
	for _, p := range d.parts {
		for _, b := range p.blocks {
			name, value := fieldOf(b)
			stated := name == "verdict" && adverseVerdict.MatchString(value) || p.role == verdict && adverseVerdict.MatchString(b.text)
			if stated || p.freeForm() && b.kind == prose && !b.quoted && refusal.MatchString(b.text[:min(len(b.text), maxHead)]) {
				return b, true
			}
		}
	}
	return block{}, false
}

func (d *document) unexplainedObjection() []schemas.Problem {
	if b, objects := d.objection(); objects {
		return []schemas.Problem{reading.Lostf(b.first, "the verdict objects to the change, but the review lists no finding: %s", reading.Quote(b.text))}
	}
	return nil
}

// Objects returns the problem of prose that objects to a change beside a review with no findings.
func Objects(prose []byte) []schemas.Problem {
	if checkLimits(prose) != nil {
		return nil
	}
	return parse(prose).unexplainedObjection()
}
