package gitlab

import (
	"context"
	"slices"
	"strings"

	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
	"github.com/reviewctl/reviewctl/schemas"
)

func (c *client) Self(ctx context.Context) (string, error) {
	user, _, err := c.api.Users.CurrentUser(sdk.WithContext(ctx))
	return value(user).Username, reply.Plain(err)
}

// login names a user and notes their id, by which alone GitLab finds a member.
func (c *client) login(user *sdk.BasicUser) string {
	if user == nil {
		return ""
	}
	c.userIDs[strings.ToLower(user.Username)] = user.ID
	return user.Username
}

// userID is 0 if nobody has the login.
func (c *client) userID(ctx context.Context, login string) (int64, error) {
	if id, known := c.userIDs[strings.ToLower(login)]; known {
		return id, nil
	}
	users, _, err := c.api.Users.ListUsers(&sdk.ListUsersOptions{Username: &login}, sdk.WithContext(ctx))
	for _, user := range reply.Present(users) {
		c.userIDs[strings.ToLower(user.Username)] = user.ID
	}
	return c.userIDs[strings.ToLower(login)], reply.Plain(err)
}

func (c *client) Permission(ctx context.Context, login string) (schemas.Permission, error) {
	id, err := c.userID(ctx, login)
	if err != nil || id == 0 {
		return schemas.PermissionNone, err
	}
	member, _, err := c.api.ProjectMembers.GetInheritedProjectMember(c.project, id, sdk.WithContext(ctx))
	if err != nil && !forge.Missing(err) {
		return "", reply.Plain(err)
	}
	switch m := value(member); {
	case m.State != "active" || m.AccessLevel < sdk.GuestPermissions:
		return schemas.PermissionNone, nil
	case m.AccessLevel < sdk.DeveloperPermissions:
		return schemas.PermissionRead, nil
	case m.AccessLevel < sdk.MaintainerPermissions:
		return schemas.PermissionWrite, nil
	}
	return schemas.PermissionAdmin, nil
}

// account calls only the accounts that GitLab names itself bots. A service account can take any name, such as a vendor's.
func account(login string) schemas.Account {
	if tokenAccount.MatchString(login) {
		return schemas.AccountBot
	}
	return schemas.AccountPerson
}

// Teams are the groups above the project, and those that it is shared with. Only direct members count.
func (c *client) Teams(ctx context.Context, login string) ([]string, error) {
	id, err := c.userID(ctx, login)
	if err != nil || id == 0 {
		return nil, err
	}
	groups, err := all(func(page sdk.ListOptions) ([]*sdk.ProjectGroup, *sdk.Response, error) {
		return c.api.Projects.ListProjectsGroups(c.project, &sdk.ListProjectGroupOptions{ListOptions: page, WithShared: new(true)}, sdk.WithContext(ctx))
	})
	var teams []string
	for _, group := range groups {
		if _, _, err := c.api.GroupMembers.GetGroupMember(group.ID, id, sdk.WithContext(ctx)); err == nil {
			teams = append(teams, "@"+group.FullPath)
		} else if !forge.Unavailable(err) {
			return nil, reply.Plain(err)
		}
	}
	return teams, err
}

// approvals are reviews with no body. GitLab keeps no commit with one, so it gets the head of its time.
func (c *client) approvals(ctx context.Context) ([]forge.Review, error) {
	state, _, err := c.api.MergeRequestApprovals.GetConfiguration(c.project, c.number, sdk.WithContext(ctx))
	approvers := reply.Present(value(state).ApprovedBy)
	if err != nil || len(approvers) == 0 {
		return nil, reply.Plain(err)
	}
	versions, err := c.history(ctx)
	var reviews []forge.Review
	for _, a := range approvers {
		at := value(a.ApprovedAt)
		reviews = append(reviews, forge.Review{Author: c.login(a.User), State: forge.Approved, Submitted: at, Commit: newest(headsUntil(versions, at))})
	}
	slices.SortStableFunc(reviews, func(a, b forge.Review) int { return a.Submitted.Compare(b.Submitted) })
	return reviews, err
}

// objections are the requests for changes, which show only as a reviewer's state, with no time or commit.
func (c *client) objections(ctx context.Context) ([]forge.Review, error) {
	reviewers, err := all(func(page sdk.ListOptions) ([]*sdk.MergeRequestReviewer, *sdk.Response, error) {
		return c.api.MergeRequests.GetMergeRequestReviewers(c.project, c.number, sdk.WithContext(ctx), sdk.WithOffsetPaginationParameters(page.Page))
	})
	var reviews []forge.Review
	for _, r := range reviewers {
		if r.State == "requested_changes" {
			reviews = append(reviews, forge.Review{Author: c.login(r.User), State: forge.ChangesRequested})
		}
	}
	return reviews, err
}
