//go:build e2e && unix

package forge

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/gitea"
	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/schemas"
)

func adapter(t *testing.T, server *giteatest.Server, as *giteatest.User, repo string) forge.Forge {
	f, err := gitea.New(forge.Config{URL: server.URL, Repo: repo, Number: 1, Token: func(context.Context) (string, error) { return as.Token, nil }})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestGiteasTimeline(t *testing.T) {
	server := giteatest.Start(t)
	owner := server.User(t, "owner")
	pull := owner.Repo(t, "app", map[string]string{"a.txt": "one\n"}).Pull(t, owner, "topic", map[string]string{"a.txt": "two\n"})
	f := adapter(t, server, owner, pull.Repo.Name)
	// These fill the second page, which then comes empty.
	comments := slices.Repeat([]forge.Inline{{Path: "a.txt", Line: 1, EndLine: 1, Body: "Why?"}}, 100)
	draft, err := f.DraftReview(t.Context(), pull.Head(t), "The findings.", comments)
	if err != nil {
		t.Fatal(err)
	}
	if err := f.SubmitReview(t.Context(), draft); err != nil {
		t.Fatal(err)
	}
	if _, page := owner.Try(t, "GET", pull.Path("issues")+"/timeline?page=3&limit=50", nil); bytes.Count(page, []byte("The findings.")) != 1 {
		t.Errorf("the page shows the review %d times", bytes.Count(page, []byte("The findings.")))
	}
	pull.Label(t, owner, "ready")
	if by, err := f.Labellers(t.Context()); by["ready"] != "owner" {
		t.Errorf("the labels were set by %v, %v", by, err)
	}
}

func TestAReadingTeamIsNeverTakenForWriters(t *testing.T) {
	server := giteatest.Start(t)
	owner, bot := server.User(t, "owner").WithScopes(t, "all"), server.User(t, "bot")
	owner.API(t, "POST", "/orgs", giteatest.Object{"username": "acme"}, nil)
	owner.API(t, "POST", "/orgs/acme/repos", giteatest.Object{"name": "app"}, nil)
	grant := func(permission string) {
		owner.API(t, "PUT", "/repos/acme/app/collaborators/bot", giteatest.Object{"permission": permission}, nil)
	}
	team := func(member, access string) {
		server.User(t, member)
		var made struct{ ID json.Number }
		owner.API(t, "POST", "/orgs/acme/teams", giteatest.Object{
			"name": member + "s", "includes_all_repositories": true, "permission": access,
			"units_map": giteatest.Object{"repo.code": access, "repo.pulls": access},
		}, &made)
		owner.API(t, "PUT", "/teams/"+made.ID.String()+"/members/"+member, nil, nil)
	}
	expect := func(user string, want schemas.Permission) {
		t.Helper()
		f := adapter(t, server, bot, "acme/app")
		if got, err := f.Permission(t.Context(), user); got != want || forge.Denied(err) != (want == "") {
			t.Errorf("%s has %q, %v, want %q", user, got, err, want)
		}
	}
	grant("write")
	team("writer", "write")
	expect("writer", schemas.PermissionWrite)
	grant("admin")
	expect("writer", schemas.PermissionWrite)
	team("reader", "read")
	expect("reader", schemas.PermissionRead)
	grant("write")
	expect("reader", "")
	bot = owner
	expect("reader", schemas.PermissionRead)
	expect("writer", schemas.PermissionWrite)
	teams, err := adapter(t, server, bot, "acme/app").(forge.TeamReader).Teams(t.Context(), "writer")
	if len(teams) != 1 || teams[0] != "@acme/writers" || err != nil {
		t.Errorf("the writer's teams are %q, %v", teams, err)
	}
}
