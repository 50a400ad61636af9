package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// publication is one attempt to make the pull request show a report.
type publication struct {
	*Target
	report          *schemas.Report
	head, targetURL string
	pullURL         string
	// sealed is the ledger's marker.
	sealed string
	placed []placed
	// unjudged are the published blockers that the report was judged without.
	unjudged []schemas.Entry

	// before is the discussion as it was found, and now as it was last seen, or nil if a write has put it in doubt.
	before, now *view
	// drafted is our review until it is submitted or given up.
	drafted *forge.Review
	journal
	// denial is the first write that the token was refused.
	denial error
}

// Judgement is a report that is to be published.
type Judgement struct {
	Report *schemas.Report
	// Ledger is the one that was written with the report. If it is nil, the report's own is used, or else the
	// published one is carried forward.
	Ledger *schemas.Ledger
	// Anchor, if set, adds the hashes of the cited code to a ledger that was carried forward.
	Anchor func(*schemas.Ledger) *schemas.Ledger
	// Again gives the report as it is with doubts that hold at the moment of publishing: the published ledger is
	// lost, or has blockers that the report was judged without. If it is nil, such a doubt is an error.
	Again func(context.Context, []schemas.Doubt) (*schemas.Report, error)
}

// Publish makes the pull request show a judgement: a review, the summary with the ledger, and the status, whose
// link is targetURL or else the summary. It returns the report that holds, even with an error, and redacts the
// token and the key in it.
//
// The error is ErrStale if the head or the base branch has changed, and then nothing stays published, and
// ErrReadOnly if the token may not write.
func (t *Target) Publish(ctx context.Context, j Judgement, targetURL string) (*schemas.Report, error) {
	if err := t.accepts(j.Report); err != nil {
		return j.Report, err
	}
	if j.Report.Pull != nil {
		t.baseRef = cmp.Or(j.Report.Pull.Target, t.baseRef)
	}
	p := &publication{Target: t, report: j.Report, head: j.Report.Change.Head, targetURL: targetURL}
	if err := p.prepare(ctx, j); err != nil {
		return p.report, err
	}
	if err := p.run(ctx); err != nil {
		return p.report, p.abandon(ctx, err)
	}
	if p.denial != nil {
		return p.report, fmt.Errorf("%w: %w", ErrReadOnly, p.denial)
	}
	return p.report, nil
}

// accepts says why a report can never be published on this pull request, without asking the forge.
func (t *Target) accepts(report *schemas.Report) error {
	if report.Change == nil || report.Change.Head == "" {
		return errors.New("the report names no head commit, so it cannot be checked against the pull request; " +
			"judge a commit, without --diff or --no-change")
	}
	for _, reviewer := range report.Reviewers {
		if reviewer.Status == schemas.Skipped && slices.ContainsFunc(reviewer.Problems, func(p schemas.Problem) bool { return p.Field == "bot" }) {
			return fmt.Errorf("the report was made before the push, without the hosted bot %s; judge it again with --pr", reviewer.Name)
		}
	}
	if report.Pull != nil && report.Pull.Number != 0 && report.Pull.Number != t.options.Number {
		return fmt.Errorf("the report is about pull request %d, not %d", report.Pull.Number, t.options.Number)
	}
	return nil
}

func (p *publication) prepare(ctx context.Context, j Judgement) error {
	pull, err := p.current(ctx, p.head)
	if err != nil {
		return err
	}
	// A report that was made without the pull request names its base only so.
	if c := p.report.Change; p.report.Pull == nil && c.Base != pull.Base && cmp.Or(c.Target, pull.BaseRef) != pull.BaseRef {
		return fmt.Errorf("%w: it judges a merge into %s, but the pull request's base is %s; judge it again", ErrStale, c.Target, pull.BaseRef)
	}
	if p.before, err = p.look(ctx, p.head); errors.Is(err, errNameless) && p.options.DryRun != nil {
		p.guessSelf(p.before)
	} else if err != nil {
		return err
	}
	p.now, p.pullURL = p.before, pull.URL
	secrets, err := p.secrets(ctx)
	if err != nil {
		return err
	}
	doubts, err := p.carryLedger(ctx, pull, j, secrets)
	if err != nil {
		return err
	}
	if len(doubts) > 0 {
		if j.Again == nil {
			return fmt.Errorf("the report must be judged again, with the doubt %s", doubts[0].Kind)
		}
		report, err := j.Again(ctx, doubts)
		if err != nil {
			return err
		}
		p.report = report
		redact.Strings(secrets, p.report)
	}
	p.placed = place(p.report, p.forge.Suggestions())
	return nil
}

// secrets are taken out of all that is published, in case a reviewer has echoed one.
func (t *Target) secrets(ctx context.Context) (_ *strings.Replacer, err error) {
	var token string
	if t.options.Token != nil {
		token, err = t.options.Token(ctx)
	}
	return redact.New(token, t.options.Key), err
}

// carryLedger seals the next ledger, and returns the doubts that the published one raises about the report.
func (p *publication) carryLedger(ctx context.Context, pull forge.Pull, j Judgement, secrets *strings.Replacer) (_ []schemas.Doubt, err error) {
	seal, r, own := p.seal(pull), newReading(p.Target, p.before), j.Ledger
	next := r.recall(ctx, pull)
	if own == nil {
		own, err = seal.Attached(p.report)
	}
	if err := cmp.Or(r.err, err); err != nil {
		return nil, err
	}
	if n := len(cmp.Or(own, schemas.NewLedger()).Rounds); n > 0 && own.Rounds[n-1].Head != p.head {
		return nil, fmt.Errorf("the ledger ends at %.12s, but the report judges %.12s; give the ledger that was written with the report", own.Rounds[n-1].Head, p.head)
	}
	redact.Strings(secrets, p.report)
	redact.Strings(secrets, own)
	if next.Ledger, p.unjudged = ledger.Carry(next.Ledger, own, p.report); len(p.unjudged) > 0 {
		r.doubts = append(r.doubts, schemas.Doubt{Kind: schemas.DoubtNewerBlockers, Detail: nameBlockers(p.unjudged)})
		p.warn("this report was judged without earlier blockers, which eval --pr judges: %s", nameBlockers(p.unjudged))
	}
	reopened, err := p.reopenedSince(ctx, own)
	if err != nil {
		return nil, err
	}
	if len(reopened) > 0 {
		r.doubts = append(r.doubts, schemas.Doubt{Kind: schemas.DoubtNewerBlockers, Detail: nameBlockers(reopened)})
	}
	if j.Anchor != nil {
		next.Ledger = j.Anchor(next.Ledger)
	}
	sealed, err := seal.Pack(next)
	if sealed == "" && err == nil {
		loss := &ledger.Loss{Cause: "had too many blockers to fit in a comment"}
		for _, comment := range p.before.commandComments() { // no earlier command accepts this loss
			loss.Since = comment.Created.Add(1).UTC()
		}
		r.doubts = append(r.doubts, schemas.Doubt{Kind: schemas.DoubtLedgerLost, Detail: loss.Cause})
		sealed, err = seal.Pack(ledger.Contents{Ledger: schemas.NewLedger(), Loss: loss})
	}
	p.sealed = marker(ledgerMarker, sealed)
	return r.doubts, err
}

// reopenedSince lists the findings that the report sets aside, and that a writer has reopened since it was made.
func (p *publication) reopenedSince(ctx context.Context, own *schemas.Ledger) (reopened []schemas.Entry, _ error) {
	setAside := slices.DeleteFunc(slices.Clone(p.report.Findings), func(f schemas.ReportFinding) bool {
		return f.Status != schemas.Declined && f.Status != schemas.Deferred
	})
	if len(setAside) == 0 || own == nil {
		return nil, nil
	}
	r := newReading(p.Target, p.before)
	decisions := r.decisions(ctx)
	for _, f := range setAside {
		if slices.ContainsFunc(decisions, func(d schemas.Decision) bool {
			_, heard := own.Heard[d.Comment]
			return !heard && d.Status == schemas.Open && strings.EqualFold(d.Finding, f.ID) && r.mayWrite(ctx, d.By)
		}) {
			reopened = append(reopened, schemas.Entry{ReportFinding: f})
		}
	}
	return reopened, r.err
}

func nameBlockers(blockers []schemas.Entry) string {
	const named, titleStart = 10, 80
	var names []string
	for _, e := range blockers[:min(len(blockers), named)] {
		names = append(names, fmt.Sprintf("%s (%s)", e.ID, text.Clip(text.Line(e.Title), titleStart)))
	}
	if len(blockers) > named {
		names = append(names, fmt.Sprintf("and %d more", len(blockers)-named))
	}
	return strings.Join(names, ", ")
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
		if err := p.tidy(ctx); fatal(ctx, err) {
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
