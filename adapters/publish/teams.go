package publish

import (
	"context"
	"slices"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/schemas"
)

// teams asks for the teams of those who approved or decided. A forge that will not say leaves them in none.
func (r *reading) teams(ctx context.Context, pull *schemas.Pull) map[string][]string {
	if r.teamReader == nil || r.err != nil {
		return nil
	}
	var logins []string
	for _, approval := range pull.Approvals {
		logins = append(logins, approval.Author)
	}
	for _, decision := range pull.Decisions {
		logins = append(logins, decision.By)
	}
	slices.Sort(logins)
	var teams map[string][]string
	for _, login := range slices.Compact(logins) {
		if !r.mayWrite(ctx, login) { // Anyone can comment, and each costs a request. An owner needs write access.
			continue
		}
		names, err := r.teamReader.Teams(ctx, login)
		if err != nil {
			if forge.Transient(err) || ctx.Err() != nil {
				r.err = err
			}
			break
		}
		if teams == nil {
			teams = map[string][]string{}
		}
		teams[login] = append([]string{}, names...)
	}
	return teams
}
