// Package gitea speaks to Gitea and Forgejo, which share an API.
package gitea

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/schemas"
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

func init() {
	forge.Register(forge.Kind{Name: "gitea", New: New, TokenVariables: []string{"GITEA_TOKEN", "FORGEJO_TOKEN"}, JobAccount: "gitea-actions"})
	forge.Register(forge.Kind{Name: "forgejo", New: New, TokenVariables: []string{"FORGEJO_TOKEN", "GITEA_TOKEN"}, JobAccount: "forgejo-actions"})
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
	var tally reply.Tally
	for n := 1; ; n++ {
		got, resp, err := page(sdk.ListOptions{Page: n, PageSize: pageSize})
		if err != nil {
			return nil, reply.Plain(err)
		}
		total, uncounted := strconv.Atoi(resp.Header.Get("X-Total-Count"))
		if tally.Add(len(got), resp.Response) != nil || total > reply.MaxItems {
			return nil, forge.ErrTooMany
		}
		items = append(items, reply.Present(got)...)
		if uncounted == nil && len(items) >= total || len(got) == 0 && n*pageSize >= total {
			return items, nil
		}
	}
}

func login(user *sdk.User) string {
	if user == nil {
		return ""
	}
	return user.UserName
}

// account calls only the server's own accounts bots. Anyone can register any other name.
func account(user *sdk.User) schemas.Account {
	if user != nil && user.ID < 0 {
		return schemas.AccountBot
	}
	return schemas.AccountPerson
}

func (c *client) Suggestions() bool { return false }

func (c *client) Self(ctx context.Context) (string, error) {
	user, _, err := c.api(ctx).GetMyUserInfo()
	return login(user), reply.Plain(err)
}

func (c *client) Pull(ctx context.Context) (forge.Pull, error) {
	pr, _, err := c.api(ctx).GetPullRequest(c.owner, c.repo, c.number)
	if err != nil {
		return forge.Pull{}, reply.Plain(err)
	}
	if pr.Head == nil || pr.Base == nil || pr.Head.Sha == "" {
		return forge.Pull{}, errors.New("the forge gives no head commit for the pull request")
	}
	pull := forge.Pull{
		RepoID: pr.Base.RepoID, URL: pr.HTMLURL, Title: pr.Title, Body: pr.Body, Author: login(pr.Poster),
		Draft: pr.Draft, Closed: pr.State == sdk.StateClosed, Head: pr.Head.Sha, Base: pr.Base.Sha, BaseRef: pr.Base.Ref,
	}
	for _, label := range reply.Present(pr.Labels) {
		pull.Labels = append(pull.Labels, label.Name)
	}
	return pull, nil
}

func (c *client) OpenPulls(ctx context.Context, head string) (numbers []int, err error) {
	pulls, err := all(func(page sdk.ListOptions) ([]*sdk.PullRequest, *sdk.Response, error) {
		return c.api(ctx).ListRepoPullRequests(c.owner, c.repo, sdk.ListPullRequestsOptions{ListOptions: page, State: sdk.StateOpen, Sort: "oldest"})
	})
	for _, pull := range pulls {
		if pull.Head != nil && pull.Head.Sha == head {
			numbers = append(numbers, int(pull.Index))
		}
	}
	return numbers, err
}

func (c *client) RecentPulls(ctx context.Context, n int) ([]int, error) {
	return reply.First(n, func(pull *sdk.PullRequest) int { return int(pull.Index) }, func(page int) ([]*sdk.PullRequest, error) {
		pulls, _, err := c.api(ctx).ListRepoPullRequests(c.owner, c.repo, sdk.ListPullRequestsOptions{
			State: sdk.StateAll, ListOptions: sdk.ListOptions{Page: page, PageSize: min(n, pageSize)},
		})
		return pulls, err
	})
}

// send makes a request that the SDK cannot, at a path under the repository. Into may be nil.
func (c *client) send(ctx context.Context, method, path string, into any) (*sdk.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, fmt.Sprintf("%s/api/v1/repos/%s/%s/%s", c.url, c.owner, c.repo, path), nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, reply.Plain(err)
	}
	defer resp.Body.Close()
	if into != nil {
		err = json.NewDecoder(resp.Body).Decode(into)
	}
	return &sdk.Response{Response: resp}, err
}

// Commits asks for no more than it needs, because the server runs a diff for each.
func (c *client) Commits(ctx context.Context, _ string, n int) ([]string, error) {
	var commits []struct{ SHA string }
	_, err := c.send(ctx, http.MethodGet, fmt.Sprintf("pulls/%d/commits?page=1&limit=%d&verification=false&files=false", c.number, n), &commits)
	var ids []string
	for _, commit := range slices.Backward(commits[:min(n, len(commits))]) {
		ids = append(ids, commit.SHA)
	}
	return ids, err
}

// Comments asks for no page: this list ignores paging and always comes whole.
func (c *client) Comments(ctx context.Context) ([]forge.Comment, error) {
	list, _, err := c.api(ctx).ListIssueComments(c.owner, c.repo, c.number, sdk.ListIssueCommentOptions{ListOptions: sdk.ListOptions{Page: -1}})
	if err != nil {
		return nil, reply.Plain(err)
	}
	if len(list) > reply.MaxItems {
		return nil, forge.ErrTooMany
	}
	var comments []forge.Comment
	for _, item := range reply.Present(list) {
		comments = append(comments, comment(item))
	}
	slices.SortFunc(comments, byID)
	return comments, nil
}

func comment(c *sdk.Comment) forge.Comment {
	return forge.Comment{
		ID: c.ID, URL: c.HTMLURL, Author: login(c.Poster), Body: c.Body,
		Created: c.Created, Updated: c.Updated, Edited: c.Updated.After(c.Created), Account: account(c.Poster),
	}
}

func byID(a, b forge.Comment) int { return cmp.Compare(a.ID, b.ID) }

func (c *client) Editor(context.Context, forge.Comment) (string, error) { return "", nil }

// Statuses pages by index. The default order is by whole seconds, in which a status can slip between two pages.
func (c *client) Statuses(ctx context.Context, commit, name string) ([]forge.Status, error) {
	list, err := all(func(page sdk.ListOptions) (list []*sdk.Status, resp *sdk.Response, err error) {
		path := fmt.Sprintf("commits/%s/statuses?sort=highestindex&page=%d&limit=%d", url.PathEscape(commit), page.Page, page.PageSize)
		resp, err = c.send(ctx, http.MethodGet, path, &list)
		return list, resp, err
	})
	slices.SortFunc(list, func(a, b *sdk.Status) int { return cmp.Compare(a.ID, b.ID) })
	var statuses []forge.Status
	for _, s := range list {
		if s.Context == name {
			statuses = append(statuses, forge.Status{Name: name, State: forge.State(s.State), Description: s.Description, TargetURL: s.TargetURL, Created: s.Created})
		}
	}
	return statuses, err
}
