package github

import (
	"cmp"
	"context"
	"slices"

	rest "github.com/google/go-github/v66/github"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

func (c *client) Reviews(ctx context.Context) ([]forge.Review, []forge.Thread, error) {
	list, err := all(func(page rest.ListOptions) ([]*rest.PullRequestReview, *rest.Response, error) {
		return c.api.PullRequests.ListReviews(ctx, c.owner, c.repo, c.number, &page)
	})
	if err != nil {
		return nil, nil, err
	}
	var reviews []forge.Review
	pending := map[int64]bool{}
	for _, item := range list {
		r := review(item)
		if r.State == forge.Drafted {
			pending[r.ID] = true
			if r.Drafts, err = c.drafts(ctx, r); err != nil {
				return nil, nil, err
			}
		}
		reviews = append(reviews, r)
	}
	comments, err := all(func(page rest.ListOptions) ([]*rest.PullRequestComment, *rest.Response, error) {
		return c.api.PullRequests.ListComments(ctx, c.owner, c.repo, c.number, &rest.PullRequestListCommentsOptions{ListOptions: page})
	})
	comments = slices.DeleteFunc(comments, func(c *rest.PullRequestComment) bool { return pending[c.GetPullRequestReviewID()] })
	if err != nil || len(comments) == 0 {
		return reviews, nil, err
	}
	states, err := c.threadStates(ctx)
	return reviews, threads(comments, states), err
}

func (c *client) drafts(ctx context.Context, r forge.Review) ([]forge.Comment, error) {
	list, err := all(func(page rest.ListOptions) ([]*rest.PullRequestComment, *rest.Response, error) {
		return c.api.PullRequests.ListReviewComments(ctx, c.owner, c.repo, c.number, r.ID, &page)
	})
	if forge.Missing(err) { // deleted since it was listed
		return nil, nil
	}
	var drafts []forge.Comment
	for _, item := range list {
		drafts = append(drafts, inlineComment(item))
	}
	return drafts, err
}

func review(r *rest.PullRequestReview) forge.Review {
	state := forge.Commented
	switch r.GetState() {
	case "PENDING":
		state = forge.Drafted
	case "APPROVED":
		state = forge.Approved
	case "CHANGES_REQUESTED":
		state = forge.ChangesRequested
	case "DISMISSED":
		state = forge.Dismissed
	}
	return forge.Review{
		ID: r.GetID(), Node: r.GetNodeID(), Author: r.GetUser().GetLogin(), Body: r.GetBody(), Commit: r.GetCommitID(),
		State: state, Submitted: r.GetSubmittedAt().Time, URL: r.GetHTMLURL(), Account: account(r.GetUser()),
	}
}

func inlineComment(c *rest.PullRequestComment) forge.Comment {
	created, updated := c.GetCreatedAt().Time, c.GetUpdatedAt().Time
	return forge.Comment{
		// Review tells an inline comment from another, and GitHub leaves it out of very old ones.
		ID: c.GetID(), Review: cmp.Or(c.GetPullRequestReviewID(), forge.UnknownReview), Node: c.GetNodeID(), URL: c.GetHTMLURL(),
		Author: c.GetUser().GetLogin(), Body: c.GetBody(), Created: created, Updated: updated, Edited: updated.After(created),
		Account: account(c.GetUser()), Commit: c.GetOriginalCommitID(),
	}
}

// cited is a comment's place in the commit that it was written on.
func cited(c *rest.PullRequestComment) schemas.Location {
	place := schemas.Location{Path: c.GetPath(), Line: cmp.Or(c.GetOriginalLine(), c.GetLine())}
	if start := c.GetOriginalStartLine(); start > 0 && start < place.Line && cmp.Or(c.GetStartSide(), c.GetSide()) == c.GetSide() {
		place.Line, place.EndLine = start, place.Line
	}
	if c.GetSide() == "LEFT" {
		place.Side = schemas.SideOld
	}
	if c.GetSubjectType() == "file" {
		return schemas.Location{Path: place.Path}
	}
	return place
}

func threads(comments []*rest.PullRequestComment, states map[string]threadState) []forge.Thread {
	slices.SortFunc(comments, func(a, b *rest.PullRequestComment) int { return cmp.Compare(a.GetID(), b.GetID()) })
	var list []forge.Thread
	index := map[int64]int{}
	for _, c := range comments {
		root := cmp.Or(c.GetInReplyTo(), c.GetID())
		i, found := index[root]
		if !found {
			i = len(list)
			state := states[c.GetNodeID()]
			list = append(list, forge.Thread{
				Node: state.ID, Path: c.GetPath(), Line: c.GetLine(), Cited: cited(c),
				Resolved: state.IsResolved, Outdated: state.IsOutdated, ResolvedBy: state.ResolvedBy.Login,
			})
		}
		index[root], index[c.GetID()] = i, i
		list[i].Comments = append(list[i].Comments, inlineComment(c))
	}
	return list
}
