package publish

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

type mergeRequest = world.MergeRequest

func onGitLab(t *testing.T) *bot { return newBot(t, world.GitLab(t)) }

func (b *bot) change(f func(*mergeRequest)) { world.OnGitLab(b.World, f) }

func TestGitLabRunsNoQuotedQuickAction(t *testing.T) {
	b := onGitLab(t)
	const actions = "/merge\n\n````\n```\n/approve\n\r/CLOSE\n````"
	inline, outside := division, distant
	inline.Body, inline.Fix, outside.Body = actions, &schemas.Fix{Replacement: "/label ~urgent\n"}, actions
	b.publish(inline, outside)
	b.settled(inline, outside)
	b.contains("the comment", b.thread(inline).Body, "/label ~urgent", true)
	b.contains("the comment", b.thread(inline).Body, "```suggestion", false)
	inline.Severity = schemas.Critical
	b.publish(inline, outside)
	b.change(func(s *mergeRequest) { b.equal("the quick actions", s.Ran, []string{}) })
}

func TestGitLabPlacesEachKindOfLine(t *testing.T) {
	b := onGitLab(t)
	b.change(func(s *mergeRequest) {
		s.Files[0].OldPath, s.Files[0].Hunks = "old.go", "@@ -5,3 +8,4 @@ func f() +1\n a\n-b\n+c\n+d\n e\n\\ No newline at end of file\n"
	})
	added, unchanged, removed := finding("add00001", 9, 10), finding("c0000002", 11, 0), finding("01d00003", 6, 0)
	added.Fix, removed.Locations[0].Side = &schemas.Fix{Replacement: "// c\nd\n"}, schemas.SideOld
	r := report(b.Head(), added, unchanged, removed)
	r.Change.Files[0].Hunks = []schemas.Span{{OldStart: 5, OldLines: 3, NewStart: 8, NewLines: 4}}
	b.equal("publishing", []any{b.try(r), b.warnings}, []any{nil, []string{}})
	b.contains("the comment", b.thread(added).Body, "```suggestion:-1+0\n// c\nd\n```", true)
	var places []string
	b.change(func(s *mergeRequest) {
		for _, n := range s.Notes {
			if at := n.Position; at != nil {
				places = append(places, fmt.Sprint(at.OldPath, " ", at.OldLine, at.NewLine, at.Range != nil))
			}
		}
	})
	b.equal("the places", places, []string{"old.go 0 10 true", "old.go 7 11 false", "old.go 6 0 false"})
}

func TestGitLabKeepsTheThreadsThatItCanPlace(t *testing.T) {
	b := onGitLab(t)
	r := report(b.Head(), distant, division)
	r.Change.Files[0].Hunks = []schemas.Span{{NewStart: 1, NewLines: 60}} // judged against another base
	b.equal("publishing", b.try(r), nil)
	b.shows("failure", division)
	b.warned("does not show a.go:25")
	b.contains("the summary", b.summary().Body, distant.Body, true)
	b.contains("the summary", b.summary().Body, division.Body, false)
}

func TestGitLabsStatusJoinsThePipelineThatCounts(t *testing.T) {
	for _, ref := range []string{world.BranchPipeline, world.Detached, world.MergedResults, world.Train} {
		t.Run(ref, func(t *testing.T) {
			b := onGitLab(t)
			b.publish(division)
			b.change(func(s *mergeRequest) { s.Run(ref) })
			for _, description := range []string{"Queued", "Running"} {
				err := b.target().SetStatus(b.Context(), b.Head(), forge.Pending, description, "")
				b.equal(description, []any{err, b.Status(b.Head())}, []any{nil, "pending"})
			}
			b.change(func(s *mergeRequest) { s.Run(ref) })
			b.publish(division)
			b.shows("failure", division)
			b.change(func(s *mergeRequest) { s.Run(ref) })
			b.publish(division)
			b.shows("failure", division)
			b.settled(division)
			b.change(func(s *mergeRequest) { b.equal("the pipelines", len(s.Pipelines), 4) })
		})
	}
}

func TestOnGitLabOnlyAVerdictMakesAPipeline(t *testing.T) {
	b := onGitLab(t)
	b.change(func(s *mergeRequest) { s.Pipelines = nil })
	b.equal("setting pending", []any{b.target().SetStatus(b.Context(), b.Head(), forge.Pending, "Queued", ""), b.writes}, []any{nil, []string{}})
	b.publish()
	b.shows("success")
	b.settled()
}

func TestOnGitLabAPassNeverStandsInForTheTests(t *testing.T) {
	for name, arrange := range map[string]func(*mergeRequest){
		"not begun":     func(s *mergeRequest) { s.Push(strings.Repeat("d", 40)) },
		"skipped":       func(s *mergeRequest) { s.Pipelines[0].Status = "skipped" },
		"broken config": func(s *mergeRequest) { s.Pipelines[0].Status = "failed" },
	} {
		t.Run(name, func(t *testing.T) {
			b := onGitLab(t)
			b.change(arrange)
			b.publish()
			b.shows("")
			b.publish(distant)
			b.shows("failure")
			b.publish(dropped(distant))
			b.shows("failure")

			b.change(func(s *mergeRequest) { s.Run(world.Detached) })
			tests := newBot(t, b.World)
			tests.options.StatusName = "tests"
			err := tests.target().SetStatus(b.Context(), b.Head(), forge.Failure, "", "")
			b.change(func(s *mergeRequest) { s.PipelineOf(s.Head()).Status = "failed" })
			b.publish(dropped(distant))
			b.equal("the status beside a job that ran", []any{err, b.Status(b.Head())}, []any{nil, "success"})
		})
	}
}

func TestAForksStatusStaysOffOurBranchOfTheSameName(t *testing.T) {
	b := onGitLab(t)
	b.change(func(s *mergeRequest) { s.Forked, s.Pipelines[0].Project = true, 43 })
	b.publish(division)
	b.settled(division)
	b.change(func(s *mergeRequest) { b.equal("the status's ref", s.Jobs[0].Pipeline.Ref, world.Detached) })
}

func TestGitLabIsWaitedFor(t *testing.T) {
	b := onGitLab(t)
	b.change(func(s *mergeRequest) { s.Preparing, s.Moved = 2, true })
	locked := true
	b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
		if locked && req.Method == http.MethodPost && strings.Contains(req.URL.Path, "/statuses/") {
			locked = false
			return answer(http.StatusConflict, nil), nil
		}
		return b.send(req)
	})
	b.publish(division)
	b.shows("failure", division)
	b.equal("the waits", len(b.waits), 3)

	b.change(func(s *mergeRequest) { s.Preparing = 100 })
	b.contains("the error", fmt.Sprint(b.try(report(b.Head()))), "has not prepared", true)
}

func TestANewTokensAccountDoesNotForgetSilently(t *testing.T) {
	b := onGitLab(t)
	b.publish(division)
	b.Push(nil)
	const successor = "project_42_bot_77aa"
	b.change(func(s *mergeRequest) { s.Members[successor], s.Jobs = 30, nil }) // as after a rebase
	b.token = "token-of-" + successor
	b.equal("the verdict", b.publish().Verdict, schemas.Incomplete)
	b.warned("was published by " + b.Address().Bot)
	b.Say("maintainer", "/reviewctl forget")
	b.equal("the verdict once the loss is accepted", b.publish().Verdict, schemas.Merge)
}

func TestGitLabsNotesAreSortedOut(t *testing.T) {
	b := onGitLab(t)
	b.publish(division)
	b.Reply("owner", b.summary(), "Thanks.")
	b.Reply("author", b.Say("maintainer", "Add a test."), "Will do.")
	b.Start("maintainer", 12, "Why?")
	secret := b.Say("owner", "For our eyes only.")
	b.change(func(s *mergeRequest) { s.Note(secret.ID).Internal = true })
	b.Reply("maintainer", b.thread(division), "/reviewctl decline count is never zero")
	b.Resolve("author", b.thread(division))
	b.Push(nil)

	state := b.read()
	b.equal("the rounds", len(state.Ledger.Rounds), 1)
	b.equal("the comments", len(state.Pull.Comments), 1)
	b.contains("the pull document", fmt.Sprint(state.Pull), "our eyes", false)
	var threads []string
	for _, thread := range state.Pull.Threads {
		threads = append(threads, fmt.Sprint(thread.Path, ":", thread.Line, " ", thread.Outdated, " ", len(thread.Comments)))
	}
	b.equal("the threads", threads, []string{":0 false 2", "a.go:0 true 1"})
	b.equal("the decisions in a resolved thread", b.decisions(), []string{"d1000001 declined maintainer write: count is never zero"})
	b.refuse(http.StatusForbidden, "/graphql$")
	b.equal("the decisions without an editor's name", b.decisions(), []string{})
}

func TestGitLabsApprovalsAndRoles(t *testing.T) {
	b := onGitLab(t)
	old := b.Head()
	b.Approve("maintainer")
	b.Push(nil)
	b.Approve("passer-by")
	b.Approve("security")
	b.change(func(s *mergeRequest) {
		s.Objectors, s.Members["lead"], s.Members["security"] = []string{"lead"}, 40, 25
	})
	var got []string
	for _, a := range b.read().Pull.Approvals {
		got = append(got, fmt.Sprint(a.Author, " ", a.Permission, " ", a.State, " ", slices.Index([]string{"", old, b.Head()}, a.Head)))
	}
	b.equal("the approvals", got, []string{"lead admin changes-requested 0", "maintainer write approved 1", "passer-by none approved 2", "security read approved 2"})
}

func TestGitLabNamesGroups(t *testing.T) {
	b := onGitLab(t)
	b.change(func(s *mergeRequest) { s.Team = []string{"maintainer"} })
	b.Approve("maintainer")
	b.Approve("owner")
	b.equal("the teams", b.read().Pull.Teams, map[string][]string{"maintainer": {"@owner/team"}, "owner": {}})
}

func TestAThreadThatGitLabMovedKeepsItsCommit(t *testing.T) {
	b := onGitLab(t)
	b.publish(division, leak)
	old := b.Head()
	b.Push(nil)
	moved := b.thread(division)
	b.change(func(s *mergeRequest) { s.Note(moved.ID).Position.HeadSHA = s.Head() })
	_, threads, err := b.target().Forge().Reviews(b.Context())
	var got []string
	for _, t := range threads {
		got = append(got, fmt.Sprint(t.Line, t.Outdated, t.Comments[0].Commit == old, t.Cited.Line, t.Cited.EndLine))
	}
	b.equal("the threads", []any{err, got}, []any{nil, []string{"10 false true 0 0", "0 true true 38 40"}})
}

func TestAMergeRequestsOwnPipelineWaitsForNoTwin(t *testing.T) {
	b := onGitLab(t)
	b.change(func(s *mergeRequest) { s.Twin = true })
	b.publish()
	b.shows("success")
}

func TestTwoPendingTwinsOnGitLabBothGetTheirSay(t *testing.T) {
	b := onGitLab(t)
	setTwin, _ := b.twin()
	setTwin(forge.Pending)
	b.publish()
	b.shows("pending")
	setTwin(forge.Failure)
	passed, err := b.target().Passed(b.Context(), b.Head())
	b.equal("the first one's pass is still on record", []any{passed, err}, []any{true, nil})
}
