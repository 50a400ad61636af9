package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Write gives the verdict, then the findings in the order in which they need attention.
func Write(w io.Writer, r *schemas.Report, color bool) error {
	p, v := newPrinter(w, color), view.Of(r)
	p.verdict(v)
	p.alerts(v, v.Gaps())
	for _, group := range []view.Group{{Title: "Blockers", Findings: v.Blockers}, {Title: "Follow-ups, which do not block", Findings: v.FollowUps}} {
		p.section(group.Title, len(group.Findings))
		for _, f := range group.Findings {
			p.finding(f, r.Round)
		}
	}
	p.suggestions(v)
	p.closed(v)
	p.feedback(v)
	p.notices(v)
	p.reviewers(v)
	p.context(v)
	return p.out.Flush()
}

func (p *printer) verdict(v view.Report) {
	color := red
	switch v.Verdict {
	case schemas.Merge:
		color = green
	case schemas.Incomplete:
		color = yellow
	}
	p.line(span{bold, "Verdict: "}, span{color.bold(), string(v.Verdict)}, span{plain, " · " + v.Tally()})
	p.line(span{plain, fmt.Sprintf("Exit code %d. %s", v.Verdict.ExitCode(), v.Meaning())})
	if progress := v.ProgressLine(); progress != "" {
		p.hang(span{plain, "Since the last round: "}, span{plain, progress})
	}
}

// alerts writes what stands beside the verdict.
func (p *printer) alerts(v view.Report, reasons []schemas.Reason) {
	notices, troubled := v.Notices(true), v.Troubled()
	if len(notices)+len(reasons)+len(troubled) > 0 {
		p.line()
	}
	mark := span{yellow.bold(), "  ! "}
	for _, n := range notices {
		p.hang(mark, span{yellow.bold(), n.Reason}, rule(n.Rule))
	}
	for _, reason := range reasons {
		p.hang(mark, span{plain, reason.Reason}, rule(reason.Rule))
	}
	for _, r := range troubled {
		p.hang(mark, span{bold, r.Name}, span{plain, view.Trouble(r)})
		for _, problem := range view.Problems(r, 10) {
			p.line(span{plain, margin + text.Line(problem)})
		}
	}
}

func (p *printer) suggestions(v view.Report) {
	p.section("Suggestions", len(v.Suggestions)+len(v.Folded))
	for _, f := range v.Suggestions {
		p.brief(f, v.Round)
		p.steps(view.Decisions(f))
		p.dispute(f)
	}
	if n := len(v.Folded); n > 0 {
		p.line(span{dim, "  " + view.Count(n, "suggestion") + " folded away; the json, markdown and html formats list every one."})
	}
}

func (p *printer) closed(v view.Report) {
	for _, group := range v.ClosedGroups() {
		p.heading(group.Title)
		for _, f := range group.Findings {
			p.brief(f, v.Round)
			p.steps(view.Closings(f))
		}
	}
}

func (p *printer) feedback(v view.Report) {
	p.section("Unresolved feedback", len(v.Unresolved()))
	for _, thread := range v.Unresolved() {
		first, at := view.Opening(thread)
		p.hang(dash, span{bold, first.Author}, span{cyan, at}, span{plain, text.Clip(first.Body, 300)},
			span{dim, "(" + cmp.Or(thread.URL, "thread "+thread.ID) + ")"})
	}
}

func (p *printer) notices(v view.Report) {
	notices := v.Notices(false)
	p.section("Notices", len(notices))
	for _, n := range notices {
		p.hang(dash, span{plain, n.Reason}, rule(n.Rule))
	}
}

func (p *printer) reviewers(v view.Report) {
	if len(v.Reviewers) == 0 {
		return
	}
	cells := [][]string{append([]string{"", "Status"}, view.Columns()...)}
	for _, r := range v.Reviewers {
		cells = append(cells, append([]string{text.Clip(text.Line(r.Name), 40), string(view.Status(r))}, v.Figures(r)...))
	}
	p.heading("Reviewers")
	p.table(cells)
	for _, r := range v.Reviewers {
		if r.LeftOut > 0 {
			p.hang(span{plain, "  "}, span{dim, r.Name + ": " + view.LeftOut(r)})
		}
		if view.Status(r) == schemas.Skipped && len(r.Problems) > 0 {
			p.hang(span{plain, "  "}, span{dim, r.Name + " was skipped: " + strings.Join(view.Problems(r, 3), "; ")})
		}
	}
}

// table lines up the reviewers' figures under the header in the first row, without the columns that nobody filled.
func (p *printer) table(cells [][]string) {
	const statusColumn = 1
	lines := slices.Repeat([][]span{{{plain, "  "}}}, len(cells))
	for column := range cells[0] {
		widest := 0
		for _, row := range cells[1:] {
			widest = max(widest, length(row[column]))
		}
		if widest == 0 {
			continue
		}
		widest = max(widest, length(cells[0][column]))
		for i, row := range cells {
			cell := span{plain, cmp.Or(row[column], "-")}
			if i == 0 {
				cell = span{dim, strings.ToLower(row[column])}
			} else if column == statusColumn && cell.text != string(schemas.Complete) {
				cell.style = yellow
			}
			lines[i] = append(lines[i], cell, span{plain, strings.Repeat(" ", widest-length(cell.text)+2)})
		}
	}
	for _, line := range lines {
		p.line(line...)
	}
}

func (p *printer) context(v view.Report) {
	round := ""
	if v.Round > 0 {
		round = strconv.Itoa(v.Round)
	}
	if round+v.ChangeLine()+v.PolicyLine() != "" {
		p.line()
	}
	for _, row := range [][2]string{{"Round:  ", round}, {"Change: ", v.ChangeLine()}, {"Policy: ", v.PolicyLine()}} {
		if row[1] != "" {
			p.line(span{dim, row[0] + row[1]})
		}
	}
}
