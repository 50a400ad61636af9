// Package report writes down what was decided.
package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/facts"
	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/rules"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// Build puts the findings in reading order, labels them, and returns the report. general is what the gate said
// about the change as a whole.
func Build(run facts.Run, findings []*state.Finding, general []rules.Outcome, code *ground.Code) *schemas.Report {
	slices.SortFunc(findings, readingOrder)
	r := &schemas.Report{
		Schema: schemas.ReportV1, Date: run.Now, Findings: make([]schemas.ReportFinding, len(findings)),
		Change: changeSummary(run), Pull: pullSummary(run.Pull, findings), Reviewers: tally(run.Reviewers, findings), Notes: notes(run.Passes),
	}
	labels := map[string]int{}
	for i, f := range findings {
		letter := letterFor(f)
		labels[letter]++
		f.Label = letter + strconv.Itoa(labels[letter])
		r.Findings[i] = published(f, code)
	}

	r.Reasons, r.Notices = blockReasons(findings), adviceNotices(findings)
	incomplete := false
	for _, o := range general {
		reason, notice := schemas.Reason{Rule: o.Rule, Reason: o.Reason}, schemas.Notice{Rule: o.Rule, Reason: o.Reason, Prominent: o.Prominent}
		if o.Effect == rules.Incomplete {
			r.Reasons, incomplete = append(r.Reasons, reason), true
		} else {
			r.Notices = append(r.Notices, notice)
		}
	}
	r.Reasons, r.Notices = distinct(r.Reasons), distinct(r.Notices)
	r.Verdict = verdict(findings, incomplete)
	return r
}

// verdict only names the outcome. Which findings block, and whether the quorum is met, the rules have decided.
func verdict(inOrder []*state.Finding, incomplete bool) schemas.Verdict {
	switch {
	case len(inOrder) > 0 && inOrder[0].Blocking && inOrder[0].Severity == schemas.Critical:
		return schemas.Rework
	case len(inOrder) > 0 && inOrder[0].Blocking:
		return schemas.MergeWithFixes
	case incomplete:
		return schemas.Incomplete
	}
	return schemas.Merge
}

func readingOrder(a, b *state.Finding) int {
	x, y := state.First(a.Locations), state.First(b.Locations)
	return cmp.Or(
		lists.TrueFirst(a.Blocking, b.Blocking),
		lists.TrueFirst(a.Status == schemas.Open, b.Status == schemas.Open),
		cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
		lists.TrueFirst(len(a.Locations) > 0, len(b.Locations) > 0),
		cmp.Compare(x.Path, y.Path), cmp.Compare(x.Line, y.Line), cmp.Compare(a.Title, b.Title), cmp.Compare(a.ID, b.ID),
	)
}

func letterFor(f *state.Finding) string {
	switch {
	case f.Status != schemas.Open:
		return "X"
	case f.Severity == schemas.Critical:
		return "C"
	case f.Severity == schemas.Important:
		return "I"
	}
	return "S"
}

func published(f *state.Finding, code *ground.Code) schemas.ReportFinding {
	out := f.ReportFinding
	out.FirstRound, out.Disputed = f.History.FirstRound, disputed(f)
	out.Excerpt = code.Excerpt(state.First(out.Locations))
	out.Sources = slices.Clone(out.Sources)
	for i := range out.Sources {
		if out.Sources[i].Body == out.Body {
			out.Sources[i].Body = ""
		}
	}
	return out
}

// disputed reports whether an open finding stands higher than an examiner would have it.
func disputed(f *state.Finding) bool {
	for i, a := range f.Assessments {
		objects := a.Result == "refuted" || a.Result == "overstated" && a.Severity.Rank() < f.Severity.Rank()
		if objects && f.Status == schemas.Open && f.AssessedIn[i] != schemas.Stale {
			return true
		}
	}
	return false
}

// blockReasons gives one reason for each rule that blocks, naming its findings.
func blockReasons(findings []*state.Finding) []schemas.Reason {
	reasons, labels := []schemas.Reason{}, map[string][]string{}
	for _, f := range findings {
		for _, step := range f.Trail {
			seen := labels[step.Rule]
			if !f.Blocking || step.Effect != schemas.EffectBlock || len(seen) > 0 && seen[len(seen)-1] == f.Label {
				continue
			}
			if seen == nil {
				reasons = append(reasons, schemas.Reason{Rule: step.Rule, Reason: step.Reason})
			}
			labels[step.Rule] = append(seen, f.Label)
		}
	}
	for i, reason := range reasons {
		reasons[i].Reason = fmt.Sprintf("%s (%s)", reason.Reason, someOf(labels[reason.Rule]))
	}
	return reasons
}

func someOf(labels []string) string {
	const named = 10
	if len(labels) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(labels[:named], ", "), len(labels)-named)
	}
	return strings.Join(labels, ", ")
}

func distinct[T comparable](elements []T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(elements, func(element T) bool {
		repeated := seen[element]
		seen[element] = true
		return repeated
	})
}
