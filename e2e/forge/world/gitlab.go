package world

import (
	"fmt"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/gitlabtest"
)

// MergeRequest is the state of GitLab's double.
type MergeRequest = gitlabtest.State

// The kinds of pipeline that MergeRequest.Run starts.
const (
	BranchPipeline = gitlabtest.Branch
	Detached       = gitlabtest.Detached
	MergedResults  = gitlabtest.MergedResults
	Train          = gitlabtest.Train
)

// gitlab starts a merged results pipeline for each head, since a status is hardest to place in one.
type gitlab struct {
	clone
	server *gitlabtest.Server
	pushes int
	// drafts are out of the adapter's reach: the double has no calls for them.
	drafts []int64
}

// GitLab opens the merge request on a new double.
func GitLab(t *testing.T) World {
	g := &gitlab{clone: clone{t: t}, server: gitlabtest.Start(t)}
	g.server.Do(func(s *MergeRequest) {
		s.Members["maintainer"], s.Members["author"], s.Members["stranger"] = 30, 30, 20
		s.Base = strings.Repeat("b", 40)
		push(s, strings.Repeat("c", 40), proposedHunk(10)+proposedHunk(40))
	})
	return g
}

// OnGitLab changes what only the double of GitLab can show. It reports false on another forge.
func OnGitLab(w World, change func(*MergeRequest)) bool {
	g, ok := w.(*gitlab)
	if ok {
		g.server.Do(change)
	}
	return ok
}

func proposedHunk(line int) string {
	before, after := strings.SplitAfter(Source(nil)["a.go"], "\n"), strings.SplitAfter(proposal()["a.go"], "\n")
	context := func(from int) string { return " " + strings.Join(before[from:from+3], " ") }
	return fmt.Sprintf("@@ -%d,7 +%[1]d,7 @@\n%s-%s+%s%s", line-3, context(line-4), before[line-1], after[line-1], context(line))
}

func push(s *MergeRequest, head, hunks string) {
	if hunks != "" {
		s.Files = []gitlabtest.File{{OldPath: "a.go", NewPath: "a.go", Hunks: hunks}}
	}
	s.Push(head)
	s.Run(MergedResults)
}

func (g *gitlab) Address() Address {
	return Address{
		Kind: "gitlab", URL: g.server.URL, Repo: gitlabtest.Repo, Number: 1, Bot: gitlabtest.Bot, Status: "reviewctl",
		Token: "token-of-" + gitlabtest.Bot, NamelessToken: gitlabtest.NamelessToken, ReadOnlyToken: gitlabtest.ReadOnlyToken,
	}
}

func (g *gitlab) Clone() string {
	if g.dir == "" {
		base, head := g.create()
		g.server.Do(func(s *MergeRequest) {
			s.Base, s.Versions, s.Pipelines = base, nil, nil
			push(s, head, "")
		})
	}
	return g.dir
}

func (g *gitlab) Head() (head string) {
	g.server.Do(func(s *MergeRequest) { head = s.Head() })
	return head
}

func (g *gitlab) Push(files map[string]string) {
	g.pushes++
	head, hunks := fmt.Sprintf("%040x", g.pushes), ""
	if g.dir != "" {
		head = g.commit(files)
		_, hunks, _ = strings.Cut(g.git("diff", "main", "topic", "--", "a.go")+"\n", "+++ b/a.go\n")
	}
	g.server.Do(func(s *MergeRequest) { push(s, head, hunks) })
}

// Twin starts a pipeline on the branch, since only there do two merge requests share a status.
func (g *gitlab) Twin() (int, func()) {
	g.server.Do(func(s *MergeRequest) {
		s.Twin = true
		s.Run(BranchPipeline)
	})
	return 2, func() { g.server.Do(func(s *MergeRequest) { s.Twin = false }) }
}

func (g *gitlab) ForcePush() {
	g.server.Do(func(s *MergeRequest) {
		for i := range s.Versions {
			s.Versions[i].Gone = true
		}
	})
	g.Push(nil)
}

func fromNote(n *gitlabtest.Note) Comment {
	c := Comment{ID: n.ID, Author: n.Author, Body: n.Body, Resolved: n.ResolvedBy != ""}
	if n.Position != nil {
		c.Line = max(n.Position.NewLine, n.Position.OldLine)
	}
	return c
}

func (g *gitlab) Say(user, body string) (made Comment) {
	g.server.Do(func(s *MergeRequest) { made = fromNote(s.Add(gitlabtest.Note{Author: user, Body: body})) })
	return made
}

func (g *gitlab) Start(user string, line int, body string) (made Comment) {
	g.server.Do(func(s *MergeRequest) {
		at := &gitlabtest.Position{Type: "text", HeadSHA: s.Head(), OldPath: "a.go", NewPath: "a.go", NewLine: line}
		made = fromNote(s.Add(gitlabtest.Note{Author: user, Body: body, Position: at, Thread: true}))
	})
	return made
}

func (g *gitlab) Reply(user string, to Comment, body string) {
	g.server.Do(func(s *MergeRequest) {
		s.Add(gitlabtest.Note{Author: user, Body: body, Discussion: s.Note(to.ID).Discussion})
	})
}

func (g *gitlab) Resolve(user string, first Comment) {
	g.server.Do(func(s *MergeRequest) { s.Resolve(s.Note(first.ID).Discussion, user) })
}

func (g *gitlab) Edit(user string, c Comment, body string) {
	g.server.Do(func(s *MergeRequest) { s.Edit(s.Note(c.ID), user, body) })
}

func (g *gitlab) Delete(c Comment)    { g.server.Do(func(s *MergeRequest) { s.Delete(c.ID) }) }
func (g *gitlab) Approve(user string) { g.server.Do(func(s *MergeRequest) { s.Approve(user) }) }
func (g *gitlab) Draft(string)        { g.drafts = append(g.drafts, 1) }
func (g *gitlab) Merge() bool         { return g.Status(g.Head()) == "success" }

func (g *gitlab) Label(user, name string) {
	g.server.Do(func(s *MergeRequest) { s.Labels = append(s.Labels, gitlabtest.Label{Name: name, By: user}) })
}

// Status gives the other forges' names for GitLab's "failed".
func (g *gitlab) Status(commit string) string {
	var job gitlabtest.Job
	g.server.Do(func(s *MergeRequest) { job = s.Status(commit, "reviewctl") })
	switch {
	case job.State != "failed":
		return job.State
	case strings.HasPrefix(job.Description, "error: "):
		return "error"
	}
	return "failure"
}

func (g *gitlab) Look() Page {
	page := Page{Pending: g.drafts}
	g.server.Do(func(s *MergeRequest) {
		for _, n := range s.Notes {
			if n.Position != nil {
				page.Inline = append(page.Inline, fromNote(n))
			} else if !n.System {
				page.Comments = append(page.Comments, fromNote(n))
			}
		}
	})
	return page
}

func (g *gitlab) Reset() {
	g.server.Do(func(s *MergeRequest) {
		head := s.Head()
		s.Notes, s.Jobs, s.Versions, s.Pipelines = nil, nil, nil, nil
		push(s, head, "")
	})
}
