package gitea

import (
	"context"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

func (c *client) RecentPulls(ctx context.Context, n int) ([]int, error) {
	var numbers []int
	for page := 1; len(numbers) < n && page <= n; page++ {
		pulls, _, err := c.api(ctx).ListRepoPullRequests(c.owner, c.repo, sdk.ListPullRequestsOptions{
			State: sdk.StateAll, ListOptions: sdk.ListOptions{Page: page, PageSize: min(n, pageSize)},
		})
		if err != nil || len(pulls) == 0 {
			return numbers, reply.Plain(err)
		}
		for _, pull := range present(pulls) {
			numbers = append(numbers, int(pull.Index))
		}
	}
	return numbers[:min(n, len(numbers))], nil
}
