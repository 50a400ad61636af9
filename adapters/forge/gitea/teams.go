package gitea

import (
	"context"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/forge/internal/reply"
)

// Teams looks among the teams that have the repository. Only an owner of the organisation sees into all of them.
func (c *client) Teams(ctx context.Context, login string) ([]string, error) {
	all, _, err := c.api(ctx).GetRepoTeams(c.owner, c.repo)
	if err != nil {
		return nil, reply.Plain(err)
	}
	var teams []string
	for _, team := range present(all) {
		if _, _, err := c.api(ctx).GetTeamMember(team.ID, login); err == nil {
			teams = append(teams, "@"+c.owner+"/"+team.Name)
		} else if !forge.Missing(err) && !forge.Denied(err) {
			return nil, reply.Plain(err)
		}
	}
	return teams, nil
}
