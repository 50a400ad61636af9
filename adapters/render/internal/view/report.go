// Package view groups and words a report, so that every format says the same thing.
package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// Finding is a finding of the report that is being rendered.
type Finding = *schemas.ReportFinding

// Report is a report with each finding in exactly one group.
type Report struct {
	*schemas.Report
	Blockers, FollowUps, Suggestions, Folded, Closed []Finding
}

// Of groups the findings of r. Each group keeps the report's order.
func Of(r *schemas.Report) Report {
	v := Report{Report: r}
	for i := range r.Findings {
		f := &r.Findings[i]
		group := &v.Suggestions
		switch {
		case f.Status != schemas.Open:
			group = &v.Closed
		case f.Blocking:
			group = &v.Blockers
		case f.Severity != schemas.Suggestion:
			group = &v.FollowUps
		case f.Folded:
			group = &v.Folded
		}
		*group = append(*group, f)
	}
	return v
}

// Shown returns the open findings that are not folded, blockers first.
func (r Report) Shown() []Finding { return slices.Concat(r.Blockers, r.FollowUps, r.Suggestions) }

// All returns every finding, blockers first.
func (r Report) All() []Finding { return slices.Concat(r.Shown(), r.Folded, r.Closed) }

// WithStatus returns the closed findings that have one of the given states.
func (r Report) WithStatus(states ...schemas.Status) []Finding {
	return Where(r.Closed, func(f Finding) bool { return slices.Contains(states, f.Status) })
}

// Group is findings under a title.
type Group struct {
	Title    string
	Findings []Finding
}

// ClosedGroups groups the findings that are not open, and leaves out the groups that are empty.
func (r Report) ClosedGroups() []Group {
	return slices.DeleteFunc([]Group{
		{"Fixed", r.WithStatus(schemas.Fixed)},
		{"Waived", r.WithStatus(schemas.Waived)},
		{"Declined in prior rounds", r.WithStatus(schemas.Declined, schemas.Deferred)},
		{"Dropped", r.WithStatus(schemas.Dropped)},
	}, func(g Group) bool { return len(g.Findings) == 0 })
}

// Blocked reports whether findings keep the change from merging.
func (r Report) Blocked() bool {
	return r.Verdict == schemas.MergeWithFixes || r.Verdict == schemas.Rework
}

// Headline gives the verdict in words. It avoids the name "merge with fixes", which reads as permission.
func (r Report) Headline() string {
	if !r.Blocked() {
		return Capital(string(r.Verdict))
	}
	headline := "Blocked by " + Count(len(r.Blockers), "finding")
	if critical := Where(r.Blockers, func(f Finding) bool { return f.Severity == schemas.Critical }); len(critical) > 0 {
		headline += fmt.Sprintf(", %d critical", len(critical))
	}
	return headline
}

// Meaning says in a sentence what the verdict asks of the reader.
func (r Report) Meaning() string {
	switch {
	case r.Verdict == schemas.Merge:
		return "Nothing blocks this change."
	case r.Verdict == schemas.MergeWithFixes && len(r.Blockers) == 1:
		return "Fix the blocker before merging."
	case r.Verdict == schemas.MergeWithFixes:
		return "Fix the " + Count(len(r.Blockers), "blocker") + " before merging."
	case r.Verdict == schemas.Rework:
		return "A critical finding blocks this change."
	}
	return "Nothing blocks so far, but the review is not complete. This is not a pass."
}

// Tally counts the findings by group: "2 blockers, 1 follow-up, 1 dropped".
func (r Report) Tally() string {
	if len(r.Findings) == 0 {
		return "no findings"
	}
	parts := []string{Count(len(r.Blockers), "blocker")}
	if n := len(r.FollowUps); n > 0 {
		parts = append(parts, Count(n, "follow-up"))
	}
	if n := len(r.Suggestions); n > 0 {
		parts = append(parts, Count(n, "suggestion"))
	}
	if n := len(r.Folded); n > 0 {
		parts = append(parts, strconv.Itoa(n)+" folded")
	}
	for _, status := range ClosedStates() {
		if n := len(r.WithStatus(status)); n > 0 {
			parts = append(parts, strconv.Itoa(n)+" "+string(status))
		}
	}
	return strings.Join(parts, ", ")
}

// ClosedStates lists the states other than open, in the order in which they are shown.
func ClosedStates() []schemas.Status {
	return []schemas.Status{schemas.Fixed, schemas.Waived, schemas.Declined, schemas.Deferred, schemas.Dropped}
}

// Gaps returns the reasons that no blocker accounts for, such as a quorum that is not met.
func (r Report) Gaps() []schemas.Reason {
	blocking := map[string]bool{}
	for _, f := range r.Blockers {
		for _, step := range Steps(f, schemas.EffectBlock) {
			blocking[step.Rule] = true
		}
	}
	gaps := Where(r.Reasons, func(reason schemas.Reason) bool { return !blocking[reason.Rule] })
	for _, reviewer := range r.Troubled() {
		for i := 0; i < len(gaps) && len(reviewer.Problems) > 0; i++ { // the problem is shown with its reviewer
			gaps[i].Reason = strings.Replace(gaps[i].Reason, ": "+reviewer.Problems[0].String(), "", 1)
		}
	}
	return gaps
}

// Causes says why the review is not complete, one line for each gap and for each reviewer in trouble.
func (r Report) Causes() (lines []string) {
	for _, reason := range r.Gaps() {
		lines = append(lines, text.Line(Cite(reason.Reason, reason.Rule)))
	}
	for _, reviewer := range r.Troubled() {
		lines = append(lines, text.Line(Join(": ", reviewer.Name+" "+Trouble(reviewer), strings.Join(Problems(reviewer, 3), "; "))))
	}
	return lines
}

// Notices returns the prominent notices, or the others.
func (r Report) Notices(prominent bool) []schemas.Notice {
	return Where(r.Report.Notices, func(n schemas.Notice) bool { return n.Prominent == prominent })
}

// PullURL is the pull request's address, or "".
func (r Report) PullURL() string { return cmp.Or(r.Pull, &schemas.PullSummary{}).URL }

// Unresolved returns the pull request's unresolved threads.
func (r Report) Unresolved() []schemas.Thread {
	return cmp.Or(r.Pull, &schemas.PullSummary{}).Unresolved
}

// ProgressLine is "2 new (I1, S1), 0 still open, 1 fixed (X1)", or "" in the first round.
func (r Report) ProgressLine() string {
	if r.Progress == nil || r.Round == 1 {
		return ""
	}
	labels := map[string]string{}
	for _, f := range r.All() {
		labels[f.ID] = f.Label
	}
	list := func(name string, ids []string) string {
		var named []string
		for _, id := range ids {
			named = append(named, cmp.Or(labels[id], id))
		}
		return Cite(fmt.Sprint(len(ids), " ", name), Some(named, 8))
	}
	return Join(", ", list("new", r.Progress.New), list("still open", r.Progress.StillOpen), list("fixed", r.Progress.Fixed))
}

// ChangeLine is "main..1a2b3c4, 3 files, +40 -2", or "" with no change.
func (r Report) ChangeLine() string {
	if r.Change == nil {
		return ""
	}
	added, removed := 0, 0
	for _, file := range r.Change.Files {
		added += file.Added
		removed += file.Removed
	}
	size := fmt.Sprintf("%s, +%d -%d", Count(len(r.Change.Files), "file"), added, removed)
	if r.Change.Head == "" {
		return size
	}
	return Short(cmp.Or(r.Change.MergeBase, r.Change.Base)) + ".." + cmp.Or(string(r.Change.Uncommitted), Short(r.Change.Head)) + ", " + size
}

// PolicyLine says which policy judged the change, or is "" if the report does not say.
func (r Report) PolicyLine() string {
	p := r.Policy
	line := p.Source
	if p.Digest != "" {
		line += ", digest " + shortDigest(p.Digest)
	}
	if p.Revision != "" {
		line += ", revision " + p.Revision
	}
	if p.OrgDigest != "" {
		line += "; organisation policy, digest " + shortDigest(p.OrgDigest)
	}
	if p.OrgRevision != "" {
		line += ", revision " + p.OrgRevision
	}
	for _, pack := range r.Packs {
		line += fmt.Sprintf("; pack %s at %s (%.12s)", pack.Name, pack.Ref, pack.Commit)
	}
	if p.Edited {
		line += "; the change edits the policy"
	}
	return line
}

func shortDigest(digest string) string {
	return digest[:min(len(digest), strings.IndexByte(digest, ':')+1+12)]
}
