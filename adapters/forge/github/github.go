// Package github speaks to GitHub and GitHub Enterprise.
package github

import (
	"context"
	"errors"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	rest "github.com/google/go-github/v66/github"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	pageSize = 100
	// maxCommits is where GitHub cuts a pull request's list of commits, which starts with the oldest.
	maxCommits = 250
)

type client struct {
	api         *rest.Client
	graphURL    string
	sleep       forge.Sleeper
	owner, repo string
	number      int
	writes      int
}

func init() {
	forge.Register(forge.Kind{
		Name: "github", New: New, URL: "https://github.com", TokenVariables: []string{"GITHUB_TOKEN", "GH_TOKEN"},
		JobAccount: "github-actions[bot]", PrivateDrafts: true,
	})
}

// New returns the pull request that the config names. It makes no request.
func New(config forge.Config) (forge.Forge, error) {
	server, owner, repo, err := config.Parse()
	if err != nil {
		return nil, err
	}
	root := APIRoot(server)
	api := rest.NewClient(config.Client(root))
	api.BaseURL = root.JoinPath("/")
	graphURL := strings.TrimSuffix(root.String(), "/v3") + "/graphql"
	return &client{api: api, graphURL: graphURL, sleep: config.Sleep, owner: owner, repo: repo, number: config.Number}, nil
}

// APIRoot finds the REST API from the address of a site or of its API. A loopback address, which is a tunnel or
// a test server, is taken as it is.
func APIRoot(server *url.URL) *url.URL {
	root, host := *server, strings.ToLower(server.Hostname())
	root.Path = strings.TrimRight(root.Path, "/")
	ip, _ := netip.ParseAddr(host)
	switch {
	case root.Path != "" || strings.HasPrefix(host, "api.") || host == "localhost" || ip.IsLoopback():
	case host == "github.com" || strings.HasSuffix(host, ".ghe.com"):
		root.Host = "api." + root.Host
	default:
		root.Path = "/api/v3"
	}
	return &root
}

// all reads a list to its end. Only the page number is taken from a link, never its host.
func all[T any](page func(rest.ListOptions) ([]*T, *rest.Response, error)) ([]*T, error) {
	var items []*T
	var tally reply.Tally
	for n := 1; ; n++ {
		got, resp, err := page(rest.ListOptions{Page: n, PerPage: pageSize})
		if err != nil {
			return nil, reply.Plain(err)
		}
		if err := tally.Add(len(got), resp.Response); err != nil {
			return nil, err
		}
		if items = append(items, got...); resp.NextPage == 0 {
			return items, nil
		}
	}
}

func (c *client) Suggestions() bool { return true }

// Self asks GraphQL when the token is an App's, as GITHUB_TOKEN is: those may not get /user.
func (c *client) Self(ctx context.Context) (string, error) {
	user, _, err := c.api.Users.Get(ctx, "")
	if !forge.Denied(err) {
		return user.GetLogin(), reply.Plain(err)
	}
	var data struct{ Viewer actor }
	if graphErr := c.query(ctx, `query Viewer { viewer { login } }`, nil, &data); forge.Transient(graphErr) || ctx.Err() != nil {
		return "", graphErr
	}
	if data.Viewer.Login == "" {
		return "", reply.Plain(err)
	}
	return strings.TrimSuffix(data.Viewer.Login, "[bot]") + "[bot]", nil
}

func (c *client) Pull(ctx context.Context) (forge.Pull, error) {
	pr, _, err := c.api.PullRequests.Get(ctx, c.owner, c.repo, c.number)
	if err != nil {
		return forge.Pull{}, reply.Plain(err)
	}
	base := pr.GetBase()
	pull := forge.Pull{
		RepoID: base.GetRepo().GetID(), URL: pr.GetHTMLURL(), Title: pr.GetTitle(), Body: pr.GetBody(), Author: pr.GetUser().GetLogin(),
		Draft: pr.GetDraft(), Closed: pr.GetState() == "closed",
		Head: pr.GetHead().GetSHA(), Base: base.GetSHA(), BaseRef: base.GetRef(),
	}
	if pull.Head == "" {
		return forge.Pull{}, errors.New("the forge gives no head commit for the pull request")
	}
	for _, label := range pr.Labels {
		pull.Labels = append(pull.Labels, label.GetName())
	}
	return pull, nil
}

func (c *client) RecentPulls(ctx context.Context, n int) ([]int, error) {
	return reply.First(n, (*rest.PullRequest).GetNumber, func(page int) ([]*rest.PullRequest, error) {
		pulls, _, err := c.api.PullRequests.List(ctx, c.owner, c.repo, &rest.PullRequestListOptions{
			State: "all", Sort: "created", Direction: "desc", ListOptions: rest.ListOptions{Page: page, PerPage: min(n, pageSize)},
		})
		return pulls, err
	})
}

func (c *client) Labellers(ctx context.Context) (map[string]string, error) {
	events, err := all(func(page rest.ListOptions) ([]*rest.IssueEvent, *rest.Response, error) {
		return c.api.Issues.ListIssueEvents(ctx, c.owner, c.repo, c.number, &page)
	})
	by := map[string]string{}
	for _, event := range events {
		if event.GetEvent() == "labeled" {
			by[event.GetLabel().GetName()] = event.GetActor().GetLogin()
		}
	}
	return by, err
}

func (c *client) Commits(ctx context.Context, head string, n int) ([]string, error) {
	commits, err := all(func(page rest.ListOptions) ([]*rest.RepositoryCommit, *rest.Response, error) {
		return c.api.PullRequests.ListCommits(ctx, c.owner, c.repo, c.number, &page)
	})
	if len(commits) >= maxCommits {
		commits, _, err = c.api.Repositories.ListCommits(ctx, c.owner, c.repo, &rest.CommitsListOptions{SHA: head, ListOptions: rest.ListOptions{PerPage: n}})
		slices.Reverse(commits)
	}
	var ids []string
	for _, commit := range commits[max(0, len(commits)-n):] {
		ids = append(ids, commit.GetSHA())
	}
	return ids, reply.Plain(err)
}

func (c *client) Comments(ctx context.Context) ([]forge.Comment, error) {
	list, err := all(func(page rest.ListOptions) ([]*rest.IssueComment, *rest.Response, error) {
		return c.api.Issues.ListComments(ctx, c.owner, c.repo, c.number, &rest.IssueListCommentsOptions{ListOptions: page})
	})
	var comments []forge.Comment
	for _, item := range list {
		comments = append(comments, comment(item))
	}
	return comments, err
}

func comment(c *rest.IssueComment) forge.Comment {
	created, updated := c.GetCreatedAt().Time, c.GetUpdatedAt().Time
	return forge.Comment{
		ID: c.GetID(), Node: c.GetNodeID(), URL: c.GetHTMLURL(), Author: c.GetUser().GetLogin(), Body: c.GetBody(),
		Created: created, Updated: updated, Edited: updated.After(created), Account: account(c.GetUser()),
	}
}

func account(user *rest.User) schemas.Account {
	switch user.GetType() {
	case "":
		return ""
	case "Bot":
		return schemas.AccountBot
	}
	return schemas.AccountPerson
}

func (c *client) Permission(ctx context.Context, login string) (schemas.Permission, error) {
	level, _, err := c.api.Repositories.GetPermissionLevel(ctx, c.owner, c.repo, url.PathEscape(login))
	if err != nil && !forge.Missing(err) {
		return "", reply.Plain(err)
	}
	switch p := schemas.Permission(level.GetPermission()); p {
	case schemas.PermissionAdmin, schemas.PermissionWrite, schemas.PermissionRead:
		return p, nil
	}
	return schemas.PermissionNone, nil
}

func (c *client) Statuses(ctx context.Context, commit, name string) ([]forge.Status, error) {
	newestFirst, err := all(func(page rest.ListOptions) ([]*rest.RepoStatus, *rest.Response, error) {
		return c.api.Repositories.ListStatuses(ctx, c.owner, c.repo, commit, &page)
	})
	var statuses []forge.Status
	for _, s := range slices.Backward(newestFirst) {
		if strings.EqualFold(s.GetContext(), name) {
			statuses = append(statuses, forge.Status{
				Name: name, State: forge.State(s.GetState()), Description: s.GetDescription(), TargetURL: s.GetTargetURL(), Created: s.GetCreatedAt().Time,
			})
		}
	}
	return statuses, err
}
