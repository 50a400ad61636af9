// Package gitea speaks to Gitea and Forgejo, which share an API.
package gitea

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

// pageSize is the servers' default maximum. One that is set lower shortens pages without saying so.
const pageSize = 50

type client struct {
	http             *http.Client
	url, owner, repo string
	number           int64
	notAdmin         bool
	access           *access
}

// New returns the pull request that the config names. It makes no request.
func New(config forge.Config) (forge.Forge, error) {
	server, owner, repo, err := config.Parse()
	if err != nil {
		return nil, err
	}
	return &client{
		http: config.Client(server), url: strings.TrimSuffix(server.String(), "/api/v1"),
		owner: owner, repo: repo, number: int64(config.Number),
	}, nil
}

// api binds the SDK to a context. Its version check is off, since Forgejo numbers its releases differently.
func (c *client) api(ctx context.Context) *sdk.Client {
	api, _ := sdk.NewClient(c.url, sdk.SetHTTPClient(c.http), sdk.SetContext(ctx), sdk.SetGiteaVersion("")) // these options cannot fail
	return api
}

// all reads a list by page number. Not every list has links, and a page can be short because rows are hidden,
// so it goes on until an empty page that lies beyond the server's count.
func all[T any](page func(sdk.ListOptions) ([]*T, *sdk.Response, error)) ([]*T, error) {
	var items []*T
	for n := 1; n <= forge.MaxItems && len(items) <= forge.MaxItems; n++ {
		got, resp, err := page(sdk.ListOptions{Page: n, PageSize: pageSize})
		if err != nil {
			return nil, forge.Plain(err)
		}
		items = append(items, present(got)...)
		total, err := strconv.Atoi(resp.Header.Get("X-Total-Count"))
		if total > forge.MaxItems {
			break
		}
		if err == nil && len(items) >= total || len(got) == 0 && n*pageSize >= total {
			return items, nil
		}
	}
	return nil, forge.ErrTooMany
}

func present[T any](items []*T) []*T {
	return slices.DeleteFunc(items, func(item *T) bool { return item == nil })
}

func login(user *sdk.User) string {
	if user == nil {
		return ""
	}
	return user.UserName
}

func (c *client) Suggestions() bool { return false }

func (c *client) Self(ctx context.Context) (string, error) {
	user, _, err := c.api(ctx).GetMyUserInfo()
	return login(user), forge.Plain(err)
}

func (c *client) Pull(ctx context.Context) (forge.Pull, error) {
	pr, _, err := c.api(ctx).GetPullRequest(c.owner, c.repo, c.number)
	if err != nil {
		return forge.Pull{}, forge.Plain(err)
	}
	if pr.Head == nil || pr.Base == nil || pr.Head.Sha == "" {
		return forge.Pull{}, errors.New("the forge gives no head commit for the pull request")
	}
	pull := forge.Pull{
		RepoID: pr.Base.RepoID, URL: pr.HTMLURL, Title: pr.Title, Body: pr.Body, Author: login(pr.Poster),
		Draft: pr.Draft, Closed: pr.State == sdk.StateClosed, Head: pr.Head.Sha, Base: pr.Base.Sha, BaseRef: pr.Base.Ref,
	}
	if pr.Base.Repository != nil {
		pull.CloneURL = pr.Base.Repository.CloneURL
	}
	for _, label := range present(pr.Labels) {
		pull.Labels = append(pull.Labels, label.Name)
	}
	return pull, nil
}

// get reads what the SDK cannot ask for, at a path under the repository.
func (c *client) get(ctx context.Context, path string, into any) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s/api/v1/repos/%s/%s/%s", c.url, c.owner, c.repo, path), nil)
	if err != nil {
		return err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return forge.Plain(err)
	}
	defer resp.Body.Close()
	return json.NewDecoder(resp.Body).Decode(into)
}

// event is a row of the timeline. The SDK's type for it expects a list of labels, and the server sends one.
type event struct {
	Type, Body string
	User       *sdk.User
	Label      *sdk.Label
}

func (c *client) Labellers(ctx context.Context) (map[string]string, error) {
	events, err := all(func(page sdk.ListOptions) (events []*event, _ *sdk.Response, _ error) {
		err := c.get(ctx, fmt.Sprintf("issues/%d/timeline?page=%d&limit=%d", c.number, page.Page, page.PageSize), &events)
		return events, &sdk.Response{Response: &http.Response{}}, err // this list's X-Total-Count counts only one page
	})
	by := map[string]string{}
	for _, e := range events {
		if e.Type == "label" && e.Label != nil && e.Body == "1" {
			by[e.Label.Name] = login(e.User)
		}
	}
	return by, err
}

// Commits gives only the latest, because the server runs a diff for each.
func (c *client) Commits(ctx context.Context) ([]string, error) {
	var commits []struct{ SHA string }
	err := c.get(ctx, fmt.Sprintf("pulls/%d/commits?page=1&limit=%d&verification=false&files=false", c.number, forge.RecentCommits), &commits)
	var ids []string
	for _, commit := range slices.Backward(commits) {
		ids = append(ids, commit.SHA)
	}
	return ids, err
}

// Comments asks for no page: this list ignores paging and always comes whole.
func (c *client) Comments(ctx context.Context) ([]forge.Comment, error) {
	list, _, err := c.api(ctx).ListIssueComments(c.owner, c.repo, c.number, sdk.ListIssueCommentOptions{ListOptions: sdk.ListOptions{Page: -1}})
	if err != nil {
		return nil, forge.Plain(err)
	}
	if len(list) > forge.MaxItems {
		return nil, forge.ErrTooMany
	}
	var comments []forge.Comment
	for _, item := range present(list) {
		comments = append(comments, comment(item))
	}
	slices.SortFunc(comments, byID)
	return comments, nil
}

func comment(c *sdk.Comment) forge.Comment {
	return forge.Comment{
		ID: c.ID, URL: c.HTMLURL, Author: login(c.Poster), Body: c.Body,
		Created: c.Created, Updated: c.Updated, Edited: c.Updated.After(c.Created),
	}
}

func byID(a, b forge.Comment) int { return cmp.Compare(a.ID, b.ID) }

func (c *client) Editor(context.Context, forge.Comment) (string, error) { return "", nil }

func (c *client) Status(ctx context.Context, commit, name string) (forge.Status, error) {
	statuses, err := all(func(page sdk.ListOptions) ([]*sdk.Status, *sdk.Response, error) {
		return c.api(ctx).ListStatuses(c.owner, c.repo, commit, sdk.ListStatusesOption{ListOptions: page})
	})
	latest := &sdk.Status{}
	for _, s := range statuses {
		if s.Context == name && s.ID >= latest.ID {
			latest = s
		}
	}
	return forge.Status{
		Name: name, State: forge.State(latest.State), Description: latest.Description, TargetURL: latest.TargetURL, Created: latest.Created,
	}, err
}
