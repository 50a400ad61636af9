package publish

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

var errNameless = errors.New("the forge does not name the token's account")

// identify finds the token's account. If the forge will not say, and there is output that may be ours, it
// makes a harmless write and sees who gets the credit. It never believes a comment, since anyone can write one.
func (t *Target) identify(ctx context.Context, head string, v *view) error {
	if !t.asked {
		self, err := t.forge.Self(ctx)
		if err != nil && !refused(err) {
			return err
		}
		t.self, t.asked = self, true
	}
	authors := v.markerAuthors()
	if t.self != "" || len(authors) == 0 {
		return nil
	}
	if err := t.probe(ctx, head, t.repeatStatus); t.self != "" || err != nil {
		return err
	}
	if account := t.options.Kind.JobAccount; account != "" && slices.Contains(authors, account) {
		t.self = account
		return nil
	}
	if err := t.probe(ctx, head, t.draftNothing); t.self != "" || err != nil {
		return err
	}
	return fmt.Errorf("%w, so output by %s cannot be told from a forgery; "+
		"name the account that publishes with --bot-login", errNameless, strings.Join(authors, ", "))
}

// probe makes a write that may name the account, if writes are allowed. A refusal only leaves it unnamed.
func (t *Target) probe(ctx context.Context, head string, write func(context.Context, string) error) error {
	if t.options.ReadOnly || t.options.DryRun != nil {
		return nil
	}
	if err := t.options.Sleep.Retry(ctx, func() error { return write(ctx, head) }); !refused(err) {
		return err
	}
	return nil
}

func (t *Target) repeatStatus(ctx context.Context, head string) error {
	status, err := t.latestStatus(ctx, head)
	if err != nil {
		return err
	}
	if status.State == "" {
		status = t.status(forge.Pending, "Judging", withoutSummary, "")
	}
	return t.fence(ctx, func() error { return t.putStatus(ctx, head, status) })
}

// draftNothing makes an empty pending review and deletes it. Where nobody else sees one, a pending review
// that is already there is the token's own.
func (t *Target) draftNothing(ctx context.Context, head string) error {
	if !t.options.Kind.PrivateDrafts {
		return nil
	}
	reviews, _, err := t.forge.Reviews(ctx)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(reviews, func(r forge.Review) bool { return r.State == forge.Drafted }); i >= 0 {
		if hasMarker(reviews[i].Body, reviewMarker) {
			t.self = reviews[i].Author
		}
		return nil
	}
	var draft forge.Review
	if err := t.fence(ctx, func() (err error) {
		draft, err = t.writer.DraftReview(ctx, head, marker(reviewMarker, head), nil)
		return err
	}); err != nil {
		return err
	}
	t.self = draft.Author
	return t.options.Sleep.Retry(ctx, func() error {
		if err := t.fence(ctx, func() error { return t.writer.RemoveReview(ctx, draft, "") }); !forge.Missing(err) {
			return err
		}
		return nil
	})
}

// guessSelf is only for printing what a publication would do, which decides nothing.
func (t *Target) guessSelf(v *view) {
	t.self = v.markerAuthors()[0]
	v.self = t.self
	t.warn("%v, so this dry run supposes that it is %s; --bot-login names it", errNameless, t.self)
}
