//go:build e2e && unix

package world

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
)

// One server does for all of a package's tests, which do not run in parallel.
var shared struct {
	server *giteatest.Server
	users  map[string]*giteatest.User
	repos  int
	stop   func()
}

// Main runs a package's tests, and then stops Gitea.
func Main(m *testing.M) int {
	defer func() {
		if shared.stop != nil {
			shared.stop()
		}
	}()
	return m.Run()
}

func withGitea(t *testing.T, test func(*testing.T, Forge)) {
	t.Run("gitea", func(t *testing.T) { test(t, openGitea) })
}

type gitea struct {
	t      *testing.T
	pull   *giteatest.Pull
	resets int
}

func openGitea(t *testing.T) World {
	if shared.server == nil {
		shared.server, shared.stop = giteatest.StartShared(t)
		shared.users = map[string]*giteatest.User{}
		for _, name := range []string{"owner", "maintainer", "author", "stranger", "bot"} {
			shared.users[name] = shared.server.User(t, name)
		}
		shared.users["read-only"] = shared.users["bot"].WithScopes(t, "read:repository", "read:issue", "read:user")
		shared.users["nameless"] = shared.users["bot"].WithScopes(t, "write:repository", "write:issue")
	}
	shared.repos++
	repo := shared.users["owner"].Repo(t, fmt.Sprint("app", shared.repos), Source(nil))
	for _, name := range []string{"maintainer", "author", "bot"} {
		repo.Grant(t, shared.users[name], "write")
	}
	repo.Require(t, "reviewctl")
	return &gitea{t: t, pull: repo.Pull(t, shared.users["author"], "topic", proposal())}
}

func (g *gitea) Address() Address {
	status := "reviewctl"
	if g.resets > 0 {
		status += fmt.Sprint("-", g.resets)
	}
	return Address{
		Kind: "gitea", URL: shared.server.URL, Repo: g.pull.Repo.Name, Number: g.pull.Number, Bot: "bot", Status: status,
		Token: shared.users["bot"].Token, ReadOnlyToken: shared.users["read-only"].Token, NamelessToken: shared.users["nameless"].Token,
	}
}

func fromGitea(c giteatest.Comment) Comment {
	return Comment{ID: c.ID, Review: c.Review, Author: c.User.Login, Body: c.Body, Line: c.Line}
}

func toGitea(c Comment) giteatest.Comment {
	return giteatest.Comment{ID: c.ID, Review: c.Review, Path: "a.go", Line: c.Line}
}

func (g *gitea) Clone() string                { return g.pull.Repo.Dir }
func (g *gitea) Head() string                 { return g.pull.Repo.Git(g.t, "rev-parse", "topic") }
func (g *gitea) Push(files map[string]string) { g.pull.Push(g.t, files) }
func (g *gitea) Label(user, name string)      { g.pull.Label(g.t, shared.users[user], name) }
func (g *gitea) Merge() bool                  { return g.pull.Merge(g.t, shared.users["maintainer"]) == "" }

func (g *gitea) Say(user, body string) Comment {
	return fromGitea(g.pull.Say(g.t, shared.users[user], body))
}

func (g *gitea) review(user string, review giteatest.Object) {
	shared.users[user].API(g.t, http.MethodPost, g.pull.Path("pulls")+"/reviews", review, nil)
}

func (g *gitea) Start(user string, line int, body string) Comment {
	g.review(user, giteatest.Object{"event": "COMMENT", "comments": []giteatest.Object{{"path": "a.go", "new_position": line, "body": body}}})
	inline := g.Look().Inline
	return inline[len(inline)-1]
}

func (g *gitea) Approve(user string) { g.review(user, giteatest.Object{"event": "APPROVED"}) }
func (g *gitea) Draft(body string) {
	g.review("bot", giteatest.Object{"event": "PENDING", "body": body})
}

func (g *gitea) Reply(user string, to Comment, body string) {
	g.pull.Reply(g.t, shared.users[user], toGitea(to), body)
}

func (g *gitea) Resolve(user string, first Comment) {
	g.pull.Resolve(g.t, shared.users[user], toGitea(first))
}

func (g *gitea) path(c Comment) string {
	return fmt.Sprintf("/repos/%s/issues/comments/%d", g.pull.Repo.Name, c.ID)
}

// Edit repeats until the comment's time moves, since the server counts whole seconds.
func (g *gitea) Edit(user string, c Comment, body string) {
	padding := ""
	giteatest.Eventually(g.t, "the edit to show", func() bool {
		var edited struct {
			Created string `json:"created_at"`
			Updated string `json:"updated_at"`
		}
		shared.users[user].API(g.t, http.MethodPatch, g.path(c), giteatest.Object{"body": body + padding}, &edited)
		padding += "\n"
		return edited.Created != edited.Updated
	})
}

func (g *gitea) Delete(c Comment) {
	g.pull.Repo.Owner.API(g.t, http.MethodDelete, g.path(c), nil, nil)
}

func (g *gitea) Status(commit string) string {
	return g.pull.Repo.Status(g.t, commit, g.Address().Status).State
}

func (g *gitea) Look() (page Page) {
	for _, c := range g.pull.Comments(g.t) {
		page.Comments = append(page.Comments, fromGitea(c))
	}
	for _, review := range g.pull.Reviews(g.t, shared.users["bot"]) {
		if review.State == "PENDING" {
			page.Pending = append(page.Pending, review.ID)
			continue
		}
		if review.User.Login == "bot" {
			page.Reviews = append(page.Reviews, review.ID)
		}
		for _, c := range review.Comments {
			page.Inline = append(page.Inline, fromGitea(c))
		}
	}
	slices.SortFunc(page.Inline, func(a, b Comment) int { return cmp.Compare(a.ID, b.ID) })
	return page
}

func (g *gitea) Reset() {
	page := g.Look()
	for _, c := range page.Comments {
		g.Delete(c)
	}
	for _, id := range append(page.Reviews, page.Pending...) {
		shared.users["bot"].API(g.t, http.MethodDelete, fmt.Sprintf("%s/reviews/%d", g.pull.Path("pulls"), id), nil, nil)
	}
	g.resets++
}

func (g *gitea) Twin() (int, func()) {
	twin := g.pull.Twin(g.t)
	return twin.Number, func() { twin.Close(g.t) }
}

func (g *gitea) ForcePush() { g.pull.ForcePush(g.t) }

func (g *gitea) Join(name string, _ bool) string {
	if shared.users[name] == nil {
		shared.users[name] = shared.server.User(g.t, name)
	}
	return name
}

func (g *gitea) Review(user, body string) {
	g.review(user, giteatest.Object{"event": "COMMENT", "body": body})
}

func (g *gitea) Reopen(user string, first Comment) {
	g.pull.Reopen(g.t, shared.users[user], toGitea(first))
}
