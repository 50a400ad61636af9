package intake

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/engine/internal/ground"
	"github.com/reviewctl/reviewctl/engine/internal/lists"
	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

// worstFirst orders the states of a reviewer's passes. A reviewer has the worst.
var worstFirst = []schemas.ReviewStatus{schemas.Failed, schemas.Stale, schemas.Partial, schemas.Complete, schemas.Skipped}

// Reviewers sums up the passes by name. It also returns the changed files that no model or person covered.
func Reviewers(passes []state.Pass, change *schemas.Change, code *ground.Code) (reviewers []schemas.ReportReviewer, uncovered []string) {
	reviewers = []schemas.ReportReviewer{}
	covered, everything := map[string]bool{}, false
	for start := 0; start < len(passes); {
		end := start + 1
		for end < len(passes) && passes[end].Reviewer.Name == passes[start].Reviewer.Name {
			end++
		}
		reviewer := summarise(passes[start:end])
		read, stated, whole := coverage(passes[start:end], code)
		if stated {
			reviewer.Covered = new(countChanged(read, change))
		}
		maps.Copy(covered, read)
		everything = everything || whole
		reviewers, start = append(reviewers, reviewer), end
	}
	if change != nil && !everything {
		for _, file := range change.Files {
			if !covered[file.Path] {
				uncovered = append(uncovered, file.Path)
			}
		}
	}
	return reviewers, uncovered
}

func summarise(passes []state.Pass) schemas.ReportReviewer {
	// The status is that of this run's reviews. A cross-examination or an earlier run speaks only when there is none.
	weight := func(p state.Pass) int {
		order := slices.Index(worstFirst, p.Status)
		// Of earlier runs, a complete one speaks.
		if p.Earlier && p.Status == schemas.Complete {
			order = len(worstFirst)
		} else if p.Earlier {
			order = len(worstFirst) + 1
		}
		if p.Assesses() {
			order += 2 * len(worstFirst)
		}
		return order
	}
	lead := slices.MinFunc(passes, func(a, b state.Pass) int { return cmp.Compare(weight(a), weight(b)) })
	reviewer := schemas.ReportReviewer{Reviewer: lead.Reviewer, Status: lead.Status, Summary: lead.Summary, Passes: len(passes)}
	for _, pass := range passes {
		reviewer.Usage = reviewer.Usage.Plus(pass.Usage)
		if pass.Assesses() {
			reviewer.Examination = reviewer.Examination.Plus(pass.Usage)
		}
		reviewer.LeftOut += pass.LeftOut
		reviewer.LeftOutErrors = firstErrors(reviewer.LeftOutErrors, pass.LeftOutErrors...)
		if !pass.Earlier {
			reviewer.Problems = append(reviewer.Problems, pass.Problems...)
		}
	}
	return reviewer
}

// coverage returns the files that passes say they read. A complete review that says nothing claims the whole change.
func coverage(passes []state.Pass, code *ground.Code) (read map[string]bool, stated, whole bool) {
	read = map[string]bool{}
	for _, pass := range passes {
		if state.Mechanical(pass.Reviewer.Kind) || pass.Assesses() || pass.Status != schemas.Complete && pass.Status != schemas.Partial {
			continue
		}
		stated = stated || len(pass.Coverage) > 0
		whole = whole || len(pass.Coverage) == 0 && pass.Status == schemas.Complete
		for _, file := range pass.Coverage {
			if strings.EqualFold(file.Status, "reviewed") {
				read[code.Peek(schemas.Location{Path: file.Path}).Path] = true
			}
		}
	}
	return read, stated, whole
}

func countChanged(read map[string]bool, change *schemas.Change) int {
	if change == nil {
		return len(read)
	}
	return len(lists.Filter(change.Files, func(file schemas.File) bool { return read[file.Path] }))
}
