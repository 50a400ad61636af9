package format

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// WithBaseline returns a tool's review of the change with what the same tool found on the base.
func WithBaseline(review, base schemas.Review) schemas.Review {
	var baseline schemas.Baseline
	if review.Baseline != nil {
		baseline = *review.Baseline
	}
	baseline.Findings = slices.Concat(baseline.Findings, base.Findings)
	if cmp.Or(base.Status, schemas.Complete) != schemas.Complete {
		baseline.Problem = max(baseline.Problem, cmp.Or(base.Problems.Error(), "its status is "+string(base.Status)))
	}
	review.Baseline = &baseline
	return review
}

// withBaselines returns the reviews of the change. Each report on the base goes to the tool of its name, or to the
// only tool.
func withBaselines(sources []source, read [][]schemas.Review) ([]schemas.Review, error) {
	var reviews, bases []schemas.Review
	for i, s := range sources {
		if s.base {
			bases = append(bases, read[i]...)
		} else {
			reviews = append(reviews, read[i]...)
		}
	}
	tools := map[string][]int{}
	var last string
	for i, review := range reviews {
		if review.Reviewer.Kind == schemas.KindTool && review.Purpose == "" || review.Status == schemas.Failed {
			last = strings.ToLower(review.Reviewer.Name)
			tools[last] = append(tools[last], i)
		}
	}
	for _, base := range bases {
		owners := tools[strings.ToLower(base.Reviewer.Name)]
		if len(tools) == 1 && len(bases) == 1 {
			owners = tools[last]
		}
		// A tool that names itself in each result has no name in a clean run, and then needs no base.
		if len(owners) == 0 && !slices.ContainsFunc(reviews, isCleanTool) {
			return nil, fmt.Errorf("base:%s is a report by %q, but no tool of that name reviewed the change; give both files one name, as in lint.txt and base:old/lint.txt",
				base.File, base.Reviewer.Name)
		}
		for _, i := range owners {
			reviews[i] = WithBaseline(reviews[i], base)
		}
	}
	return reviews, nil
}

func isCleanTool(review schemas.Review) bool {
	return review.Reviewer.Kind == schemas.KindTool && len(review.Findings) == 0
}
