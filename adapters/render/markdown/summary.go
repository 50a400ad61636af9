package markdown

import (
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

// Summary is the compact comment on a pull request, of at most limit bytes. The findings whose ids are in inline
// have comments of their own and get one line; the others are given in full as far as they fit. The verdict
// comes first, then one line for each blocker, and what does not fit is counted.
func Summary(r *schemas.Report, limit int, inline map[string]bool) string {
	links := Links{Pull: pullURL(r), Threads: map[string]string{}}
	for id, has := range inline {
		if has {
			links.Threads[id] = ""
		}
	}
	return LinkedSummary(r, limit, links)
}

// maxLinked is how many entries of a list have links, which take more room than the entries themselves.
const maxLinked = 50

// at is the linker for the entry at a position in a list.
func (l linker) at(position int) linker {
	if position >= maxLinked {
		return linker{}
	}
	return l
}

// LinkedSummary is Summary for a caller that knows where the findings' comments are.
func LinkedSummary(r *schemas.Report, limit int, links Links) string {
	v := view.Of(r)
	l, meaning := linker{v, links}, v.Meaning()+" "
	if v.Blocked() {
		meaning = "" // the heading says it
	}
	verdict := "## reviewctl: " + Inline(v.Headline()) + "\n\n" + meaning + view.Capital(v.Tally()) + ".\n"
	if len(verdict) > limit {
		return strings.ToValidUTF8(verdict[:max(0, limit)], "")
	}
	findings := func(heading string, list []view.Finding) *part {
		return &part{heading: heading, findings: list, count: len(list), line: func(i int) string { return bullet(l.at(i).brief(list[i])) }}
	}
	alerts, footer := lines("", alerts(v)), lines("", []string{footer(v)})
	suggestions := findings("Suggestions", v.Suggestions)
	suggestions.folds = true
	parts := []*part{
		alerts,
		findings("Blockers", v.Blockers),
		findings("Follow-ups", v.FollowUps),
		lines("Unresolved feedback", threads(v)),
		lines("Notices", notices(v)),
		suggestions,
	}
	for _, group := range v.ClosedGroups() {
		line := func(i int) string { return l.at(i).settled(group.Findings[i]) }
		parts = append(parts, &part{heading: group.Title, folds: true, count: len(group.Findings), line: line})
	}
	parts = append(parts, footer)
	b := budget{left: limit - len(verdict) - emptySize(parts)}
	// Neither a long list of alerts nor the blockers' details may crowd out all that follows.
	b.fill(alerts, b.left/3)
	b.fill(footer, b.left/4)
	for _, p := range parts[1 : len(parts)-1] {
		b.fill(p, b.left)
		if len(p.findings) > 0 && p.findings[0].Blocking {
			b.expand(p, l, b.left*2/3)
		}
	}
	for _, p := range parts {
		b.expand(p, l, b.left)
	}
	out := verdict
	for _, p := range parts {
		if s := p.String(); len(out)+len(s) <= limit {
			out += s
		}
	}
	return out
}

// part is a list in the summary. Its lines are made only as long as there is room for them.
type part struct {
	heading  string
	folds    bool
	count    int
	line     func(int) string
	findings []view.Finding
	items    []string
	expanded int
}

func lines(heading string, items []string) *part {
	return &part{heading: heading, count: len(items), line: func(i int) string { return items[i] }}
}

func (p *part) String() string {
	if p.count == 0 {
		return ""
	}
	body := strings.Join(p.items, "\n")
	if rest := p.count - len(p.items); rest > 0 {
		body = paragraphs(body, fmt.Sprintf("%d more in the full report.", rest))
	}
	switch {
	case p.folds:
		return fmt.Sprintf("\n<details><summary>%s (%d)</summary>\n\n%s\n\n</details>\n", p.heading, p.count, body)
	case p.heading != "":
		return "\n### " + p.heading + "\n\n" + body + "\n"
	}
	return "\n" + body + "\n"
}

type budget struct{ left int }

// emptySize is the room that the parts take with no items.
func emptySize(parts []*part) int {
	size := 0
	for _, p := range parts {
		size += len(p.String()) + len("\n\n")
	}
	return size
}

func (b *budget) fill(p *part, share int) {
	for i := range p.count {
		item := p.line(i)
		if share -= len(item) + 1; share < 0 {
			return
		}
		b.left -= len(item) + 1
		p.items = append(p.items, item)
	}
}

// expand gives findings in full, in order. One that is too long for what is left is cut, or stays one line.
func (b *budget) expand(p *part, l linker, share int) {
	for ; p.expanded < min(len(p.items), len(p.findings)); p.expanded++ {
		f := p.findings[p.expanded]
		if _, inline := l.Threads[f.ID]; inline {
			continue
		}
		fits := false
		for _, limit := range []int{maxComment, 1000} {
			item := bullet(paragraphs("**"+Inline(f.Label)+"** "+Inline(f.Title)+"  \n"+l.at(p.expanded).byline(f), detail(f, l.report.Round, limit))) + "\n"
			if extra := len(item) - len(p.items[p.expanded]); extra <= share {
				p.items[p.expanded], fits = item, true
				share -= extra
				b.left -= extra
				break
			}
		}
		if !fits {
			return
		}
	}
}
