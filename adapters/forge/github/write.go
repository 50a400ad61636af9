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

func (c *client) write(ctx context.Context, send func() error) error {
	err := reply.Plain(send())
	// The pause follows the write, so that the caller's checks come right before the next one.
	if c.writes++; c.writes >= burst && err == nil {
		return c.sleep.Sleep(ctx, time.Second)
	}
	return err
}

func (c *client) SetStatus(ctx context.Context, commit string, s forge.Status) (creator string, err error) {
	status := &rest.RepoStatus{State: rest.String(string(s.State)), Context: &s.Name, Description: &s.Description}
	if s.TargetURL != "" {
		status.TargetURL = &s.TargetURL
	}
	err = c.write(ctx, func() error {
		made, _, err := c.api.Repositories.CreateStatus(ctx, c.owner, c.repo, commit, status)
		creator = made.GetCreator().GetLogin()
		return err
	})
	return creator, err
}

func (c *client) AddComment(ctx context.Context, body string) (added forge.Comment, err error) {
	err = c.write(ctx, func() error {
		made, _, err := c.api.Issues.CreateComment(ctx, c.owner, c.repo, c.number, &rest.IssueComment{Body: &body})
		added = comment(made)
		return err
	})
	return added, err
}

func (c *client) EditComment(ctx context.Context, old forge.Comment, body string) error {
	return c.write(ctx, func() (err error) {
		if old.Review != 0 {
			_, _, err = c.api.PullRequests.EditComment(ctx, c.owner, c.repo, old.ID, &rest.PullRequestComment{Body: &body})
		} else {
			_, _, err = c.api.Issues.EditComment(ctx, c.owner, c.repo, old.ID, &rest.IssueComment{Body: &body})
		}
		return err
	})
}

func (c *client) DeleteComment(ctx context.Context, old forge.Comment) error {
	remove := c.api.Issues.DeleteComment
	if old.Review != 0 {
		remove = c.api.PullRequests.DeleteComment
	}
	return c.write(ctx, func() error {
		_, err := remove(ctx, c.owner, c.repo, old.ID)
		return err
	})
}

func (c *client) DraftReview(ctx context.Context, commit, body string, comments []forge.Inline) (drafted forge.Review, err error) {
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
	err = c.write(ctx, func() error {
		made, _, err := c.api.PullRequests.CreateReview(ctx, c.owner, c.repo, c.number, request)
		drafted = review(made)
		return err
	})
	return drafted, err
}

func (c *client) SubmitReview(ctx context.Context, r forge.Review) error {
	return c.write(ctx, func() error {
		_, _, err := c.api.PullRequests.SubmitReview(ctx, c.owner, c.repo, c.number, r.ID,
			&rest.PullRequestReviewRequest{Event: rest.String("COMMENT"), Body: &r.Body})
		return err
	})
}

// RemoveReview writes the note last, because that is how a later run knows that the work is done.
func (c *client) RemoveReview(ctx context.Context, r forge.Review, note string) error {
	return c.write(ctx, func() (err error) {
		if r.State == forge.Drafted {
			_, _, err = c.api.PullRequests.DeletePendingReview(ctx, c.owner, c.repo, c.number, r.ID)
			return err
		}
		if err := c.graph(ctx, minimizeMutation, variables{"id": r.Node}, nil); forge.Transient(err) {
			return err
		}
		_, _, err = c.api.PullRequests.UpdateReview(ctx, c.owner, c.repo, c.number, r.ID, note)
		return err
	})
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
	err := c.write(ctx, func() error { return c.graph(ctx, mutation, variables{"id": t.Node}, nil) })
	if unanswerable(err) {
		return errors.ErrUnsupported
	}
	return err
}
