package panel

import (
	"context"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

// crossExamine puts each blocker that one model raised alone, and each earlier blocker whose code changed, to
// another model.
func (p *panel) crossExamine(ctx context.Context, evidence judge.Evidence, reviews []schemas.Review) ([]schemas.Review, error) {
	var models []int
	for i, review := range reviews {
		// A command that failed has not shown whether it is a model or a linter.
		unproven := p.reviewers[i].Config().Adapter == "command" && review.Status == schemas.Failed
		if review.Reviewer.Kind == schemas.KindModel && review.Status != schemas.Skipped && !unproven {
			models = append(models, i)
		}
	}
	if enabled := p.session.Config.CrossExamine; len(models) < 2 || enabled != nil && !*enabled {
		return nil, nil
	}
	evidence.Reviews = slices.Concat(evidence.Reviews, reviews)
	result, err := p.session.Evaluate(ctx, evidence)
	if err != nil {
		return nil, err
	}

	var seats []seat
	var unasked []schemas.Review
	for i, findings := range assign(result.Report.Findings, result.Recheck, reviews, models) {
		if findings == nil {
			continue
		}
		s, err := p.seat(p.reviewers[i], findings)
		if err != nil {
			return nil, err
		}
		if reviews[i].Status != schemas.Failed {
			seats = append(seats, s)
			continue
		}
		failure := s.job.Failure("it was not asked about earlier blockers, because its review failed")
		if err := p.out.save(s.file, failure); err != nil {
			return nil, err
		}
		unasked = append(unasked, failure)
	}
	examinations, err := p.sit(ctx, seats)
	return append(examinations, unasked...), err
}

// assign gives, for each review, the findings that its reviewer is to examine. Models indexes the candidates.
func assign(findings []schemas.ReportFinding, recheck []string, reviews []schemas.Review, models []int) [][]schemas.ReportFinding {
	assigned := make([][]schemas.ReportFinding, len(reviews))
	earlier := map[string]bool{}
	for _, id := range recheck {
		earlier[id] = true
	}
	for _, finding := range findings {
		if !earlier[finding.ID] && !isLoneBlocker(finding) {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(models), func(i int) bool {
			return slices.ContainsFunc(finding.Sources, func(s schemas.Source) bool { return strings.EqualFold(s.Reviewer, reviews[i].Reviewer.Name) })
		})
		if len(others) == 0 {
			others = models // they all raised it once, and any of them can see whether it is fixed
		}
		// The least busy of those that work. An earlier blocker goes even to one that failed, so that it stands.
		cost := func(i int) int {
			if reviews[i].Status == schemas.Failed {
				return len(findings) + 1
			}
			return len(assigned[i])
		}
		best := slices.MinFunc(others, func(a, b int) int { return cost(a) - cost(b) })
		if earlier[finding.ID] || reviews[best].Status != schemas.Failed {
			assigned[best] = append(assigned[best], finding)
		}
	}
	return assigned
}

// isLoneBlocker reports whether a finding blocks on the word of one model.
func isLoneBlocker(finding schemas.ReportFinding) bool {
	voices := map[string]bool{}
	for _, source := range finding.Sources {
		if source.Stale || source.Withdrawn {
			continue
		}
		if source.Kind != "" && source.Kind != schemas.KindModel {
			return false
		}
		voices[strings.ToLower(source.Reviewer)] = true
	}
	return finding.Blocking && !finding.Carried && len(voices) == 1
}
