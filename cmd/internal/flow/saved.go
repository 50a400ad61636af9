package flow

import (
	"context"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/engine"
	"github.com/reviewctl/reviewctl/schemas"
)

// PublishSaved publishes a report that another job made, and returns it as it was published. The ledger may be nil.
func (p *Pull) PublishSaved(ctx context.Context, report *schemas.Report, ledger *schemas.Ledger) (*schemas.Report, error) {
	j := publish.Judgement{Report: report, Ledger: ledger, Again: func(ctx context.Context, doubts []schemas.Doubt) (*schemas.Report, error) {
		return engine.Reconsider(ctx, report, doubts)
	}}
	// A report with no ledger knows nothing of earlier blockers. Outside a clone, they simply stay open.
	if change := report.Change; ledger == nil && report.Memory == "" && change != nil && change.Head != "" && p.QueueCommit == "" {
		if session, err := judge.Open(ctx, judge.Options{Base: change.Base, Head: change.Head, Now: report.Date}); err == nil {
			defer session.Close()
			report.Findings, j.Anchor = append(report.Findings, p.fixedSince(ctx, session, report)...), session.Anchored
		}
	}
	return p.publish(ctx, j)
}

// fixedSince asks the engine which of the published blockers are fixed, given that the report's reviewers did not
// raise them. After any failure none is.
func (p *Pull) fixedSince(ctx context.Context, session *judge.Session, report *schemas.Report) []schemas.ReportFinding {
	if report.Verdict == schemas.Incomplete || len(report.Change.Uncovered) > 0 {
		return nil
	}
	state, err := p.Target.Read(ctx)
	if err != nil || len(state.Ledger.Rounds) == 0 {
		return nil
	}
	evidence := judge.Evidence{Pull: state.Pull, Ledger: state.Ledger}
	for _, r := range report.Reviewers {
		if r.Kind != schemas.KindPolicy {
			evidence.Reviews = append(evidence.Reviews, schemas.Review{Reviewer: r.Reviewer, Status: r.Status, Findings: []schemas.Finding{}})
		}
	}
	result, err := session.Evaluate(ctx, evidence)
	// The report's own policy, from --policy or --org-policy, may demand more of a fix than the base's.
	if err != nil || result.Report.Policy.Digest != report.Policy.Digest || report.Policy.OrgDigest != "" {
		return nil
	}
	return slices.DeleteFunc(result.Report.Findings, func(f schemas.ReportFinding) bool {
		return f.Status != schemas.Fixed || slices.ContainsFunc(report.Findings, func(own schemas.ReportFinding) bool { return own.ID == f.ID })
	})
}
