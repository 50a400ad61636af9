package gitea

import (
	"context"
	"fmt"
	"net/http"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

// event is a row of the timeline. The SDK's type for it expects a list of labels, and the server sends one.
type event struct {
	Type, Body string
	User       *sdk.User
	Label      *sdk.Label
}

// Labellers reads the timeline, which has no count. The server takes the inline comments out of each page after
// cutting it, so an empty page is the end only when the pages have had room for all of those too.
func (c *client) Labellers(ctx context.Context) (map[string]string, error) {
	reviews, err := c.listReviews(ctx)
	if err != nil {
		return nil, err
	}
	rows := 0
	for _, review := range reviews {
		rows += review.CodeCommentsCount
	}
	by := map[string]string{}
	var tally reply.Tally
	for n := 1; ; n++ {
		var events []event
		resp, err := c.send(ctx, http.MethodGet, fmt.Sprintf("issues/%d/timeline?page=%d&limit=%d", c.number, n, pageSize), &events)
		if err != nil {
			return nil, err
		}
		if err := tally.Add(len(events), resp.Response); err != nil {
			return nil, err
		}
		for _, e := range events {
			if e.Type == "label" && e.Label != nil && e.Body == "1" {
				by[e.Label.Name] = login(e.User)
			}
		}
		if rows += len(events); len(events) == 0 && (n-1)*pageSize >= rows {
			return by, nil
		}
	}
}
