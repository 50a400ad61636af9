package github

import (
	"context"
	"errors"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

const (
	// REST's list of a commit's pull requests misses those from forks, and its list of all of them is very large.
	openPullsQuery = `query OpenPulls($owner: String!, $name: String!, $after: String) {
  repository(owner: $owner, name: $name) { pullRequests(states: OPEN, first: 100, after: $after) {
    pageInfo { hasNextPage endCursor }
    nodes { number headRefOid }
  } }
}`
	formerHeadsQuery = `query FormerHeads($owner: String!, $name: String!, $number: Int!, $status: String!) {
  repository(owner: $owner, name: $name) { pullRequest(number: $number) {
    timelineItems(itemTypes: HEAD_REF_FORCE_PUSHED_EVENT, last: 100) { nodes { ... on HeadRefForcePushedEvent {
      beforeCommit { history(first: 20) { nodes { oid status { context(name: $status) { id } } } } }
    } } }
    commits(last: 100) { nodes { commit { oid status { context(name: $status) { id } } } } }
  } }
}`
)

// unsupported marks an operation that GraphQL will never answer.
func unsupported(err error) error {
	if unanswerable(err) {
		return errors.ErrUnsupported
	}
	return err
}

func (c *client) OpenPulls(ctx context.Context, head string) (numbers []int, err error) {
	vars := variables{"owner": c.owner, "name": c.repo}
	for range reply.MaxItems / pageSize {
		var data struct {
			Repository struct {
				PullRequests struct {
					Nodes []struct {
						Number     int
						HeadRefOid string
					}
					PageInfo pageInfo
				}
			}
		}
		if err := c.query(ctx, openPullsQuery, vars, &data); err != nil {
			return nil, unsupported(err)
		}
		page := data.Repository.PullRequests
		for _, pull := range page.Nodes {
			if pull.HeadRefOid == head {
				numbers = append(numbers, pull.Number)
			}
		}
		if !page.PageInfo.HasNextPage {
			return numbers, nil
		}
		vars["after"] = page.PageInfo.EndCursor
	}
	return nil, forge.ErrTooMany
}

func (c *client) FormerHeads(ctx context.Context, statusName string) (heads []string, err error) {
	type commit struct {
		Oid    string
		Status struct{ Context struct{ ID string } }
	}
	var data struct {
		Repository struct {
			PullRequest struct {
				TimelineItems struct {
					Nodes []struct {
						BeforeCommit struct{ History struct{ Nodes []commit } }
					}
				}
				Commits struct{ Nodes []struct{ Commit commit } }
			}
		}
	}
	vars := variables{"owner": c.owner, "name": c.repo, "number": c.number, "status": statusName}
	if err := c.query(ctx, formerHeadsQuery, vars, &data); err != nil {
		return nil, unsupported(err)
	}
	add := func(head commit) {
		if head.Status.Context.ID != "" {
			heads = append(heads, head.Oid)
		}
	}
	for _, push := range data.Repository.PullRequest.TimelineItems.Nodes {
		for _, removed := range slices.Backward(push.BeforeCommit.History.Nodes) {
			add(removed)
		}
	}
	for _, node := range data.Repository.PullRequest.Commits.Nodes {
		add(node.Commit)
	}
	return heads, nil
}
