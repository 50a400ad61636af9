package gitea

import (
	"context"
	"encoding/json"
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

func (c *client) Labellers(ctx context.Context) (map[string]string, error) {
	events, err := c.timeline(ctx)
	by := map[string]string{}
	for _, e := range events {
		if e.Type == "label" && e.Label != nil && e.Body == "1" {
			by[e.Label.Name] = login(e.User)
		}
	}
	return by, err
}

// FormerHeads reads the pushes. A force-push names the old head and the new one, and any other push its commits,
// of which the last became the head. From Gitea 1.25.5, a force-push erases the pushes before it.
func (c *client) FormerHeads(ctx context.Context, _ string) (heads []string, err error) {
	events, err := c.timeline(ctx)
	for _, e := range events {
		var push struct {
			Forced  bool     `json:"is_force_push"`
			Commits []string `json:"commit_ids"`
		}
		if e.Type != "pull_push" || json.Unmarshal([]byte(e.Body), &push) != nil {
			continue
		}
		if !push.Forced {
			push.Commits = push.Commits[max(0, len(push.Commits)-1):]
		}
		heads = append(heads, push.Commits...)
	}
	return heads, err
}

// timeline reads a list that has no count. The server takes the inline comments out of each page after
// cutting it, so an empty page is the end only when the pages have had room for all of those too.
func (c *client) timeline(ctx context.Context) (timeline []event, err error) {
	reviews, err := c.listReviews(ctx)
	if err != nil {
		return nil, err
	}
	rows := 0
	for _, review := range reviews {
		rows += review.CodeCommentsCount
	}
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
		timeline = append(timeline, events...)
		if rows += len(events); len(events) == 0 && (n-1)*pageSize >= rows {
			return timeline, nil
		}
	}
}
