package facts

import (
	"cmp"

	"github.com/reviewctl/reviewctl/engine/internal/state"
	"github.com/reviewctl/reviewctl/schemas"
)

type reviewer struct {
	Name   string               `json:"name"`
	Kind   schemas.Kind         `json:"kind"`
	Trust  string               `json:"trust"`
	Status schemas.ReviewStatus `json:"status"`
}

func (in *Input) reviewer(r schemas.ReportReviewer) reviewer {
	return reviewer{Name: r.Name, Kind: r.Kind, Trust: in.trust(r.Name), Status: r.Status}
}

type review struct {
	Reviewer     string               `json:"reviewer"`
	Kind         schemas.Kind         `json:"kind"`
	Status       schemas.ReviewStatus `json:"status"`
	Purpose      string               `json:"purpose"`
	Verdict      string               `json:"verdict"`
	Findings     int                  `json:"findings"`
	Problem      string               `json:"problem"`
	LostFindings int                  `json:"lost_findings"`
	Earlier      bool                 `json:"earlier"`
}

func newReview(pass state.Pass) review {
	r := review{
		Reviewer: pass.Reviewer.Name, Kind: pass.Reviewer.Kind, Status: pass.Status, Purpose: cmp.Or(pass.Purpose, "review"),
		Verdict: pass.Verdict, Earlier: pass.Earlier,
	}
	for _, f := range pass.Findings {
		if !f.Withdrawn {
			r.Findings++
		}
	}
	for _, p := range pass.Problems {
		if r.Problem == "" || p.LostFinding && r.LostFindings == 0 {
			r.Problem = p.String()
		}
		if p.LostFinding {
			r.LostFindings++
		}
	}
	return r
}
