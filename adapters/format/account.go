package format

import (
	"slices"

	"github.com/reviewctl/reviewctl/adapters/format/internal/markdown"
	"github.com/reviewctl/reviewctl/adapters/format/internal/reading"
	"github.com/reviewctl/reviewctl/schemas"
)

// Unaccounted checks a review that was made from a text against that text. It returns the signs of trouble in the
// text that the review does not account for, each with its line.
func Unaccounted(text []byte, review schemas.Review) []schemas.Problem {
	return append(markdown.Unaccounted(text, review).Problems, markdown.CutOff(text, review)...)
}

// CheckWords fails a review with no blocker whose summary, or the prose around whose document, tells of trouble.
func CheckWords(review schemas.Review, prose []byte) schemas.Review {
	if review = checkSummary(review); !hasBlocker(review.Findings) && saysItIsDone(review) {
		accept(&review, markdown.Unaccounted(prose, review))
	}
	return review
}

// accept adds to a review what a check of its own words found.
func accept(review *schemas.Review, rest schemas.Review) {
	if rest.Verdict == schemas.RequestChanges {
		review.Verdict = rest.Verdict
	}
	reading.Fail(review, rest.Problems...)
}

// checkSummary holds a model's or a person's summary against the findings, unless a blocker explains any trouble.
func checkSummary(review schemas.Review) schemas.Review {
	if review.Summary == "" || hasBlocker(review.Findings) || !saysItIsDone(review) {
		return review
	}
	rest := markdown.Unaccounted([]byte(review.Summary), review)
	for i := range rest.Problems {
		rest.Problems[i].Line, rest.Problems[i].Field = 0, "summary"
	}
	accept(&review, rest)
	return review
}

// checkCoverage fails a review that lists files, and skipped every one.
func checkCoverage(review *schemas.Review) {
	if saysItIsDone(*review) && len(review.Coverage) > 0 && !slices.ContainsFunc(review.Coverage, func(c schemas.Coverage) bool { return c.Status != "skipped" }) && len(review.Findings) == 0 {
		problem := reading.Problemf(0, "the reviewer skipped every file that it lists")
		problem.Field = "coverage"
		reading.Fail(review, problem)
	}
}

func hasBlocker(findings []schemas.Finding) bool {
	return slices.ContainsFunc(findings, func(f schemas.Finding) bool { return f.Severity != schemas.Suggestion })
}

func saysItIsDone(r schemas.Review) bool {
	return (r.Status == "" || r.Status == schemas.Complete) && r.Purpose != schemas.CrossExamination && r.Reviewer.Kind != schemas.KindTool
}
