package markdown

import (
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/render/internal/view"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// alerts are what stands beside the verdict.
func alerts(v view.Report) []string {
	items := each(v.Notices(true), func(n schemas.Notice) string { return bullet("**Notice:** " + sentence(view.Cite(n.Reason, n.Rule))) })
	for _, reason := range v.Gaps() {
		items = append(items, bullet(sentence(view.Cite(reason.Reason, reason.Rule))))
	}
	for _, r := range v.Troubled() {
		who := "**" + Inline(r.Name) + " " + view.Trouble(r) + "**"
		items = append(items, bullet(view.Join(": ", who, sentence(strings.Join(view.Problems(r, 3), "; ")))))
	}
	if progress := v.ProgressLine(); progress != "" {
		items = append(items, bullet("Since the last round: "+Inline(progress)))
	}
	return items
}

func notices(v view.Report) []string {
	items := each(v.Notices(false), func(n schemas.Notice) string { return bullet(sentence(view.Cite(n.Reason, n.Rule))) })
	for _, r := range v.Reviewers {
		if r.LeftOut > 0 {
			items = append(items, bullet(Inline(r.Name+": "+view.LeftOut(r))))
		}
	}
	return items
}

func threadItem(thread schemas.Thread) string {
	first, place := view.Opening(thread)
	said := view.Join(": ", Inline(first.Author), Inline(text.Clip(first.Body, 300)))
	return bullet(view.Join(" · ", said, code(place), reference(thread.URL), "thread "+code(thread.ID)))
}

func footer(v view.Report) string {
	var round, head, names, policy string
	if v.Round > 0 {
		round = fmt.Sprintf("Round %d", v.Round)
	}
	if v.Change != nil && v.Change.Head != "" && v.Change.Uncommitted == "" {
		head = "Commit " + code(view.Short(v.Change.Head))
	}
	if len(v.Reviewers) > 0 {
		all := make([]string, len(v.Reviewers))
		for i, r := range v.Reviewers {
			all[i] = r.Name
			if status := view.Status(r); status != schemas.Complete {
				all[i] += " (" + string(status) + ")"
			}
		}
		names = "Reviewers: " + Inline(view.Some(all, 12))
	}
	if v.Policy.Source != "" {
		policy = "Policy: " + Inline(v.Policy.Source)
	}
	if v.Policy.OrgDigest != "" {
		policy += ", and the organisation's"
	}
	if v.Policy.Edited {
		policy += "; the change edits the policy"
	}
	return view.Join(" · ", round, head, names, policy)
}

func sentence(s string) string { return Inline(text.Clip(s, 2000)) }
