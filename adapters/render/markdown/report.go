package markdown

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/prose"
	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

// Write writes the whole report, with every finding.
func Write(w io.Writer, r *schemas.Report) error {
	d := document{out: bufio.NewWriter(w), Report: view.Of(r)}
	d.links = linker{d.Report, Links{Pull: d.PullURL()}}
	d.header()
	d.summary()
	d.findings()
	d.notes()
	d.section("## Unresolved Feedback", each(d.Unresolved(), threadItem)...)
	for _, group := range d.ClosedGroups() {
		d.section("## "+group.Title, each(group.Findings, d.links.settled)...)
	}
	d.reviewers()
	d.reconciliation()
	return d.out.Flush()
}

type document struct {
	view.Report
	out   *bufio.Writer
	links linker
}

func (d document) add(blocks ...string) {
	for _, block := range blocks {
		if block != "" {
			_, _ = d.out.WriteString("\n" + block + "\n") // Flush reports a failure.
		}
	}
}

// section writes a heading and a list, or nothing if the list is empty.
func (d document) section(heading string, items ...string) {
	if list := view.Join("\n", items...); list != "" {
		d.add(heading, list)
	}
}

func (d document) header() {
	var pull, author, round string
	if p := d.Pull; p != nil {
		if p.Number > 0 {
			pull = "#" + strconv.Itoa(p.Number)
		}
		pull, author = view.Join(" ", pull, Inline(p.Title), reference(p.URL)), Inline(p.Author)
	}
	if d.Round > 0 {
		round = strconv.Itoa(d.Round)
	}
	var commits []string
	if d.Change != nil {
		commits = each(d.Change.Commits, func(c schemas.Commit) string { return view.Join(" ", code(view.Short(c.SHA)), Inline(c.Subject)) })
	}
	reviewers := each(d.Reviewers, func(r schemas.ReportReviewer) string { return Inline(view.Cite(r.Name, view.Engine(r))) })
	rows := [][]string{{"", ""}}
	for _, row := range [][2]string{
		{"Verdict", fmt.Sprintf("%s (exit code %d). %s", code(string(d.Verdict)), d.Verdict.ExitCode(), d.Meaning())},
		{"Date", Inline(d.Date)}, {"Round", round}, {"Pull request", pull}, {"Author", author},
		{"Change", Inline(d.ChangeLine())}, {"Commits", view.Some(commits, 20)},
		{"Reviewers", strings.Join(reviewers, ", ")}, {"Policy", Inline(d.PolicyLine())},
	} {
		if row[1] != "" {
			rows = append(rows, []string{"**" + row[0] + "**", row[1]})
		}
	}
	_, _ = d.out.WriteString("# Review: " + Inline(d.Headline()) + "\n")
	d.add(table(rows))
}

func (d document) summary() {
	d.add("## Summary", view.Capital(d.Tally())+".")
	items := alerts(d.Report)
	for _, f := range d.Blockers {
		items = append(items, bullet("Blocks: "+d.links.brief(f)))
	}
	d.add(strings.Join(append(items, notices(d.Report)...), "\n"))
	for _, r := range d.Reviewers {
		if r.Summary != "" {
			d.add(indent("> ", "> ", attributed(r.Name, r.Summary)))
		}
	}
}

// attributed puts a name before what was said, on the same line if that starts with a paragraph.
func attributed(name, said string) string {
	nodes, separator := prose.Blocks(said), "\n\n"
	if len(nodes) > 0 && nodes[0].Kind == prose.Paragraph {
		separator = " "
	}
	return view.Join(separator, "**"+Inline(name)+":**", blocks(nodes))
}

func (d document) findings() {
	blockers := func(severity schemas.Severity) []view.Finding {
		return view.Where(d.Blockers, func(f view.Finding) bool { return f.Severity == severity })
	}
	d.group("## Critical Issues", blockers(schemas.Critical))
	d.group("## Important Issues", blockers(schemas.Important))
	d.group("## Suggestions", slices.Concat(blockers(schemas.Suggestion), d.Suggestions))
	if len(d.Folded) > 0 {
		d.add(folded(view.Count(len(d.Folded), "suggestion")+" folded away", strings.Join(each(d.Folded, d.links.item), "\n")))
	}
	d.group("## Follow-ups", d.FollowUps)
}

func (d document) group(heading string, findings []view.Finding) {
	d.add(heading)
	if len(findings) == 0 {
		d.add(d.none())
	}
	for _, f := range findings {
		d.add("### "+Inline(f.Label+". "+f.Title), "**"+rating(f)+"** · "+d.links.byline(f), detail(f, d.Round, math.MaxInt))
	}
}

// none does not say "None." of an incomplete review, which people and readers would take for a clean one.
func (d document) none() string {
	if d.Verdict == schemas.Incomplete {
		return "Unknown: the review is not complete."
	}
	return "None."
}

func (d document) notes() {
	said := func(section string) []string {
		return each(d.NotesOn(section), func(n schemas.ReportNote) string { return bullet(attributed(n.Reviewer, n.Text)) })
	}
	if len(d.NotesOn("concern"))+len(d.NotesOn("strength")) > 0 {
		d.add("## Design Observations")
	}
	d.section("### Concerns", said("concern")...)
	d.section("### Strengths", said("strength")...)
	d.section("## Testing Assessment", said("testing")...)
	d.section("## Documentation Assessment", said("documentation")...)
	d.section("## Commit Structure", said("commits")...)
	limitations := said("limitation")
	if d.Change != nil && len(d.Change.Uncovered) > 0 {
		limitations = append(limitations, bullet("No reviewer covered "+view.Some(each(d.Change.Uncovered, code), 100)+"."))
	}
	d.section("## Acknowledged Limitations", limitations...)
	d.section("## Notes on Earlier Feedback", said("feedback")...)
	d.section("## Context for Future Reviews", said("context")...)
}

func (d document) reviewers() {
	if len(d.Reviewers) == 0 {
		return
	}
	rows := [][]string{append([]string{"Reviewer", "Status"}, view.Columns()...)}
	for _, r := range d.Reviewers {
		row := []string{Inline(r.Name), Inline(string(view.Status(r)))}
		for _, figure := range d.Figures(r) {
			row = append(row, cmp.Or(escape(figure), "—"))
		}
		rows = append(rows, row)
	}
	d.add("## Reviewers", table(rows))
}

// reconciliation says how the reviewers' findings became the report's.
func (d document) reconciliation() {
	var items []string
	for _, f := range d.All() {
		var changes []string
		if len(f.Sources) > 1 {
			sources := each(f.Sources, func(s schemas.Source) string {
				return view.Cite(view.Join(" ", s.Reviewer, s.ID), string(s.Severity))
			})
			changes = append(changes, bullet("Merged from "+Inline(view.Some(sources, 20))))
			changes = append(changes, each(view.Joins(f), func(why string) string { return bullet("Joined " + sentence(why)) })...)
		}
		for _, step := range f.Trail {
			if step.Effect != schemas.EffectBlock && step.Effect != schemas.EffectRaise || step.Overruled {
				changes = append(changes, bullet(Inline(view.Decision(step))))
			}
		}
		if len(changes) > 0 {
			items = append(items, bullet("**"+Inline(f.Label)+"** "+Inline(f.Title)+"\n"+strings.Join(changes, "\n")))
		}
	}
	d.add("## Reconciliation", cmp.Or(strings.Join(items, "\n"), "No finding was merged, regraded or closed."))
}
