package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// faults lists the reasons not to take the document for a whole review.
func (d *document) faults(found int) []schemas.Problem {
	var problems []schemas.Problem
	for _, p := range d.parts {
		if b, ok := p.unread(); ok {
			problems = append(problems, reading.Lostf(b.first, `the text under %s is neither a finding nor "None.": %s; write it as a numbered finding`,
				reading.Quote(p.title.text), reading.Quote(b.text)))
		}
	}
	for _, b := range d.blocks {
		if b.kind == code && b.language == "" && hiddenFinding.MatchString(b.text) {
			problems = append(problems, reading.Lostf(b.first, "a finding stands inside this code block; check the fences and the indentation"))
		}
	}
	if problem, cut := d.cutOff(found); cut {
		return append(problems, problem)
	}
	if found == 0 && len(problems) == 0 {
		return d.notClean()
	}
	return problems
}

// unread returns text that could be a blocker and was not read as a finding. A sentence that leads in to the
// findings is not that.
func (p *part) unread() (block, bool) {
	if p.role != findings || p.severity == schemas.Suggestion {
		return block{}, false
	}
	for _, b := range p.blocks {
		introduces := len(p.drafts) > 0 && b.kind != code && (b.kind == heading || leadsIn(b))
		if p.severity != "" && !introduces || p.severity == "" && (p.none || b.text != "" && b.text[0] == '|' && len(p.drafts) == 0) {
			return b, true
		}
	}
	return block{}, false
}

func (d *document) cutOff(found int) (schemas.Problem, bool) {
	last, end := d.blocks[len(d.blocks)-1], d.parts[len(d.parts)-1]
	final, _ := utf8.DecodeLastRuneInString(d.lines[len(d.lines)-1])
	switch {
	case last.unclosed:
		return reading.Problemf(last.first, "the review is cut off: this code fence is never closed"), true
	case end.title.first == last.first && !end.none && end.role != verdict:
		return reading.Problemf(last.first, "the review is cut off: nothing follows the heading %s", reading.Quote(last.text)), true
	case found == 0 && last.last == len(d.lines) && end.role != coverage && len(strings.Fields(last.text)) > 6 && (unicode.IsLetter(final) || final == ',' || final == ' '):
		return reading.Problemf(last.last, "the review is cut off in mid-sentence"), true
	}
	return schemas.Problem{}, false
}

// notClean says why a document without findings is not a clean review.
func (d *document) notClean() []schemas.Problem {
	for _, p := range d.parts {
		if p.severity != "" && !p.none {
			return []schemas.Problem{reading.Problemf(p.title.first, `the heading %s has neither findings nor "None." under it`, reading.Quote(p.title.text))}
		}
	}
	if problems := d.unexplainedObjection(); problems != nil {
		return problems
	}
	for _, severity := range []schemas.Severity{schemas.Critical, schemas.Important} {
		if !slices.ContainsFunc(d.parts, func(p *part) bool {
			return p.none && (p.severity == "" || p.lowest.Rank() <= severity.Rank() && severity.Rank() <= p.severity.Rank())
		}) {
			return []schemas.Problem{reading.Problemf(0, `the review lists no findings, but does not say "None." under a heading for %s issues; it may be cut off`, severity)}
		}
	}
	return nil
}
