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

const (
	ledgerRule = "forge.ledger"
	// recentCommits is how many commits are searched for the status of an earlier publication.
	recentCommits = 10
	// superseded describes the status that takes back the one before it.
	superseded = "Superseded by a newer commit"
)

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
		last, err := r.lastTrace(ctx, pull.Head)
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
func (r *reading) lastTrace(ctx context.Context, head string) (last time.Time, err error) {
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
	commits, err := r.forge.Commits(ctx, head, recentCommits)
	if err != nil && !refused(err) {
		return last, err
	}
	if !slices.Contains(commits, head) {
		commits = append(commits, head)
	}
	for _, commit := range slices.Backward(commits) {
		statuses, err := r.forge.Statuses(ctx, commit, r.options.StatusName)
		if refused(err) {
			break
		}
		if err != nil {
			return last, err
		}
		if verdict, found := r.lastVerdict(statuses); found {
			note(verdict.Created)
			break
		}
	}
	return last, nil
}

// lastVerdict looks under the later statuses too, since a new review sets its own before it reads the ledger.
func (t *Target) lastVerdict(statuses []forge.Status) (forge.Status, bool) {
	for i, status := range slices.Backward(statuses) {
		takenBack := i+1 < len(statuses) && statuses[i+1].Description == superseded
		if strings.HasSuffix(status.Description, t.summaryReference()) && !takenBack {
			return status, true
		}
	}
	return forge.Status{}, false
}

// summaryReference ends a status that has a summary. It names the pull request, since a commit can be in several.
func (t *Target) summaryReference() string { return fmt.Sprintf("; see #%d", t.options.Number) }
