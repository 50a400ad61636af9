package gitea

import (
	"cmp"
	"context"
	"slices"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/schemas"
)

func (c *client) listReviews(ctx context.Context) ([]*sdk.PullReview, error) {
	return all(func(page sdk.ListOptions) ([]*sdk.PullReview, *sdk.Response, error) {
		return c.api(ctx).ListPullReviews(c.owner, c.repo, c.number, sdk.ListPullReviewsOptions{ListOptions: page})
	})
}

func (c *client) Reviews(ctx context.Context) ([]forge.Review, []forge.Thread, error) {
	list, err := c.listReviews(ctx)
	if err != nil {
		return nil, nil, err
	}
	slices.SortFunc(list, func(a, b *sdk.PullReview) int { return cmp.Compare(a.ID, b.ID) })
	var reviews []forge.Review
	var visible []*sdk.PullReviewComment
	var tally reply.Tally
	for _, item := range list {
		if item.State == sdk.ReviewStateRequestReview {
			continue
		}
		r := review(item)
		var comments []*sdk.PullReviewComment
		if item.CodeCommentsCount > 0 {
			if comments, err = c.reviewComments(ctx, r, &tally); err != nil {
				return nil, nil, err
			}
		}
		if r.State == forge.Drafted {
			for _, draft := range comments {
				r.Drafts = append(r.Drafts, inlineComment(draft))
			}
		} else {
			visible = append(visible, comments...)
		}
		reviews = append(reviews, r)
	}
	return reviews, threads(visible, reviews), nil
}

func (c *client) reviewComments(ctx context.Context, r forge.Review, tally *reply.Tally) ([]*sdk.PullReviewComment, error) {
	comments, resp, err := c.api(ctx).ListPullReviewComments(c.owner, c.repo, c.number, r.ID)
	switch {
	case forge.Missing(err): // deleted since it was listed
		return nil, nil
	case err != nil:
		return nil, reply.Plain(err)
	}
	return reply.Present(comments), tally.Add(len(comments), resp.Response)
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
	return forge.Review{
		ID: r.ID, Author: login(r.Reviewer), Body: r.Body, Commit: r.CommitID, State: state, Submitted: r.Submitted,
		URL: r.HTMLURL, Account: account(r.Reviewer),
	}
}

// inlineComment is never Edited: a push that outdates it also moves its time.
func inlineComment(c *sdk.PullReviewComment) forge.Comment {
	return forge.Comment{
		ID: c.ID, Review: c.ReviewID, URL: c.HTMLURL, Author: login(c.Reviewer), Body: c.Body, Created: c.Created, Updated: c.Updated,
		Account: account(c.Reviewer), Touched: c.Updated.After(c.Created),
	}
}

// threads groups comments by place, as the server's diff view does. The API has no threads.
func threads(comments []*sdk.PullReviewComment, submitted []forge.Review) []forge.Thread {
	type place struct {
		path          string
		line, oldLine uint64
	}
	// A new line's comment names the commit that last changed the line, and Forgejo counts the line in that commit.
	// So one number under two commits is two places.
	type code struct {
		place
		commit string
	}
	slices.SortFunc(comments, func(a, b *sdk.PullReviewComment) int { return cmp.Compare(a.ID, b.ID) })
	reviewOf := map[int64]forge.Review{}
	for _, r := range submitted {
		reviewOf[r.ID] = r
	}
	var list []forge.Thread
	open := map[code]int{}
	reviews := map[place]map[int64]int{}
	for _, c := range comments {
		at := place{c.Path, c.LineNum, c.OldLineNum}
		on := code{place: at}
		if c.LineNum > 0 {
			on.commit = c.CommitID
		}
		i, found := reviews[at][c.ReviewID]
		if !found {
			i, found = open[on]
		}
		if !found {
			i = len(list)
			list = append(list, forge.Thread{Path: c.Path, Line: int(max(c.LineNum, c.OldLineNum)), Resolved: c.Resolver != nil, ResolvedBy: login(c.Resolver)})
			if c.LineNum == 0 && c.OldLineNum > 0 {
				list[i].Cited = schemas.Location{Path: c.Path, Line: list[i].Line, Side: schemas.SideOld}
			}
			// A later review at a resolved place starts afresh, or its feedback would count as resolved.
			if c.Resolver == nil {
				open[on] = i
			}
		}
		if reviews[at] == nil {
			reviews[at] = map[int64]int{}
		}
		reviews[at][c.ReviewID] = i
		// A reply joins the review that it answers.
		comment := inlineComment(c)
		comment.Commit, comment.Opens = reviewOf[c.ReviewID].Commit, comment.Author == reviewOf[c.ReviewID].Author
		list[i].Comments = append(list[i].Comments, comment)
	}
	return list
}
