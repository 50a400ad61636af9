package gitea

import (
	"context"
	"errors"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

func (c *client) SetStatus(ctx context.Context, commit string, s forge.Status) (string, error) {
	made, _, err := c.api(ctx).CreateStatus(c.owner, c.repo, commit, sdk.CreateStatusOption{
		State: sdk.StatusState(s.State), Context: s.Name, Description: s.Description, TargetURL: s.TargetURL,
	})
	if err != nil {
		return "", forge.Plain(err)
	}
	return login(made.Creator), nil
}

func (c *client) AddComment(ctx context.Context, body string) (forge.Comment, error) {
	made, _, err := c.api(ctx).CreateIssueComment(c.owner, c.repo, c.number, sdk.CreateIssueCommentOption{Body: body})
	if err != nil {
		return forge.Comment{}, forge.Plain(err)
	}
	return comment(made), nil
}

func (c *client) EditComment(ctx context.Context, old forge.Comment, body string) error {
	_, _, err := c.api(ctx).EditIssueComment(c.owner, c.repo, old.ID, sdk.EditIssueCommentOption{Body: body})
	return forge.Plain(err)
}

func (c *client) DeleteComment(ctx context.Context, old forge.Comment) error {
	_, err := c.api(ctx).DeleteIssueComment(c.owner, c.repo, old.ID)
	return forge.Plain(err)
}

// DraftReview puts each comment on the last of its lines, since the server shows the lines above a comment.
func (c *client) DraftReview(ctx context.Context, commit, body string, comments []forge.Inline) (forge.Review, error) {
	options := sdk.CreatePullReviewOptions{State: sdk.ReviewStatePending, Body: body, CommitID: commit}
	for _, inline := range comments {
		draft := sdk.CreatePullReviewComment{Path: inline.Path, Body: inline.Body, NewLineNum: int64(inline.EndLine)}
		if inline.OldSide {
			draft.OldLineNum, draft.NewLineNum = draft.NewLineNum, 0
		}
		options.Comments = append(options.Comments, draft)
	}
	made, _, err := c.api(ctx).CreatePullReview(c.owner, c.repo, c.number, options)
	if err != nil {
		return forge.Review{}, forge.Plain(err)
	}
	return review(made), nil
}

func (c *client) SubmitReview(ctx context.Context, r forge.Review) error {
	_, _, err := c.api(ctx).SubmitPullReview(c.owner, c.repo, c.number, r.ID, sdk.SubmitPullReviewOptions{State: sdk.ReviewStateComment, Body: r.Body})
	return forge.Plain(err)
}

// RemoveReview looks once more first, because deleting a review also deletes the replies in it.
func (c *client) RemoveReview(ctx context.Context, r forge.Review, _ string) error {
	if r.State != forge.Drafted {
		if left, err := c.reviewComments(ctx, r); err != nil || len(left) > 0 {
			return err
		}
	}
	_, err := c.api(ctx).DeletePullReview(c.owner, c.repo, c.number, r.ID)
	return forge.Plain(err)
}

// Resolve needs Gitea 1.26. Older servers and Forgejo have no such call.
func (c *client) Resolve(ctx context.Context, t forge.Thread, resolved bool) error {
	call := c.api(ctx).UnresolvePullReviewComment
	if resolved {
		call = c.api(ctx).ResolvePullReviewComment
	}
	_, err := call(c.owner, c.repo, t.Comments[0].ID)
	if forge.Closed(err) {
		return errors.ErrUnsupported
	}
	return forge.Plain(err)
}
