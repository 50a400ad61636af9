// Package gitlab speaks to GitLab, where a pull request is a merge request.
package gitlab

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

const (
	pageSize = 100
	headRef  = "refs/merge-requests/%d/head"
)

// tokenAccount matches the user that GitLab makes for a project's or a group's access token, and the one that
// inherits its notes when it is deleted.
var tokenAccount = regexp.MustCompile(`^((project|group)_\d+_bot\w*|ghost\d*)$`)

type client struct {
	api   *sdk.Client
	sleep forge.Sleeper
	// project is its path until its id is known. After a move, GitLab redirects reads by the old path and refuses writes.
	project any
	number  int64

	// These are as they were last read.
	request   *sdk.MergeRequest
	pipelines []*sdk.PipelineInfo
	// These are kept by commit, and by login.
	versions map[string][]*sdk.MergeRequestDiffVersion
	diffs    map[string][]*sdk.MergeRequestDiff
	parents  map[string][]string
	userIDs  map[string]int64
}

func init() {
	forge.Register(forge.Kind{
		Name: "gitlab", New: New, URL: "https://gitlab.com", TokenVariables: []string{"GITLAB_TOKEN"},
		HeadRef: headRef, IsTokenAccount: tokenAccount.MatchString,
	})
}

// New returns the merge request that the config names. Its Repo may have subgroups. It makes no request.
func New(config forge.Config) (forge.Forge, error) {
	server, err := config.ParseNested()
	if err != nil {
		return nil, err
	}
	// The config's client adds the token, repeats reads and waits out limits. The SDK's own retries would repeat writes.
	api, err := sdk.NewAuthSourceClient(sdk.Unauthenticated{}, sdk.WithBaseURL(server.String()),
		sdk.WithHTTPClient(config.Client(server)), sdk.WithoutRetries(), sdk.WithCustomLimiter(unlimited{}))
	if err != nil {
		return nil, err
	}
	return &client{
		api: api, sleep: config.Sleep, project: config.Repo, number: int64(config.Number),
		versions: map[string][]*sdk.MergeRequestDiffVersion{},
		diffs:    map[string][]*sdk.MergeRequestDiff{}, parents: map[string][]string{}, userIDs: map[string]int64{},
	}, nil
}

type unlimited struct{}

func (unlimited) Wait(context.Context) error { return nil }

// all reads a list to its end. A page can be empty before that, since GitLab filters after it has paged.
func all[T any](page func(sdk.ListOptions) ([]*T, *sdk.Response, error)) ([]*T, error) {
	var items []*T
	var tally reply.Tally
	for n := int64(1); ; n++ {
		got, resp, err := page(sdk.ListOptions{Page: n, PerPage: pageSize})
		if err != nil {
			return nil, reply.Plain(err)
		}
		if err := tally.Add(len(got), resp.Response); err != nil {
			return nil, err
		}
		if items = append(items, reply.Present(got)...); resp.NextPage == 0 && resp.NextLink == "" {
			return items, nil
		}
	}
}

// value gives the zero value for a null.
func value[T any](p *T) (v T) {
	if p != nil {
		v = *p
	}
	return v
}

func (c *client) Suggestions() bool { return true }

// read waits for a new merge request's commits, which GitLab fills in after it has announced it.
func (c *client) read(ctx context.Context) (request *sdk.MergeRequest, err error) {
	unprepared := c.sleep.Retry(ctx, func() error {
		request, _, err = c.api.MergeRequests.GetMergeRequest(c.project, c.number, nil, sdk.WithContext(ctx))
		if err == nil && (request == nil || isOpen(request) && (request.SHA == "" || request.DiffRefs.StartSha == "")) {
			return &forge.Error{Method: http.MethodGet, Path: fmt.Sprint("merge_requests/", c.number), Message: "GitLab has not prepared the merge request's diff yet"}
		}
		return nil // a failed request has been tried again already
	})
	if err := cmp.Or(unprepared, reply.Plain(err)); err != nil {
		return nil, err
	}
	c.request, c.project = request, request.ProjectID
	return request, nil
}

// known is the merge request as it was last read.
func (c *client) known(ctx context.Context) (*sdk.MergeRequest, error) {
	if c.request != nil {
		return c.request, nil
	}
	return c.read(ctx)
}

// isOpen includes "locked", the state during a merge that may still fail.
func isOpen(request *sdk.MergeRequest) bool {
	return !slices.Contains([]string{"closed", "merged"}, request.State)
}

func (c *client) Pull(ctx context.Context) (forge.Pull, error) {
	r, err := c.read(ctx)
	if err != nil {
		return forge.Pull{}, err
	}
	return forge.Pull{
		RepoID: r.ProjectID, URL: r.WebURL, Title: r.Title, Body: r.Description, Author: c.login(r.Author),
		Draft: r.Draft, Closed: !isOpen(r), Labels: r.Labels,
		Head: r.SHA, Base: r.DiffRefs.StartSha, BaseRef: r.TargetBranch,
	}, nil
}

func (c *client) Labellers(ctx context.Context) (map[string]string, error) {
	events, err := all(func(page sdk.ListOptions) ([]*sdk.LabelEvent, *sdk.Response, error) {
		return c.api.ResourceLabelEvents.ListMergeRequestsLabelEvents(c.project, c.number, &sdk.ListLabelEventsOptions{ListOptions: page}, sdk.WithContext(ctx))
	})
	slices.SortFunc(events, func(a, b *sdk.LabelEvent) int { return cmp.Compare(a.ID, b.ID) })
	by := map[string]string{}
	for _, event := range events {
		if event.Action == "add" {
			by[event.Label.Name] = c.login(&event.User)
		} else {
			delete(by, event.Label.Name)
		}
	}
	return by, err
}

func (c *client) Commits(ctx context.Context, _ string, n int) ([]string, error) {
	newestFirst, _, err := c.api.MergeRequests.GetMergeRequestCommits(c.project, c.number,
		&sdk.GetMergeRequestCommitsOptions{ListOptions: sdk.ListOptions{PerPage: int64(n)}}, sdk.WithContext(ctx))
	var ids []string
	for _, commit := range slices.Backward(reply.Present(newestFirst[:min(n, len(newestFirst))])) {
		ids = append(ids, commit.ID)
	}
	return ids, reply.Plain(err)
}

func (c *client) RecentPulls(ctx context.Context, n int) ([]int, error) {
	return reply.First(n, func(r *sdk.BasicMergeRequest) int { return int(r.IID) }, func(page int) ([]*sdk.BasicMergeRequest, error) {
		requests, _, err := c.api.MergeRequests.ListProjectMergeRequests(c.project, &sdk.ListProjectMergeRequestsOptions{
			State: new("all"), OrderBy: new("created_at"), Sort: new("desc"), ListOptions: sdk.ListOptions{Page: int64(page), PerPage: int64(min(n, pageSize))},
		}, sdk.WithContext(ctx))
		return requests, err
	})
}
