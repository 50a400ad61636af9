package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/schemas"
)

// publication is one attempt to make the pull request show a report.
type publication struct {
	*Target
	report          *schemas.Report
	head, targetURL string
	// sealed is the ledger's marker.
	sealed string
	placed []placed

	// before is the discussion as it was found, and now as it was last seen, or nil if a write has put it in doubt.
	before, now *view
	// drafted is our review until it is submitted or given up.
	drafted *forge.Review
	journal
	// denial is the first write that the token was refused.
	denial error
}

// Publish makes the pull request show a report: a review, the summary with the ledger, and the status, whose
// link is targetURL or else the summary. With a nil ledger, the report's own is used, or else the published one
// is carried forward.
//
// It changes the report, as State.Annotate does, if the ledger on the pull request is lost or holds blockers
// that the report does not know, and it redacts the token and the key. The error is ErrStale if the head has
// moved, and then nothing stays published, and ErrReadOnly if the token may not write.
func (t *Target) Publish(ctx context.Context, report *schemas.Report, ledger *schemas.Ledger, targetURL string) error {
	if err := t.accepts(report); err != nil {
		return err
	}
	p := &publication{Target: t, report: report, head: report.Change.Head, targetURL: targetURL}
	if err := p.prepare(ctx, ledger); err != nil {
		return err
	}
	if err := p.run(ctx); err != nil {
		return p.abandon(ctx, err)
	}
	if p.denial != nil {
		return fmt.Errorf("%w: %w", ErrReadOnly, p.denial)
	}
	return nil
}

// accepts says why a report can never be published on this pull request, without asking the forge.
func (t *Target) accepts(report *schemas.Report) error {
	if report.Change == nil || report.Change.Head == "" {
		return errors.New("the report names no head commit, so it cannot be checked against the pull request; " +
			"judge a commit, without --diff or --no-change")
	}
	if report.Pull != nil && report.Pull.Number != 0 && report.Pull.Number != t.options.Number {
		return fmt.Errorf("the report is about pull request %d, not %d", report.Pull.Number, t.options.Number)
	}
	return nil
}

func (p *publication) prepare(ctx context.Context, given *schemas.Ledger) error {
	pull, err := p.current(ctx, p.head)
	if err != nil {
		return err
	}
	if p.before, err = p.look(ctx, p.head); errors.Is(err, errNameless) && p.options.DryRun != nil {
		p.guessSelf(p.before)
	} else if err != nil {
		return err
	}
	p.now = p.before
	published, lost, err := newReading(p.Target, p.before).recall(ctx, pull)
	if err != nil {
		return err
	}
	lost.annotate(p.report)
	if given == nil && p.report.Memory != "" {
		m, err := sealer{pull: p.sealer(pull).pull}.open(marker(ledgerMarker, sealFormat, p.report.Memory))
		if err != nil {
			return fmt.Errorf("the ledger in the report %w; judge the pull request again", err)
		}
		given = m.Ledger
	}
	if n := len(cmp.Or(given, schemas.NewLedger()).Rounds); n > 0 && given.Rounds[n-1].Head != p.head {
		return fmt.Errorf("the ledger ends at %.12s, but the report judges %.12s; give the ledger that was written with the report", given.Rounds[n-1].Head, p.head)
	}
	if err := p.redact(ctx, given); err != nil {
		return err
	}
	next, unknown := carry(published, given, p.report)
	if len(unknown) > 0 {
		p.admit(unknown)
	}
	p.placed = place(p.report, p.forge.Suggestions())
	sealer := p.sealer(pull)
	if p.sealed, err = sealer.pack(memory{Ledger: next, Loss: lost}); p.sealed != "" || err != nil {
		return err
	}
	lost = &loss{Cause: "had too many blockers to fit in a comment"}
	for _, o := range p.before.orders() { // no earlier command accepts this loss
		lost.Since = o.Created.Add(1).UTC()
	}
	lost.annotate(p.report)
	p.sealed, err = sealer.pack(memory{Ledger: schemas.NewLedger(), Loss: lost})
	return err
}

// redact takes our own secrets out of all that is to be published, in case a reviewer has echoed one.
func (p *publication) redact(ctx context.Context, ledger *schemas.Ledger) (err error) {
	var token string
	if p.options.Token != nil {
		token, err = p.options.Token(ctx)
	}
	secrets := redact.New(token, p.options.Key)
	redact.Strings(secrets, p.report)
	redact.Strings(secrets, ledger)
	return err
}

// admit says that the pull request has blockers that the report does not know. A report that was judged with
// the pull request's rounds has then been overtaken by another, and must not pass.
func (p *publication) admit(unknown []string) {
	reason := fmt.Sprintf("this report does not know of earlier blockers (%s); they stay in the ledger, and eval --pr judges them",
		strings.Join(unknown[:min(len(unknown), 10)], ", "))
	addNotice(p.report, schemas.Notice{Rule: ledgerRule, Reason: reason, Prominent: true})
	p.warn("%s", reason)
	if p.report.Pull != nil && p.report.Round > 0 {
		withhold(p.report, ledgerRule, "other blockers were published while this report was being made")
	}
}

// run writes in an order that is safe to be killed in. The review is drafted first, which on GitHub tests its
// anchors while nobody sees it. The summary follows, so there is never a review or a verdict without a ledger.
func (p *publication) run(ctx context.Context) error {
	if err := p.review(ctx, p.draft); err != nil {
		return err
	}
	if err := p.permitted(p.step(ctx, p.summarize)); err != nil {
		return fmt.Errorf("writing the summary: %w", err)
	}
	if p.drafted != nil {
		if err := p.review(ctx, p.submit); err != nil {
			return err
		}
		if err := p.permitted(p.step(ctx, p.summarize)); err != nil {
			return fmt.Errorf("writing the summary: %w", err)
		}
	}
	mayComment := p.denial == nil
	if err := p.permitted(p.step(ctx, p.setVerdict)); err != nil {
		return fmt.Errorf("setting the status: %w", err)
	}
	if mayComment {
		if err := p.step(ctx, p.tidy); fatal(ctx, err) {
			return err
		} else if err != nil {
			p.warn("outdated comments remain until the next publication: %v", err)
		}
	}
	_, err := p.current(ctx, p.head)
	return err
}

// permitted notes a refusal and lets the work go on, since a token may be allowed one kind of write and not another.
func (p *publication) permitted(err error) error {
	if !forge.Unavailable(err) {
		return err
	}
	p.denial = cmp.Or(p.denial, err)
	return nil
}

// step tries until it succeeds, and looks at the pull request again whenever a write has left it in doubt.
func (p *publication) step(ctx context.Context, do func(context.Context) error) error {
	return p.options.Sleep.Retry(ctx, func() error {
		if p.now == nil {
			now, err := p.look(ctx, p.head)
			if err != nil {
				return err
			}
			p.now = now
		}
		return do(ctx)
	})
}

// write sends one write, if the head is still ours or is being rolled back. The check after it is the one before
// the next write, or the one that ends the run.
func (p *publication) write(ctx context.Context, send func() error) error {
	if !p.undoing {
		if _, err := p.current(ctx, p.head); err != nil {
			return err
		}
	}
	return p.fence(ctx, func() error {
		p.wrote = true
		err := send()
		if err != nil {
			p.now = nil
		}
		return err
	})
}

// remove is a write that has succeeded if its object is gone.
func (p *publication) remove(ctx context.Context, send func() error) error {
	return p.write(ctx, func() error {
		if err := send(); !forge.Missing(err) {
			return err
		}
		return nil
	})
}

// refresh makes the next step look again. A dry run has changed nothing, and goes on with what it imagines.
func (p *publication) refresh() {
	if p.options.DryRun == nil {
		p.now = nil
	}
}
