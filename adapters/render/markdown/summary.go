package markdown

import (
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/schemas"
)

// Summary is the compact comment on a pull request, of at most limit bytes. The findings whose ids are in inline
// have comments of their own and get one line; the others are given in full as far as they fit. The verdict
// comes first, then one line for each blocker, and what does not fit is counted.
func Summary(r *schemas.Report, limit int, inline map[string]bool) string {
	links := Links{Pull: view.Of(r).PullURL(), Threads: map[string]string{}}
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
	entries := func(list []view.Finding, entry func(linker, view.Finding) string) (items []string) {
		for i, f := range list {
			items = append(items, entry(l.at(i), f))
		}
		return items
	}
	top, bottom := &part{items: alerts(v)}, &part{items: []string{footer(v)}}
	blockers := &part{heading: "Blockers", items: entries(v.Blockers, linker.item), findings: v.Blockers}
	rest := []*part{
		{heading: "Follow-ups", items: entries(v.FollowUps, linker.item), findings: v.FollowUps},
		{heading: "Unresolved feedback", items: each(v.Unresolved(), threadItem)},
		{heading: "Notices", items: notices(v)},
		{heading: "Suggestions", items: entries(v.Suggestions, linker.item), findings: v.Suggestions, folds: true},
	}
	for _, group := range v.ClosedGroups() {
		rest = append(rest, &part{heading: group.Title, items: entries(group.Findings, linker.settled), folds: true})
	}
	parts, left := slices.Concat([]*part{top, blockers}, rest, []*part{bottom}), limit-len(verdict)
	for _, p := range parts {
		left -= len(p.String()) + len("\n\n") // what it takes with no item shown
	}
	// Neither a long list of alerts nor the blockers' details may crowd out all that follows.
	left -= top.fill(left / 3)
	left -= bottom.fill(left / 4)
	left -= blockers.fill(left)
	left -= blockers.expand(l, left*2/3)
	for _, p := range rest {
		left -= p.fill(left)
	}
	out := verdict
	for _, p := range parts {
		left -= p.expand(l, left)
		if s := p.String(); len(out)+len(s) <= limit {
			out += s
		}
	}
	return out
}

// part is a list in the summary. Of its items, the first are shown, and of those the first are expanded.
type part struct {
	heading         string
	folds           bool
	items           []string
	findings        []view.Finding // one for each item, if they can be expanded
	shown, expanded int
}

func (p *part) String() string {
	body := strings.Join(p.items[:p.shown], "\n")
	if rest := len(p.items) - p.shown; rest > 0 {
		body = paragraphs(body, fmt.Sprintf("%d more in the full report.", rest))
	}
	switch {
	case len(p.items) == 0:
		return ""
	case p.folds:
		body = folded(fmt.Sprintf("%s (%d)", p.heading, len(p.items)), body)
	case p.heading != "":
		body = paragraphs("### "+p.heading, body)
	}
	return "\n" + body + "\n"
}

// fill shows as many items as there is room for, and returns the bytes that they take.
func (p *part) fill(room int) (used int) {
	for ; p.shown < len(p.items) && used+len(p.items[p.shown]) < room; p.shown++ {
		used += len(p.items[p.shown]) + 1
	}
	return used
}

// expand gives findings in full, in order, and returns the bytes that this adds. One that is too long for the room is
// cut, or stays one line.
func (p *part) expand(l linker, room int) (used int) {
	for ; p.expanded < min(p.shown, len(p.findings)); p.expanded++ {
		f, short := p.findings[p.expanded], p.items[p.expanded]
		if _, inline := l.Threads[f.ID]; inline {
			continue
		}
		head := "**" + Inline(f.Label) + "** " + Inline(f.Title) + "  \n" + l.at(p.expanded).byline(f)
		full := bullet(paragraphs(head, detail(f, l.report.Round, maxComment))) + "\n"
		if used+len(full)-len(short) > room {
			full = bullet(paragraphs(head, detail(f, l.report.Round, 1000))) + "\n"
		}
		if used+len(full)-len(short) > room {
			break
		}
		p.items[p.expanded], used = full, used+len(full)-len(short)
	}
	return used
}
