package gitlab

import (
	"context"
	"errors"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

func (c *client) AddComment(ctx context.Context, body string) (forge.Comment, error) {
	made, _, err := c.api.Notes.CreateMergeRequestNote(c.project, c.number, &sdk.CreateMergeRequestNoteOptions{Body: new(guard(body))}, sdk.WithContext(ctx))
	if err != nil {
		return forge.Comment{}, reply.Plain(err)
	}
	return c.comment(new(value(made))), nil
}

func (c *client) EditComment(ctx context.Context, old forge.Comment, body string) error {
	_, _, err := c.api.Notes.UpdateMergeRequestNote(c.project, c.number, old.ID, &sdk.UpdateMergeRequestNoteOptions{Body: new(guard(body))}, sdk.WithContext(ctx))
	return reply.Plain(err)
}

func (c *client) DeleteComment(ctx context.Context, old forge.Comment) error {
	_, err := c.api.Notes.DeleteMergeRequestNote(c.project, c.number, old.ID, sdk.WithContext(ctx))
	return reply.Plain(err)
}

// DraftReview sends nothing. GitLab checks a draft's position only as it publishes it, publishes all of the account's
// drafts together, and doubles them if that is tried again.
func (c *client) DraftReview(_ context.Context, commit, body string, comments []forge.Inline) (forge.Review, error) {
	return forge.Review{State: forge.Drafted, Commit: commit, Body: body, Unsent: comments, Piecemeal: true}, nil
}

// SubmitReview starts a thread for each comment. GitLab has no place for the review's body.
func (c *client) SubmitReview(ctx context.Context, r forge.Review) error {
	for _, inline := range r.Unsent {
		at, err := c.position(ctx, r.Commit, inline)
		if err != nil {
			return err
		}
		body := guard(spanSuggestion(inline.Body, inline.EndLine-inline.Line))
		if _, _, err := c.api.Discussions.CreateMergeRequestDiscussion(c.project, c.number,
			&sdk.CreateMergeRequestDiscussionOptions{Body: &body, Position: at}, sdk.WithContext(ctx)); err != nil {
			return reply.Plain(err)
		}
	}
	return nil
}

// RemoveReview has nothing to remove: a review is only its threads.
func (c *client) RemoveReview(context.Context, forge.Review, string) error { return nil }

func (c *client) Resolve(ctx context.Context, t forge.Thread, resolved bool) error {
	_, _, err := c.api.Discussions.ResolveMergeRequestDiscussion(c.project, c.number, t.Node,
		&sdk.ResolveMergeRequestDiscussionOptions{Resolved: &resolved}, sdk.WithContext(ctx))
	if forge.Denied(err) {
		return errors.ErrUnsupported
	}
	return reply.Plain(err)
}
