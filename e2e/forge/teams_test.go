//go:build e2e && unix

package forge

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/gitea"
	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
	"github.com/reviewctl/reviewctl/schemas"
)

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
		f, err := gitea.New(forge.Config{URL: server.URL, Repo: "acme/app", Number: 1, Token: func(context.Context) (string, error) { return bot.Token, nil }})
		if err != nil {
			t.Fatal(err)
		}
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
}
