package github

import (
	"context"
	"slices"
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

func (c *client) OpenPulls(ctx context.Context, head string) (numbers []int, err error) {
	type pull struct {
		Number     int
		HeadRefOid string
	}
	type answer struct {
		Repository struct{ PullRequests connection[pull] }
	}
	pulls, err := allNodes(ctx, c, openPullsQuery, variables{"owner": c.owner, "name": c.repo},
		func(a answer) connection[pull] { return a.Repository.PullRequests })
	for _, pull := range pulls {
		if pull.HeadRefOid == head {
			numbers = append(numbers, pull.Number)
		}
	}
	return numbers, unsupported(err)
}

func (c *client) FormerHeads(ctx context.Context, statusName string) (heads []string, err error) {
	type commit struct {
		Oid    string
		Status struct{ Context struct{ ID string } }
	}
	type forcePush struct {
		BeforeCommit struct{ History connection[commit] }
	}
	var data struct {
		Repository struct {
			PullRequest struct {
				TimelineItems connection[forcePush]
				Commits       connection[struct{ Commit commit }]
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
