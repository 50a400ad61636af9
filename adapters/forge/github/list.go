package github

import (
	"context"

	rest "github.com/google/go-github/v66/github"

	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

func (c *client) RecentPulls(ctx context.Context, n int) ([]int, error) {
	var numbers []int
	for page := 1; len(numbers) < n && page <= n; page++ {
		pulls, _, err := c.api.PullRequests.List(ctx, c.owner, c.repo, &rest.PullRequestListOptions{
			State: "all", Sort: "created", Direction: "desc", ListOptions: rest.ListOptions{Page: page, PerPage: min(n, pageSize)},
		})
		if err != nil || len(pulls) == 0 {
			return numbers, reply.Plain(err)
		}
		for _, pull := range pulls {
			numbers = append(numbers, pull.GetNumber())
		}
	}
	return numbers[:min(n, len(numbers))], nil
}
