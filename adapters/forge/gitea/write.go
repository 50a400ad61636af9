package gitea

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

func (c *client) SetStatus(ctx context.Context, commit string, s forge.Status) (string, error) {
	made, _, err := c.api(ctx).CreateStatus(c.owner, c.repo, commit, sdk.CreateStatusOption{
		State: sdk.StatusState(s.State), Context: s.Name, Description: s.Description, TargetURL: s.TargetURL,
	})
	if err != nil {
		return "", reply.Plain(err)
	}
	return login(made.Creator), nil
}

func (c *client) AddComment(ctx context.Context, body string) (forge.Comment, error) {
	made, _, err := c.api(ctx).CreateIssueComment(c.owner, c.repo, c.number, sdk.CreateIssueCommentOption{Body: body})
	if err != nil {
		return forge.Comment{}, reply.Plain(err)
	}
	return comment(made), nil
}

func (c *client) EditComment(ctx context.Context, old forge.Comment, body string) error {
	_, _, err := c.api(ctx).EditIssueComment(c.owner, c.repo, old.ID, sdk.EditIssueCommentOption{Body: body})
	return reply.Plain(err)
}

// DeleteComment tries Forgejo's own call for an inline comment first. Gitea has none, and Forgejo answers the
// common one with a 204 and deletes nothing.
func (c *client) DeleteComment(ctx context.Context, old forge.Comment) error {
	if old.Review != 0 {
		_, err := c.send(ctx, http.MethodDelete, fmt.Sprintf("pulls/%d/reviews/%d/comments/%d", c.number, old.Review, old.ID), nil)
		if !forge.Missing(err) && !forge.Answered(err, http.StatusMethodNotAllowed) {
			return err
		}
	}
	_, err := c.api(ctx).DeleteIssueComment(c.owner, c.repo, old.ID)
	return reply.Plain(err)
}

// DraftReview sends nothing. The server puts a pending review from the API on the pull request's page and tells
// its watchers, and does both again when it is submitted.
func (c *client) DraftReview(_ context.Context, commit, body string, comments []forge.Inline) (forge.Review, error) {
	return forge.Review{State: forge.Drafted, Commit: commit, Body: body, Unsent: comments}, nil
}

// SubmitReview puts each comment on the last of its lines, since the server shows the lines above a comment.
func (c *client) SubmitReview(ctx context.Context, r forge.Review) error {
	options := sdk.CreatePullReviewOptions{State: sdk.ReviewStateComment, Body: r.Body, CommitID: r.Commit}
	for _, inline := range r.Unsent {
		comment := sdk.CreatePullReviewComment{Path: inline.Path, Body: inline.Body, NewLineNum: int64(inline.EndLine)}
		if inline.OldSide {
			comment.OldLineNum, comment.NewLineNum = comment.NewLineNum, 0
		}
		options.Comments = append(options.Comments, comment)
	}
	_, _, err := c.api(ctx).CreatePullReview(c.owner, c.repo, c.number, options)
	return reply.Plain(err)
}

// RemoveReview looks once more first, because deleting a review also deletes the replies in it.
func (c *client) RemoveReview(ctx context.Context, r forge.Review, _ string) error {
	if r.State != forge.Drafted {
		if left, err := c.reviewComments(ctx, r, new(reply.Tally)); err != nil || len(left) > 0 {
			return err
		}
	}
	_, err := c.api(ctx).DeletePullReview(c.owner, c.repo, c.number, r.ID)
	return reply.Plain(err)
}

// Resolve needs Gitea 1.26. Older servers and Forgejo have no such call.
func (c *client) Resolve(ctx context.Context, t forge.Thread, resolved bool) error {
	call := c.api(ctx).UnresolvePullReviewComment
	if resolved {
		call = c.api(ctx).ResolvePullReviewComment
	}
	_, err := call(c.owner, c.repo, t.Comments[0].ID)
	if forge.Unavailable(err) {
		return errors.ErrUnsupported
	}
	return reply.Plain(err)
}
