package gitea

import (
	"cmp"
	"context"
	"slices"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

func (c *client) Reviews(ctx context.Context) ([]forge.Review, []forge.Thread, error) {
	list, err := all(func(page sdk.ListOptions) ([]*sdk.PullReview, *sdk.Response, error) {
		return c.api(ctx).ListPullReviews(c.owner, c.repo, c.number, sdk.ListPullReviewsOptions{ListOptions: page})
	})
	if err != nil {
		return nil, nil, err
	}
	slices.SortFunc(list, func(a, b *sdk.PullReview) int { return cmp.Compare(a.ID, b.ID) })
	var reviews []forge.Review
	var visible []*sdk.PullReviewComment
	for _, item := range list {
		if item.State == sdk.ReviewStateRequestReview {
			continue
		}
		r := review(item)
		var comments []*sdk.PullReviewComment
		if item.CodeCommentsCount > 0 {
			if comments, err = c.reviewComments(ctx, r); err != nil {
				return nil, nil, err
			}
		}
		if r.State == forge.Drafted {
			for _, draft := range comments {
				r.Drafts = append(r.Drafts, inlineComment(draft))
			}
		} else if visible = append(visible, comments...); len(visible) > forge.MaxItems {
			return nil, nil, forge.ErrTooMany
		}
		reviews = append(reviews, r)
	}
	return reviews, threads(visible), nil
}

func (c *client) reviewComments(ctx context.Context, r forge.Review) ([]*sdk.PullReviewComment, error) {
	comments, _, err := c.api(ctx).ListPullReviewComments(c.owner, c.repo, c.number, r.ID)
	if forge.Missing(err) { // deleted since it was listed
		return nil, nil
	}
	return present(comments), forge.Plain(err)
}

func review(r *sdk.PullReview) forge.Review {
	state := forge.Commented
	switch {
	case r.State == sdk.ReviewStatePending:
		state = forge.Drafted
	case r.State == sdk.ReviewStateComment:
	case r.Dismissed:
		state = forge.Dismissed
	case r.State == sdk.ReviewStateApproved:
		state = forge.Approved
	case r.State == sdk.ReviewStateRequestChanges:
		state = forge.ChangesRequested
	}
	return forge.Review{ID: r.ID, Author: login(r.Reviewer), Body: r.Body, Commit: r.CommitID, State: state, Submitted: r.Submitted}
}

// inlineComment is never Edited: resolving a thread, and a push that outdates it, also move its time.
func inlineComment(c *sdk.PullReviewComment) forge.Comment {
	return forge.Comment{
		ID: c.ID, Review: c.ReviewID, URL: c.HTMLURL, Author: login(c.Reviewer), Body: c.Body, Created: c.Created, Updated: c.Updated,
	}
}

// threads groups comments by place, as the server's diff view does. The API has no threads.
func threads(comments []*sdk.PullReviewComment) []forge.Thread {
	type place struct {
		path          string
		line, oldLine uint64
	}
	slices.SortFunc(comments, func(a, b *sdk.PullReviewComment) int { return cmp.Compare(a.ID, b.ID) })
	var list []forge.Thread
	open := map[place]int{}
	reviews := map[place]map[int64]int{}
	for _, c := range comments {
		at := place{c.Path, c.LineNum, c.OldLineNum}
		i, found := reviews[at][c.ReviewID]
		if !found {
			i, found = open[at]
		}
		if !found {
			i = len(list)
			list = append(list, forge.Thread{Path: c.Path, Line: int(max(c.LineNum, c.OldLineNum)), Resolved: c.Resolver != nil, ResolvedBy: login(c.Resolver)})
			// A later review at a resolved place starts afresh, or its feedback would count as resolved.
			if c.Resolver == nil {
				open[at] = i
			}
		}
		if reviews[at] == nil {
			reviews[at] = map[int64]int{}
		}
		reviews[at][c.ReviewID] = i
		list[i].Comments = append(list[i].Comments, inlineComment(c))
	}
	return list
}
