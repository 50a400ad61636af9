package publish

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

const ledgerRule = "forge.ledger"

// loss records that earlier rounds could not be read. It travels with the ledger from then on, or running
// again would turn the lost blockers into a pass.
type loss struct {
	Cause string `json:"cause"`
	// Since is the time of the last output that is known to be affected.
	Since time.Time `json:"since"`

	// acceptedBy is derived from the comments each time, like a decision.
	acceptedBy string
}

func (l *loss) annotate(report *schemas.Report) {
	if l == nil {
		return
	}
	what := "the ledger of earlier rounds " + l.Cause
	if l.acceptedBy != "" {
		addNotice(report, schemas.Notice{Rule: ledgerRule, Reason: what + "; " + l.acceptedBy + " accepted the loss"})
		return
	}
	addNotice(report, schemas.Notice{Rule: ledgerRule, Prominent: true, Reason: what +
		", so their blockers may be forgotten; someone with write access accepts that by commenting: /reviewctl forget"})
	withhold(report, ledgerRule, "earlier rounds cannot be recalled")
}

// withhold turns a pass that was judged without all of the facts into no verdict.
func withhold(report *schemas.Report, rule, reason string) {
	if report.Verdict == schemas.Merge {
		report.Verdict = schemas.Incomplete
		report.Reasons = append(slices.Clip(report.Reasons), schemas.Reason{Rule: rule, Reason: reason})
	}
}

// recall reads the ledger from our summary. One that cannot be believed is an empty ledger and a loss.
func (r *reading) recall(ctx context.Context, pull forge.Pull) (*schemas.Ledger, *loss, error) {
	ledger, lost, err := r.find(ctx, pull)
	if err != nil || lost == nil {
		return ledger, nil, err
	}
	for _, o := range r.orders() {
		forgets := slices.ContainsFunc(o.commands, func(c Command) bool { return c.Verb == "forget" })
		if forgets && !o.Created.Before(lost.Since) && r.mayWrite(ctx, o.Author) && r.genuine(ctx, o) {
			lost.acceptedBy = o.Author
			return ledger, lost, r.err
		}
	}
	r.warn("the ledger of earlier rounds %s; the verdict cannot be merge until someone with write access comments: /reviewctl forget", lost.Cause)
	return ledger, lost, r.err
}

func (r *reading) find(ctx context.Context, pull forge.Pull) (*schemas.Ledger, *loss, error) {
	summaries := r.summaries()
	if len(summaries) == 0 {
		last, err := r.lastTrace(ctx)
		if err != nil || last.IsZero() {
			return schemas.NewLedger(), nil, err
		}
		return schemas.NewLedger(), &loss{Cause: "is missing: the summary comment of an earlier publication is gone", Since: last.UTC()}, nil
	}
	_, body, _ := cutMarker(summaries[0].Body, summaryMarker)
	m, err := r.sealer(pull).open(body)
	if err != nil {
		return schemas.NewLedger(), &loss{Cause: err.Error(), Since: summaries[0].Updated.UTC()}, nil //nolint:nilerr // the loss reports it
	}
	if m.unchecked {
		r.warn("the ledger is signed, but no key is set, so it is not checked, and publishing would remove the signature")
	}
	return m.Ledger, m.Loss, nil
}

// lastTrace is the time of the latest output that is only ever written after a summary.
func (r *reading) lastTrace(ctx context.Context) (last time.Time, err error) {
	note := func(at time.Time) {
		if at.After(last) {
			last = at
		}
	}
	for _, review := range r.submitted() {
		note(review.Submitted)
	}
	for _, p := range r.posted() {
		note(p.comment.Created)
	}
	commits, err := r.forge.Commits(ctx)
	for _, commit := range slices.Backward(commits[max(0, len(commits)-forge.RecentCommits):]) {
		var status forge.Status
		if status, err = r.forge.Status(ctx, commit, r.options.StatusName); err != nil {
			break
		}
		if strings.HasSuffix(status.Description, r.summaryReference()) {
			note(status.Created)
			break
		}
	}
	if refused(err) {
		err = nil
	}
	return last, err
}

// summaryReference ends a status that has a summary. It names the pull request, since a commit can be in several.
func (t *Target) summaryReference() string { return fmt.Sprintf("; see #%d", t.options.Number) }
