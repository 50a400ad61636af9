package gitlab

import (
	"cmp"
	"context"
	"slices"
	"time"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"
)

// history lists the merge request's versions, oldest first. Each push makes one.
func (c *client) history(ctx context.Context) ([]*sdk.MergeRequestDiffVersion, error) {
	request, err := c.known(ctx)
	if err != nil {
		return nil, err
	}
	if c.versions[request.SHA] == nil {
		c.versions[request.SHA], err = all(func(page sdk.ListOptions) ([]*sdk.MergeRequestDiffVersion, *sdk.Response, error) {
			return c.api.MergeRequests.GetMergeRequestDiffVersions(c.project, c.number, &sdk.GetMergeRequestDiffVersionsOptions{ListOptions: page}, sdk.WithContext(ctx))
		})
		slices.SortFunc(c.versions[request.SHA], func(a, b *sdk.MergeRequestDiffVersion) int { return cmp.Compare(a.ID, b.ID) })
	}
	return c.versions[request.SHA], err
}

// headsUntil lists the heads up to a time. At the zero time, which stands for an unknown one, there are none.
func headsUntil(versions []*sdk.MergeRequestDiffVersion, at time.Time) (heads []string) {
	for _, v := range versions {
		if v.CreatedAt != nil && v.CreatedAt.Before(at) {
			heads = append(heads, v.HeadCommitSHA)
		}
	}
	return heads
}

func newest(heads []string) string {
	if len(heads) == 0 {
		return ""
	}
	return heads[len(heads)-1]
}

func (c *client) FormerHeads(ctx context.Context, _ string) (heads []string, err error) {
	versions, err := c.history(ctx)
	for _, v := range versions {
		heads = append(heads, v.HeadCommitSHA)
	}
	return heads, err
}
