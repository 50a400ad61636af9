package gitea

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/schemas"
)

// access is what can be learned of the repository's writers without being its admin.
type access struct {
	// writing and reading are the teams that may and may not write the code.
	writing, reading []*sdk.Team
	// assignable are the writers and the members of reading teams.
	assignable map[string]bool
}

// Permission may be asked only by a repository's admin, and the answer can miss what a team grants. So
// whoever is not called a writer is looked for among the possible assignees.
func (c *client) Permission(ctx context.Context, user string) (schemas.Permission, error) {
	stated, err := c.stated(ctx, user)
	if err != nil || writes(stated) {
		return stated, err
	}
	if c.access == nil {
		if c.access, err = c.readAccess(ctx); forge.Denied(err) && stated != "" {
			return stated, nil
		} else if err != nil {
			return "", err
		}
	}
	switch {
	case strings.EqualFold(user, c.owner):
		return schemas.PermissionAdmin, nil
	case !c.access.assignable[strings.ToLower(user)]:
		return cmp.Or(stated, schemas.PermissionRead), nil
	case len(c.access.reading) == 0:
		return schemas.PermissionWrite, nil
	case stated == "":
		return "", &forge.Error{
			Method: http.MethodGet, Path: fmt.Sprintf("/repos/%s/%s/collaborators", c.owner, c.repo), Status: http.StatusForbidden,
			Message: fmt.Sprintf("writers cannot be told from the team %q; make the token's account an owner of the organisation", c.access.reading[0].Name),
		}
	}
	teams, err := c.teamsOf(ctx, user, c.access.writing)
	if len(teams) > 0 {
		return schemas.PermissionWrite, nil
	}
	return stated, err
}

// Teams looks among the teams that have the repository. Only an owner of the organisation sees into all of them.
func (c *client) Teams(ctx context.Context, user string) ([]string, error) {
	teams, _, err := c.api(ctx).GetRepoTeams(c.owner, c.repo)
	if err != nil {
		return nil, reply.Plain(err)
	}
	return c.teamsOf(ctx, user, reply.Present(teams))
}

func (c *client) teamsOf(ctx context.Context, user string, among []*sdk.Team) (names []string, err error) {
	for _, team := range among {
		if _, _, err := c.api(ctx).GetTeamMember(team.ID, user); err == nil {
			names = append(names, "@"+c.owner+"/"+team.Name)
		} else if !forge.Missing(err) && !forge.Denied(err) {
			return nil, reply.Plain(err)
		}
	}
	return names, nil
}

// stated is the server's own answer, or "" if the token may not ask.
func (c *client) stated(ctx context.Context, user string) (schemas.Permission, error) {
	if c.notAdmin {
		return "", nil
	}
	result, _, err := c.api(ctx).CollaboratorPermission(c.owner, c.repo, user)
	switch c.notAdmin = forge.Denied(err); {
	case c.notAdmin:
		return "", nil
	case forge.Missing(err) || err == nil && result == nil:
		return schemas.PermissionNone, nil
	case err != nil:
		return "", reply.Plain(err)
	}
	return permission(result.Permission), nil
}

func (c *client) readAccess(ctx context.Context) (*access, error) {
	teams, _, err := c.api(ctx).GetRepoTeams(c.owner, c.repo)
	if err != nil && !forge.Answered(err, http.StatusMethodNotAllowed) { // the answer for a person's repository
		return nil, reply.Plain(err)
	}
	assignees, _, err := c.api(ctx).GetAssignees(c.owner, c.repo)
	if err != nil {
		return nil, reply.Plain(err)
	}
	a := &access{assignable: map[string]bool{}}
	for _, team := range reply.Present(teams) {
		if writes(permission(sdk.AccessMode(team.UnitsMap["repo.code"]))) {
			a.writing = append(a.writing, team)
		} else {
			a.reading = append(a.reading, team)
		}
	}
	for _, assignee := range reply.Present(assignees) {
		a.assignable[strings.ToLower(assignee.UserName)] = true
	}
	return a, nil
}

func writes(p schemas.Permission) bool {
	return p == schemas.PermissionAdmin || p == schemas.PermissionWrite
}

func permission(mode sdk.AccessMode) schemas.Permission {
	switch mode {
	case sdk.AccessModeOwner, sdk.AccessModeAdmin:
		return schemas.PermissionAdmin
	case sdk.AccessModeWrite:
		return schemas.PermissionWrite
	case sdk.AccessModeRead:
		return schemas.PermissionRead
	}
	return schemas.PermissionNone
}
