package github

import "context"

// A person in more than 100 teams is not seen in the others, which approves nothing.
const teamsQuery = `query Teams($owner: String!, $login: String!) {
  organization(login: $owner) { teams(first: 100, userLogins: [$login]) { nodes { combinedSlug } } }
}`

// Teams needs a token that may read the organisation's members, which GITHUB_TOKEN may not.
func (c *client) Teams(ctx context.Context, login string) ([]string, error) {
	var data struct {
		Organization struct {
			Teams struct {
				Nodes []struct{ CombinedSlug string }
			}
		}
	}
	err := c.query(ctx, teamsQuery, variables{"owner": c.owner, "login": login}, &data)
	var teams []string
	for _, team := range data.Organization.Teams.Nodes {
		teams = append(teams, "@"+team.CombinedSlug)
	}
	return teams, err
}
