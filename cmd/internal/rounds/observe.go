package rounds

import (
	"cmp"
	"context"
	"slices"

	"github.com/reviewctl/reviewctl/schemas"
)

// observation is a would-be blocker as it was first seen, with what became of it.
type observation struct {
	schemas.ReportFinding
	outcome schemas.Status
	// blocks has an answer for each setting.
	blocks []bool
}

func (o *observation) examined() bool {
	return slices.ContainsFunc(o.Assessments, func(a schemas.Judgement) bool { return a.Likelihood != nil })
}

func (o *observation) lowered() bool {
	return !o.Blocking && slices.ContainsFunc(o.Trail, func(s schemas.Step) bool { return s.Rule == thresholdRule && !s.Overruled })
}

// observe takes each finding of models from the first round in which it would block with no threshold. A change
// that passed then would have had no later round.
func (t *Tally) observe(ctx context.Context, policy *Policy) ([]*observation, error) {
	var owners []*Finding
	var candidates []schemas.ReportFinding
	for _, f := range t.histories {
		for _, entry := range f.entries {
			if byModels(entry.Sources) {
				owners, candidates = append(owners, f), append(candidates, entry.ReportFinding)
			}
		}
	}
	blocks, err := policy.wouldBlock(ctx, Setting{}, candidates)
	if err != nil {
		return nil, err
	}
	var observed []*observation
	var last *Finding
	for i, f := range owners {
		if blocks[i] && f != last {
			observed = append(observed, &observation{ReportFinding: candidates[i], outcome: f.Status})
			last = f
		}
	}
	return observed, nil
}

// withoutUnexamined leaves out the findings that have no likelihood, although a low one would stop them blocking.
// Counted as blocking at every threshold, they would hide a loss.
func withoutUnexamined(ctx context.Context, policy *Policy, all []*observation) ([]*observation, error) {
	probes := findingsOf(all)
	unlikely := schemas.Judgement{Reviewer: "any examiner", Result: "confirmed", Examined: schemas.Examined{Likelihood: new(0.0)}}
	for i := range probes {
		probes[i].Assessments = []schemas.Judgement{unlikely}
	}
	blocks, err := policy.wouldBlock(ctx, Setting{Threshold: 1}, probes)
	if err != nil {
		return nil, err
	}
	var kept []*observation
	for i, o := range all {
		if o.examined() || blocks[i] {
			kept = append(kept, o)
		}
	}
	return kept, nil
}

func findingsOf(observed []*observation) []schemas.ReportFinding {
	findings := make([]schemas.ReportFinding, len(observed))
	for i, o := range observed {
		findings[i] = o.ReportFinding
	}
	return findings
}

// byModels leaves out linters' findings. Many are mended and no threshold touches them, so they would hide a loss.
func byModels(sources []schemas.Source) bool {
	return len(sources) > 0 && !slices.ContainsFunc(sources, func(s schemas.Source) bool {
		return cmp.Or(s.Kind, schemas.KindModel) != schemas.KindModel
	})
}
