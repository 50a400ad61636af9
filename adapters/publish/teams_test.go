package publish

import (
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
)

func TestReadsTheTeamsOfApproversAndDeciders(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.publish(leak)
	b.Approve("owner")
	b.Approve("stranger")
	b.Say("maintainer", "/reviewctl decline "+leak.ID+" It is closed later.")
	pull := b.read().Pull
	b.equal("the place", []string{pull.Repository, pull.Target}, []string{"owner/app", "main"})
	b.equal("the teams that the token may not read", len(pull.Teams), 0)

	world.Double(b.World, func(s *world.State) {
		s.Teams = map[string][]string{"owner": {"acme/pay"}, "maintainer": {"acme/web"}, "stranger": {"acme/pay"}}
	})
	b.equal("the teams", b.read().Pull.Teams, map[string][]string{"owner": {"@acme/pay"}, "maintainer": {"@acme/web"}})
}
