package publish

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

// rollbackTime bounds the work that is done after a failure.
const rollbackTime = 2 * time.Minute

// journal is what a publication has tried to write. Whether a write took effect is read from the forge.
type journal struct {
	wrote, undoing, cannotResolve bool

	bodies     []string
	summaryURL string
	// started are the findings whose comments were sent piecemeal.
	started []string
	// verdict is the status that was set, and replaced the one before it.
	verdict  forge.Status
	replaced *forge.Status
	// These are as they were before the write.
	flipped         []forge.Thread
	edited, deleted []forge.Comment
}

// abandon cleans up after a failure. If the head has moved, everything is taken back. Otherwise what is
// published is true, and stays, but the pending review goes.
func (p *publication) abandon(ctx context.Context, cause error) error {
	if _, isFenced := errors.AsType[fenced](cause); isFenced && ctx.Err() == nil || !p.wrote || p.options.DryRun != nil {
		return cause
	}
	cancelled, limit := ctx.Err() != nil, rollbackTime
	if cancelled {
		limit = p.options.CancelGrace
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), limit)
	defer cancel()
	if !errors.Is(cause, ErrStale) {
		if _, err := p.current(ctx, p.head); errors.Is(err, ErrStale) {
			cause = fmt.Errorf("%w; %w", cause, err)
		}
	}
	steps := []func(context.Context) error{p.discardDrafts, p.completeSummary}
	if errors.Is(cause, ErrStale) {
		// The summary goes last, so that a rollback that breaks off leaves no review without a ledger.
		steps = []func(context.Context) error{p.restoreStatus, p.discardDrafts, p.withdrawReview, p.restoreThreads, p.restoreSummary}
	} else if p.replaced == nil && (!cancelled || p.report.Verdict != schemas.Merge) {
		// An earlier success on this commit must not outlive a verdict that could not be delivered.
		if err := p.SetStatus(ctx, p.head, forge.Errored, "The report could not be published", p.targetURL); err != nil {
			p.warn("setting the status: %v", err)
		}
	}
	p.undoing, p.drafted, p.now = true, nil, nil
	for _, undo := range steps {
		if err := p.step(ctx, undo); err != nil {
			return fmt.Errorf("%w; cleaning up failed too, and is left to the next publication: %v", cause, err) //nolint:errorlint // only the cause is to be matched
		}
	}
	return cause
}

// written is the summary, if it is as this publication left it. Otherwise it is a later one's to change.
func (p *publication) written() (forge.Comment, bool) {
	summaries := p.now.summaries()
	if len(summaries) == 0 || !slices.Contains(p.bodies, summaries[0].Body) {
		return forge.Comment{}, false
	}
	return summaries[0], true
}

// completeSummary gives in full the findings whose review was never submitted.
func (p *publication) completeSummary(ctx context.Context) error {
	if _, ok := p.written(); !ok {
		return nil
	}
	return p.summarize(ctx)
}

// restoreStatus cannot delete a status, so it marks ours as taken back, and then puts back an earlier verdict.
func (p *publication) restoreStatus(ctx context.Context) error {
	if p.replaced == nil {
		return nil
	}
	old := *p.replaced
	err := p.SetStatus(ctx, p.head, forge.Errored, superseded, "")
	if err != nil || old.State == "" || old.State == forge.Pending || sameStatus(old, p.verdict) {
		return err
	}
	return p.ensureStatus(ctx, p.head, old)
}

func (p *publication) withdrawReview(ctx context.Context) error {
	v, added := p.now, p.added()
	for _, c := range v.posted() {
		inAdded := slices.ContainsFunc(added, func(r forge.Review) bool { return r.ID == c.comment.Review })
		if !c.answered && (inAdded || slices.Contains(p.started, c.finding)) {
			if err := p.delete(ctx, c.comment); err != nil {
				return err
			}
		}
	}
	p.now = nil
	return p.retire(ctx, v, added)
}

func (p *publication) restoreThreads(ctx context.Context) error {
	for _, thread := range p.flipped {
		if err := p.remove(ctx, func() error { return p.writer.Resolve(ctx, thread, thread.Resolved) }); err != nil && !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	for _, c := range p.edited {
		if err := p.remove(ctx, func() error { return p.writer.EditComment(ctx, c, c.Body) }); err != nil {
			return err
		}
	}
	return nil
}

func (p *publication) restoreSummary(ctx context.Context) error {
	summary, ok := p.written()
	switch earlier := p.before.summaries(); {
	case !ok:
		return nil
	case len(earlier) > 0:
		return p.remove(ctx, func() error { return p.writer.EditComment(ctx, summary, earlier[0].Body) })
	case len(p.now.posted()) > 0:
		// Someone has answered a finding, so its thread stays, and needs the ledger that knows it.
		return p.remove(ctx, func() error {
			return p.writer.EditComment(ctx, summary, marker(summaryMarker, p.head)+p.sealed+"A newer commit arrived, so reviewctl withdrew this verdict.")
		})
	}
	return p.delete(ctx, summary)
}
