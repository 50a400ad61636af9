package publish

import (
	"context"
	"errors"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

// tidy brings earlier output up to date. It comes last, because a deletion cannot be rolled back.
func (p *publication) tidy(ctx context.Context) error {
	if err := p.step(ctx, p.summarize); err != nil { // another publication may have raced this one
		return err
	}
	return p.step(ctx, p.prune)
}

func (p *publication) prune(ctx context.Context) error {
	v := p.now
	for i, extra := range v.summaries() {
		if i > 0 {
			if err := p.delete(ctx, extra); err != nil {
				return err
			}
		}
	}
	findings := map[string]schemas.ReportFinding{}
	for _, f := range p.report.Findings {
		findings[f.ID] = f
	}
	for _, e := range p.unjudged {
		findings[e.ID] = e.ReportFinding
	}
	seen := map[string]bool{}
	for _, c := range v.posted() {
		if err := p.update(ctx, c, findings[c.finding], seen[c.finding]); err != nil {
			return err
		}
		seen[c.finding] = true
	}
	return p.retire(ctx, v, v.submitted())
}

// update brings one inline comment in line with its finding, which is empty if the report does not have it.
func (p *publication) update(ctx context.Context, c posted, f schemas.ReportFinding, repeated bool) error {
	switch {
	case repeated || f.Status == schemas.Dropped:
	case f.Status == schemas.Open:
		return p.keepOpen(ctx, c, f)
	case f.Status == "":
		// The reviewer who raised it may be the one that failed.
		if p.report.Verdict == schemas.Incomplete {
			return nil
		}
	case c.thread.Resolved && !c.shared:
		return nil
	default:
		if err := p.resolve(ctx, c, true); !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	if c.answered {
		return nil
	}
	return p.delete(ctx, c.comment)
}

// keepOpen reopens a thread that we closed, though not one that a person closed, and corrects its rating.
func (p *publication) keepOpen(ctx context.Context, c posted, f schemas.ReportFinding) error {
	// GraphQL spells an App's login with and without its suffix.
	if c.thread.Resolved && strings.EqualFold(strings.TrimSuffix(c.thread.ResolvedBy, "[bot]"), strings.TrimSuffix(p.self, "[bot]")) {
		if err := p.resolve(ctx, c, false); err != nil && !errors.Is(err, errors.ErrUnsupported) {
			return err
		}
	}
	if c.answered || strings.HasPrefix(c.comment.Body, findingHeader(f)) {
		return nil
	}
	return p.remove(ctx, func() error {
		p.edited = append(p.edited, c.comment)
		return p.writer.EditComment(ctx, c.comment, findingBody(f, false))
	})
}

// resolve leaves alone a thread that holds other matters too.
func (p *publication) resolve(ctx context.Context, c posted, resolved bool) error {
	if c.shared || p.cannotResolve {
		return errors.ErrUnsupported
	}
	return p.write(ctx, func() error {
		p.flipped = append(p.flipped, c.thread)
		err := p.writer.Resolve(ctx, c.thread, resolved)
		p.cannotResolve = errors.Is(err, errors.ErrUnsupported)
		return err
	})
}

func (p *publication) delete(ctx context.Context, c forge.Comment) error {
	err := p.remove(ctx, func() error { return p.writer.DeleteComment(ctx, c) })
	if err == nil {
		p.deleted = append(p.deleted, c)
	}
	return err
}

// retire removes those of our reviews that have no comments left.
func (p *publication) retire(ctx context.Context, v *view, reviews []forge.Review) error {
	left, gone := map[int64]bool{}, map[int64]bool{}
	for _, c := range p.deleted {
		gone[c.ID] = c.Review != 0
	}
	for _, thread := range v.threads {
		for _, c := range thread.Comments {
			left[c.Review] = left[c.Review] || !gone[c.ID]
		}
	}
	if left[forge.UnknownReview] { // any of them could hold that comment
		return nil
	}
	for _, review := range reviews {
		if left[review.ID] {
			continue
		}
		if err := p.remove(ctx, func() error {
			return p.writer.RemoveReview(ctx, review, marker(retiredMarker)+"This review is outdated.")
		}); err != nil {
			return err
		}
	}
	return nil
}
