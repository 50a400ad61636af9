package terminal

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// margin is where a finding's text starts, after its label.
const margin = "      "

var (
	dash  = span{plain, "  - "}
	under = span{plain, margin}
)

// How many lines of a body or a fix the report shows. explain shows them all.
const shownLines = 12

func colorOf(f view.Finding) style {
	switch {
	case f.Status != schemas.Open:
		return dim
	case f.Blocking:
		return red
	case f.Severity != schemas.Suggestion:
		return yellow
	}
	return cyan
}

func label(f view.Finding) span {
	return span{colorOf(f).bold(), fmt.Sprintf("  %-3s ", text.Clip(text.Line(f.Label), 12))}
}

// field writes a named line of a finding.
func (p *printer) field(name string, body ...span) {
	p.hang(span{dim, fmt.Sprintf("%s%-10s ", margin, name)}, body...)
}

// finding writes a blocker or a follow-up in full.
func (p *printer) finding(f view.Finding, round int) {
	p.line()
	p.hang(label(f), span{bold, f.Title})
	p.byline(view.Some(view.Places(f), 3), string(f.Severity), f.Rule, "id "+f.ID)
	if f.Blocking {
		p.excerpt(f)
	}
	if f.Body != "" {
		p.line()
		p.prose(margin, f.Body, shownLines)
	}
	if f.Blocking {
		p.fix(f, shownLines)
	}
	p.line()
	if len(f.Sources) > 0 {
		p.field("Raised by", span{plain, view.Join("; ", view.Credit(f), view.Age(f, round))})
	}
	// Most sources are joined by their place and wording, which needs no telling. An examiner's word does.
	if slices.ContainsFunc(f.Assessments, func(a schemas.Judgement) bool { return a.SameAs != "" }) {
		for _, why := range view.Joins(f) {
			p.field("Joined", span{plain, why})
		}
	}
	if facts := view.Facts(f.Facts); !f.Blocking && len(facts) > 0 {
		p.field("Facts", span{plain, strings.Join(facts, ", ")})
	}
	for _, step := range view.Decisions(f) {
		verb, change, _ := strings.Cut(view.Capital(view.Action(step)), " ")
		p.field(verb, span{plain, view.Join(": ", change, step.Reason)}, rule(step.Rule))
	}
	p.dispute(f)
}

// dispute puts each command on a line of its own, to be copied.
func (p *printer) dispute(f view.Finding) {
	if dispute := view.Dispute(f); dispute != "" {
		p.hang(under, span{yellow, dispute})
		p.line(under, span{plain, "To decline it: "}, span{cyan, view.DeclineCommand(f)})
		p.line(under, span{plain, "or, on the pull request: "}, span{cyan, view.DeclineComment(f)})
	}
}

// brief writes a finding's title, place and reviewers.
func (p *printer) brief(f view.Finding, round int) {
	p.hang(label(f), span{plain, f.Title})
	p.byline(view.FirstPlace(f), view.Credit(f), view.Age(f, round), "id "+f.ID)
}

func (p *printer) steps(steps []schemas.Step) {
	for _, s := range steps {
		p.hang(under, span{plain, view.Sentence(s)}, rule(s.Rule))
	}
}

func rule(id string) span { return span{dim, view.Cite("", id)} }

func (p *printer) excerpt(f view.Finding) {
	lines := view.Excerpt(f)
	if len(lines) > 0 {
		p.line()
	}
	for _, line := range lines {
		mark, color := " ", dim
		if line.Cited {
			mark, color = ">", plain
		}
		gutter := fmt.Sprintf(" %*d │ ", len(strconv.Itoa(lines[len(lines)-1].Number)), line.Number)
		p.line(span{colorOf(f), margin + mark}, span{dim, gutter}, span{color, text.Clip(untab(line.Text), 200)})
	}
}

func (p *printer) fix(f view.Finding, limit int) {
	diff := view.FixDiff(f)
	if f.Fix == nil || f.Fix.Text+diff == "" {
		return
	}
	p.line()
	if strings.HasPrefix(strings.TrimSpace(f.Fix.Text), "```") {
		p.line(span{plain, margin + "Fix:"})
		p.prose(margin, f.Fix.Text, limit)
	} else {
		p.prose(margin, "Fix: "+f.Fix.Text, limit)
	}
	if diff == "" {
		return
	}
	p.some(margin+"  ", strings.Split(text.Printable(diff), "\n"), limit, func(line string) {
		color := dim
		if strings.HasPrefix(line, "+") {
			color = green
		} else if strings.HasPrefix(line, "-") {
			color = red
		}
		p.line(span{plain, margin + "  "}, span{color, untab(line)})
	})
}

// byline writes places and details on one line if they fit. It never wraps a path.
func (p *printer) byline(places string, details ...string) {
	rest := span{dim, view.Join(" · ", details...)}
	if places != "" && length(margin+places+"  "+rest.text) <= width {
		p.line(under, span{cyan, places}, span{plain, "  "}, rest)
		return
	}
	if places != "" {
		p.line(under, span{cyan, places})
	}
	p.hang(under, rest)
}
