package gitea

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	sdk "code.gitea.io/sdk/gitea"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

// Permission may be asked only by a repository's admin. Any other token has to work it out.
func (c *client) Permission(ctx context.Context, user string) (schemas.Permission, error) {
	if c.writers == nil && c.noWriters == nil {
		result, _, err := c.api(ctx).CollaboratorPermission(c.owner, c.repo, user)
		switch {
		case forge.Missing(err) || err == nil && result == nil:
			return schemas.PermissionNone, nil
		case err == nil:
			return permission(result.Permission), nil
		case !forge.Denied(err):
			return "", forge.Plain(err)
		}
		if c.writers, err = c.listWriters(ctx); forge.Denied(err) {
			c.noWriters = err
		} else if err != nil {
			return "", err
		}
	}
	switch {
	case c.noWriters != nil:
		return "", c.noWriters
	case strings.EqualFold(user, c.owner):
		return schemas.PermissionAdmin, nil
	case c.writers[strings.ToLower(user)]:
		return schemas.PermissionWrite, nil
	}
	return schemas.PermissionRead, nil
}

// listWriters lists the possible assignees. They are the writers, unless there is a team that may not write:
// its members can be assigned too, and cannot be listed.
func (c *client) listWriters(ctx context.Context) (map[string]bool, error) {
	teams, _, err := c.api(ctx).GetRepoTeams(c.owner, c.repo)
	if err != nil && !forge.Answered(err, http.StatusMethodNotAllowed) { // the answer for a person's repository
		return nil, forge.Plain(err)
	}
	for _, team := range present(teams) {
		if p := permission(sdk.AccessMode(team.UnitsMap["repo.code"])); p != schemas.PermissionAdmin && p != schemas.PermissionWrite {
			return nil, &forge.Error{
				Method: http.MethodGet, Path: fmt.Sprintf("/repos/%s/%s/collaborators", c.owner, c.repo), Status: http.StatusForbidden,
				Message: fmt.Sprintf("only an admin can tell writers from the team %q; make the token's account an admin of the repository", team.Name),
			}
		}
	}
	assignees, _, err := c.api(ctx).GetAssignees(c.owner, c.repo)
	if err != nil {
		return nil, forge.Plain(err)
	}
	writers := map[string]bool{}
	for _, assignee := range present(assignees) {
		writers[strings.ToLower(assignee.UserName)] = true
	}
	return writers, nil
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
