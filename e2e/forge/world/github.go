package world

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/githubtest"
)

type github struct {
	clone
	server *githubtest.Server
	pushes int
}

// GitHub opens the pull request on a new double.
func GitHub(t *testing.T) World {
	g := &github{clone: clone{t: t}, server: githubtest.Start(t, described(t))}
	g.server.Do(func(s *githubtest.State) {
		s.Base, s.Commits = strings.Repeat("b", 40), []string{strings.Repeat("c", 40)}
		s.Permissions["maintainer"], s.Permissions["author"] = "write", "write"
		s.Diff = map[string][]githubtest.Hunk{"a.go": {
			{OldStart: 7, OldLines: 7, NewStart: 7, NewLines: 7}, {OldStart: 37, OldLines: 7, NewStart: 37, NewLines: 7},
		}}
	})
	return g
}

// Double changes what only the double of GitHub can show. It reports false on another forge.
func Double(w World, change func(*githubtest.State)) bool {
	g, ok := w.(*github)
	if ok {
		g.server.Do(change)
	}
	return ok
}

// State is the double's pull request.
type State = githubtest.State

func (g *github) Address() Address {
	token := "token-of-" + githubtest.Bot
	return Address{
		Kind: "github", URL: g.server.URL, Repo: "owner/app", Number: 1, Bot: githubtest.Bot, Status: "reviewctl",
		Token: token, NamelessToken: token, ReadOnlyToken: githubtest.ReadOnlyToken,
	}
}

func (g *github) Clone() string {
	if g.dir == "" {
		base, head := g.create()
		g.server.Do(func(s *State) { s.Base, s.Commits = base, []string{head} })
	}
	return g.dir
}

func (g *github) Head() (head string) {
	g.server.Do(func(s *State) { head = s.Head() })
	return head
}

// Push outdates every thread, which is the worst that a push can do.
func (g *github) Push(files map[string]string) {
	var head string
	var hunks []githubtest.Hunk
	if g.dir != "" {
		head = g.commit(files)
		for line := range strings.Lines(g.git("diff", "main", "topic", "--", "a.go")) {
			var h githubtest.Hunk
			if _, err := fmt.Sscanf(line, "@@ -%d,%d +%d,%d", &h.OldStart, &h.OldLines, &h.NewStart, &h.NewLines); err == nil {
				hunks = append(hunks, h)
			}
		}
	}
	g.server.Do(func(s *State) {
		if g.dir == "" {
			g.pushes++
			head = fmt.Sprintf("%040x", g.pushes)
		} else {
			s.Diff["a.go"] = hunks
		}
		s.Commits = append(s.Commits, head)
		for _, c := range s.Comments {
			c.Line = 0
		}
	})
}

func fromDouble(c *githubtest.Comment) Comment {
	return Comment{ID: c.ID, Review: c.Review, Author: c.Author, Body: c.Body, Line: c.Line, Resolved: c.ResolvedBy != ""}
}

func (g *github) Say(user, body string) (made Comment) {
	g.server.Do(func(s *State) { made = fromDouble(s.Add(githubtest.Comment{Author: user, Body: body})) })
	return made
}

func (g *github) inline(c githubtest.Comment) (made Comment) {
	g.server.Do(func(s *State) {
		c.Path, c.Review = "a.go", s.AddReview(githubtest.Review{Author: c.Author, State: "COMMENTED", Commit: s.Head()}).ID
		made = fromDouble(s.Add(c))
	})
	return made
}

func (g *github) Start(user string, line int, body string) Comment {
	return g.inline(githubtest.Comment{Author: user, Body: body, Line: line})
}

func (g *github) Reply(user string, to Comment, body string) {
	g.inline(githubtest.Comment{Author: user, Body: body, Line: to.Line, ReplyTo: to.ID})
}

func (g *github) Resolve(user string, first Comment) {
	g.server.Do(func(s *State) { s.Comment(first.ID).ResolvedBy = user })
}

func (g *github) Edit(user string, c Comment, body string) {
	g.server.Do(func(s *State) { s.Edit(s.Comment(c.ID), user, body) })
}

func (g *github) Delete(c Comment) { g.server.Do(func(s *State) { s.Delete(c.ID) }) }

func (g *github) Approve(user string) {
	g.server.Do(func(s *State) { s.AddReview(githubtest.Review{Author: user, State: "APPROVED", Commit: s.Head()}) })
}

func (g *github) Label(user, name string) {
	g.server.Do(func(s *State) { s.Labels = append(s.Labels, githubtest.Label{Name: name, By: user}) })
}

func (g *github) Draft(body string) {
	g.server.Do(func(s *State) {
		s.AddReview(githubtest.Review{Author: githubtest.Bot, State: "PENDING", Commit: s.Head(), Body: body})
	})
}

func (g *github) Merge() bool { return g.Status(g.Head()) == "success" }

func (g *github) Status(commit string) (state string) {
	g.server.Do(func(s *State) { state = s.Status(commit, "reviewctl").State })
	return state
}

func (g *github) Look() (page Page) {
	g.server.Do(func(s *State) {
		pending := map[int64]bool{}
		for _, r := range s.Reviews {
			if pending[r.ID] = r.State == "PENDING"; pending[r.ID] {
				page.Pending = append(page.Pending, r.ID)
			} else if r.Author == githubtest.Bot && !r.Minimized {
				page.Reviews = append(page.Reviews, r.ID)
			}
		}
		for _, c := range s.Comments {
			if c.Review == 0 {
				page.Comments = append(page.Comments, fromDouble(c))
			} else if !pending[c.Review] {
				page.Inline = append(page.Inline, fromDouble(c))
			}
		}
	})
	return page
}

func (g *github) Reset() {
	g.server.Do(func(s *State) { s.Comments, s.Reviews, s.Statuses, s.Commits = nil, nil, nil, []string{s.Head()} })
}

// Twin puts others before it, so that it is on the second page of a list.
func (g *github) Twin() (int, func()) {
	const number = 3
	g.server.Do(func(s *State) { s.OtherPulls = map[int]string{2: s.Base, number: s.Head()} })
	return number, func() { g.server.Do(func(s *State) { delete(s.OtherPulls, number) }) }
}

func (g *github) ForcePush() {
	old := g.Head()
	if g.dir != "" {
		g.git("reset", "-q", "--soft", "main")
		g.git("commit", "-q", "-m", "In place of "+old)
	}
	g.Push(nil)
	g.server.Do(func(s *State) {
		s.PushedAway, s.Commits = append(s.PushedAway, s.Commits[:len(s.Commits)-1]), []string{s.Head()}
	})
}
