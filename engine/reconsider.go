package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// Reconsider judges a saved report again, with doubts that arose after it was made, for a caller that no longer
// has the change or the policy. The built-in forge rules decide. It changes neither argument.
func Reconsider(ctx context.Context, report *schemas.Report, doubts []schemas.Doubt) (*schemas.Report, error) {
	const group, anyDate = "forge.", "1970-01-01"
	policy, err := LoadPolicy(PolicySource{}, nil)
	if err != nil {
		return nil, err
	}
	said, err := Evaluate(ctx, Input{Policy: policy, Pull: &schemas.Pull{Doubts: doubts}, Now: anyDate})
	if err != nil {
		return nil, err
	}
	r := *report
	for _, notice := range said.Report.Notices {
		if strings.HasPrefix(notice.Rule, group) && !slices.Contains(r.Notices, notice) {
			r.Notices = append(slices.Clip(r.Notices), notice)
		}
	}
	for _, reason := range said.Report.Reasons {
		if !strings.HasPrefix(reason.Rule, group) {
			continue
		}
		if !slices.Contains(r.Reasons, reason) {
			r.Reasons = append(slices.Clip(r.Reasons), reason)
		}
		if r.Verdict == schemas.Merge {
			r.Verdict = schemas.Incomplete
		}
	}
	return &r, nil
}
