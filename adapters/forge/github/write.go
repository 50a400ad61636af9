package github

import (
	"context"
	"errors"
	"time"

	rest "github.com/google/go-github/v66/github"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

// burst is how many writes go out at once. GitHub asks for a second between writes when there are many.
const burst = 10

// pace follows each write and passes its error on. The pause comes after the write, so that the caller's checks come
// right before the next one.
func (c *client) pace(ctx context.Context, err error) error {
	if c.writes++; c.writes >= burst && err == nil {
		return c.sleep.Sleep(ctx, time.Second)
	}
	return reply.Plain(err)
}

func (c *client) SetStatus(ctx context.Context, commit string, s forge.Status) (string, error) {
	status := &rest.RepoStatus{State: rest.String(string(s.State)), Context: &s.Name, Description: &s.Description}
	if s.TargetURL != "" {
		status.TargetURL = &s.TargetURL
	}
	made, _, err := c.api.Repositories.CreateStatus(ctx, c.owner, c.repo, commit, status)
	return made.GetCreator().GetLogin(), c.pace(ctx, err)
}

func (c *client) AddComment(ctx context.Context, body string) (forge.Comment, error) {
	made, _, err := c.api.Issues.CreateComment(ctx, c.owner, c.repo, c.number, &rest.IssueComment{Body: &body})
	return comment(made), c.pace(ctx, err)
}

func (c *client) EditComment(ctx context.Context, old forge.Comment, body string) (err error) {
	if old.Review != 0 {
		_, _, err = c.api.PullRequests.EditComment(ctx, c.owner, c.repo, old.ID, &rest.PullRequestComment{Body: &body})
	} else {
		_, _, err = c.api.Issues.EditComment(ctx, c.owner, c.repo, old.ID, &rest.IssueComment{Body: &body})
	}
	return c.pace(ctx, err)
}

func (c *client) DeleteComment(ctx context.Context, old forge.Comment) error {
	remove := c.api.Issues.DeleteComment
	if old.Review != 0 {
		remove = c.api.PullRequests.DeleteComment
	}
	_, err := remove(ctx, c.owner, c.repo, old.ID)
	return c.pace(ctx, err)
}

func (c *client) DraftReview(ctx context.Context, commit, body string, comments []forge.Inline) (forge.Review, error) {
	request := &rest.PullRequestReviewRequest{CommitID: &commit, Body: &body}
	for _, inline := range comments {
		side := "RIGHT"
		if inline.OldSide {
			side = "LEFT"
		}
		draft := &rest.DraftReviewComment{Path: &inline.Path, Body: &inline.Body, Line: &inline.EndLine, Side: &side}
		if inline.Line < inline.EndLine {
			draft.StartLine, draft.StartSide = &inline.Line, &side
		}
		request.Comments = append(request.Comments, draft)
	}
	made, _, err := c.api.PullRequests.CreateReview(ctx, c.owner, c.repo, c.number, request)
	return review(made), c.pace(ctx, err)
}

func (c *client) SubmitReview(ctx context.Context, r forge.Review) error {
	_, _, err := c.api.PullRequests.SubmitReview(ctx, c.owner, c.repo, c.number, r.ID,
		&rest.PullRequestReviewRequest{Event: rest.String("COMMENT"), Body: &r.Body})
	return c.pace(ctx, err)
}

// RemoveReview writes the note last, because that is how a later run knows that the work is done.
func (c *client) RemoveReview(ctx context.Context, r forge.Review, note string) error {
	if r.State == forge.Drafted {
		_, _, err := c.api.PullRequests.DeletePendingReview(ctx, c.owner, c.repo, c.number, r.ID)
		return c.pace(ctx, err)
	}
	if err := c.graph(ctx, minimizeMutation, variables{"id": r.Node}, nil); forge.Transient(err) {
		return err
	}
	_, _, err := c.api.PullRequests.UpdateReview(ctx, c.owner, c.repo, c.number, r.ID, note)
	return c.pace(ctx, err)
}

// Resolve is refused unless the token may also write the repository's contents.
func (c *client) Resolve(ctx context.Context, t forge.Thread, resolved bool) error {
	if t.Node == "" {
		return errors.ErrUnsupported
	}
	mutation := unresolveMutation
	if resolved {
		mutation = resolveMutation
	}
	return unsupported(c.pace(ctx, c.graph(ctx, mutation, variables{"id": t.Node}, nil)))
}
