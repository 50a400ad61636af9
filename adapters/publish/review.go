package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

var errBusy = errors.New("the token's account has a pending review of its own, which they would be mixed into")

// review runs a step of the inline review. If that fails, the review is given up and the summary carries its findings.
func (p *publication) review(ctx context.Context, do func(context.Context) error) error {
	err := p.step(ctx, do)
	if err == nil || fatal(ctx, err) {
		return err
	}
	if !forge.Denied(err) {
		p.warn("the findings are in the summary, since the inline comments failed: %v", err)
	}
	p.drafted = nil
	if err := p.permitted(p.step(ctx, p.discardDrafts)); err != nil {
		return fmt.Errorf("deleting a pending review: %w", err)
	}
	return nil
}

func (p *publication) discardDrafts(ctx context.Context) error {
	drafts, _ := p.now.drafts()
	for _, draft := range drafts {
		if err := p.remove(ctx, func() error { return p.writer.RemoveReview(ctx, draft, "") }); err != nil {
			return err
		}
	}
	return nil
}

// draft never reuses a pending review, which may be incomplete or for another head.
func (p *publication) draft(ctx context.Context) error {
	if err := p.discardDrafts(ctx); err != nil {
		return err
	}
	var comments []forge.Inline
	for _, c := range p.unposted() {
		comments = append(comments, c.Inline)
	}
	if len(comments) == 0 {
		return nil
	}
	if _, busy := p.now.drafts(); busy {
		return errBusy
	}
	body := marker(reviewMarker, p.head) + fmt.Sprintf("Findings on commit `%.12s`. The verdict is in reviewctl's summary comment.", p.head)
	return p.write(ctx, func() error {
		draft, err := p.writer.DraftReview(ctx, p.head, body, comments)
		if err == nil {
			draft.Body, p.drafted = body, &draft
			if p.self == "" {
				p.self, p.before.self, p.now.self = draft.Author, draft.Author, draft.Author
			}
		}
		return err
	})
}

func (p *publication) submit(ctx context.Context) error {
	if p.denial != nil {
		return p.denial // there is no summary for it to belong to
	}
	if p.drafted.Piecemeal {
		return p.submitPiecemeal(ctx)
	}
	if !p.isSubmitted() {
		if err := p.clearDrafts(ctx); err != nil {
			return err
		}
		if err := p.write(ctx, func() error { return p.writer.SubmitReview(ctx, *p.drafted) }); err != nil {
			return err
		}
	}
	p.refresh()
	if p.options.DryRun == nil {
		p.drafted = nil
	}
	return nil
}

// submitPiecemeal sends each comment that is still missing as a write of its own. One whose place is refused does not
// hold back the others.
func (p *publication) submitPiecemeal(ctx context.Context) (refusal error) {
	defer p.refresh()
	for _, c := range p.unposted() {
		one := *p.drafted
		one.Unsent = []forge.Inline{c.Inline}
		err := p.write(ctx, func() error {
			p.started = append(p.started, c.finding)
			return p.writer.SubmitReview(ctx, one)
		})
		if fatal(ctx, err) || forge.Transient(err) || refused(err) {
			return err
		}
		refusal = cmp.Or(refusal, err)
	}
	p.drafted = nil
	return refusal
}

// unposted lists the findings that should have an inline comment, and have none.
func (p *publication) unposted() []placed {
	urls := p.now.threadURLs()
	return slices.DeleteFunc(slices.Clone(p.placed), func(c placed) bool {
		_, posted := urls[c.finding]
		return posted
	})
}

// isSubmitted says whether our review is submitted, as it may be after a try that seemed to fail.
func (p *publication) isSubmitted() bool {
	return slices.ContainsFunc(p.added(), func(r forge.Review) bool { return p.drafted.ID == 0 || r.ID == p.drafted.ID })
}

// added lists our reviews of this head that were not there when the publication began.
func (p *publication) added() []forge.Review {
	earlier := p.before.submitted()
	return slices.DeleteFunc(p.now.submitted(), func(r forge.Review) bool {
		fields, _, _ := cutMarker(r.Body, reviewMarker)
		return !slices.Contains(fields, p.head) || slices.ContainsFunc(earlier, func(old forge.Review) bool { return old.ID == r.ID })
	})
}

// clearDrafts precedes a review that is sent whole, which takes in any pending one, such as the remains of an earlier try.
func (p *publication) clearDrafts(ctx context.Context) error {
	if p.drafted.ID != 0 || p.options.DryRun != nil {
		return nil
	}
	if _, busy := p.now.drafts(); busy {
		return errBusy
	}
	return p.discardDrafts(ctx)
}
