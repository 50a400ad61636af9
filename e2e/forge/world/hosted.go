package world

import "github.com/reviewctl/reviewctl/e2e/internal/githubtest"

// Hosted is a World on which hosted review bots write.
type Hosted interface {
	World
	// Join makes an account that may comment, and returns its login. It is a bot's where the forge has that type.
	Join(name string, isBot bool) string
	// Review submits a review of the head that has only a body.
	Review(user, body string)
	// Reopen undoes Resolve.
	Reopen(user string, first Comment)
}

func (g *github) Join(name string, isBot bool) string {
	if isBot {
		return name + "[bot]"
	}
	return name
}

func (g *github) Review(user, body string) {
	g.server.Do(func(s *State) {
		s.AddReview(githubtest.Review{Author: user, State: "COMMENTED", Commit: s.Head(), Body: body})
	})
}

func (g *github) Reopen(_ string, first Comment) { g.Resolve("", first) }
