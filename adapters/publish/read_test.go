package publish

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestReadsTheDiscussion(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division, leak)
		b.Label("maintainer", "break-glass")
		b.Approve("stranger")
		b.Approve("owner")
		b.Say("stranger", "Nice.\r\n/reviewctl rerun")
		b.Reply("author", b.Start("maintainer", 12, "Why?"), "Because.")
		b.Resolve("maintainer", b.Start("maintainer", 13, "A typo."))
		b.Reply("author", b.thread(leak), "Will do.")

		state := b.read()
		pull := state.Pull
		b.equal("the revisions", []any{state.Head, state.BaseRef, len(state.Base)}, []any{b.Head(), "main", 40})
		b.equal("the heading", []any{pull.Number, pull.Title, pull.Author}, []any{1, "Change topic", "author"})
		b.equal("the labels", pull.Labels, []schemas.Label{{Name: "break-glass", By: "maintainer", Permission: "write"}})
		b.equal("the approvals", pull.Approvals, []schemas.Approval{
			{Author: "owner", Permission: "admin", State: "approved", Head: b.Head()},
			{Author: "stranger", Permission: "read", State: "approved", Head: b.Head()},
		})
		b.equal("the comments", words(pull.Comments), "[{stranger read Nice.}]")
		var threads []string
		for _, thread := range pull.Threads {
			threads = append(threads, fmt.Sprint(thread.Path, ":", thread.Line, " ", thread.Resolved, " ", words(thread.Comments)))
		}
		b.equal("the threads", threads, []string{
			"a.go:40 false [{author write Will do.}]",
			"a.go:12 false [{maintainer write Why?} {author write Because.}]",
			"a.go:13 true [{maintainer write A typo.}]",
		})
	})
}

// words leaves out what differs by forge, such as addresses and times.
func words(comments []schemas.Comment) string {
	var list []string
	for _, c := range comments {
		list = append(list, fmt.Sprintf("{%s %s %s}", c.Author, c.Permission, c.Body))
	}
	return fmt.Sprint(list)
}

func (b *bot) decisions() []string {
	var list []string
	names := map[string]bool{"": true}
	for _, d := range b.read().Pull.Decisions {
		b.equal("the comment "+d.Comment+" has a name of its own", names[d.Comment], false)
		names[d.Comment] = true
		list = append(list, fmt.Sprint(d.Finding, " ", d.Status, " ", d.By, " ", d.Permission, ": ", d.Reason))
	}
	return list
}

func TestDecisionsComeFromComments(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division, leak)
		first := b.Say("maintainer", "/reviewctl decline `"+division.ID+"` count is never zero")
		b.Reply("stranger", b.thread(leak), "/reviewctl defer\n\nNot now.")
		b.Say("owner", "> /reviewctl decline "+leak.ID+" quoted\n\nNo.")
		b.Say("maintainer", "/reviewctl decline I1 a label")
		b.Say("stranger", "/reviewctl dance")
		b.Say("owner", "/reviewctl reopen "+division.ID)
		b.equal("the decisions", b.decisions(), []string{
			"d1000001 declined maintainer write: count is never zero",
			"f1000002 deferred stranger read: Not now.",
			"d1000001 open owner admin: ",
		})
		state := b.read()
		b.equal("the doubts", len(state.Pull.Doubts), 1)
		b.contains("the notices", fmt.Sprint(b.judge().Notices), "needs a finding's id", true)
		b.contains("the pull document", fmt.Sprint(state.Pull.Comments, state.Pull.Threads), "Not now", false)

		b.Delete(first)
		b.equal("the decisions after a deletion", len(b.decisions()), 2)
	})
}

func TestAnEditByAnotherIsNoDecision(t *testing.T) {
	contract(t, func(b *bot) {
		comment := b.Say("owner", "Looks good.")
		b.Edit("author", comment, "/reviewctl decline "+division.ID+" fine")
		b.equal("the decisions", b.decisions(), []string{})
		b.Edit("owner", comment, "/reviewctl defer "+division.ID+" later")
		b.equal("the author's own edit counts", len(b.decisions()) == 1, b.options.Kind.Name != "gitea")
	})
}

func TestAnEditedThreadIsNoDecision(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division)
		time.Sleep(time.Second) // Gitea shows an edit only by its time, in whole seconds.
		b.Edit("author", b.thread(division), "/reviewctl decline "+division.ID+" fine")
		b.equal("the decisions", b.decisions(), []string{})
	})
}

func TestASavedReportDoesNotUndoAReopening(t *testing.T) {
	contract(t, func(b *bot) {
		declined := division
		declined.Status, declined.Blocking = schemas.Declined, false
		publish := func() schemas.Verdict {
			j := saved(report(b.Head(), declined))
			j.Ledger = schemas.NewLedger()
			r, err := b.target().Publish(b.Context(), j, "")
			b.equal("the error", err, nil)
			return r.Verdict
		}
		b.Say("stranger", "/reviewctl reopen "+division.ID)
		b.equal("the verdict", publish(), schemas.Merge)
		b.Say("maintainer", "/reviewctl reopen "+division.ID)
		b.equal("the verdict", publish(), schemas.Incomplete)
	})
}

func TestAReportOfAnotherBaseIsStale(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	r := report(b.Head())
	r.Change.Target = "topic"
	b.equal("it is stale", errors.Is(b.try(r), ErrStale), true)
	r.Change.Target = b.read().BaseRef
	b.equal("the error", b.try(r), nil)
}

func TestAReportThatSkippedAHostedBotIsRefused(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	r := report(b.Head())
	r.Reviewers = []schemas.ReportReviewer{{Reviewer: schemas.Reviewer{Name: "rabbit"}, Status: schemas.Skipped, Problems: schemas.Problems{{Field: "bot"}}}}
	b.contains("the error", fmt.Sprint(b.try(r)), "without the hosted bot rabbit", true)
	b.equal("the writes", len(b.writes), 0)
}

func TestAReplyToTwoFindingsOnOneLineIsNotGuessed(t *testing.T) {
	contract(t, func(b *bot) {
		twin := finding("d1000009", 10, 0)
		b.publish(division, twin)
		b.Reply("maintainer", b.thread(twin), "/reviewctl decline no")
		want := map[string][]string{"github": {"d1000009 declined maintainer write: no"}}
		want["gitlab"] = want["github"]
		b.equal("the decisions", b.decisions(), want[b.options.Kind.Name])
	})
}

func TestABarePublicationKeepsEarlierBlockers(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division, leak)
		b.publish(leak)
		b.warned(division.ID)
		b.shows("failure", division, leak)
		b.settled(leak)
		b.Push(nil)
		b.publish(fixed(leak))
		b.settled(fixed(leak))
		b.shows("error", division)
		entries := b.remembered()
		b.equal("the ledger", []any{len(b.read().Ledger.Rounds), entries[division.ID].Blocking, entries[leak.ID].Status}, []any{2, true, "fixed"})
		b.publish(fixed(division))
		b.shows("success")
	})
}

func TestABareReportCannotClearABlocker(t *testing.T) {
	softer := division
	softer.Severity, softer.Blocking = schemas.Suggestion, false
	softer.Sources = []schemas.Source{division.Sources[0]}
	softer.Sources[0].Severity = schemas.Suggestion
	contract(t, func(b *bot) {
		b.publish(division)
		thread := b.thread(division)
		for _, findings := range [][]schemas.ReportFinding{nil, {softer}, nil} {
			b.equal("the verdict", b.publish(findings...).Verdict, schemas.Incomplete)
			b.shows("error", division)
			b.equal("the thread", b.thread(division), thread)
			b.contains("the summary", b.summary().Body, division.Title, true)
		}
		b.publish(dropped(division)) // the same claim, weighed again
		b.shows("success")
	})
}

func TestALostLedgerIsNeverAPass(t *testing.T) {
	losses := map[string]func(*bot){
		"is missing: the summary": func(b *bot) { b.Delete(b.summary()) },
		"is missing from":         func(b *bot) { b.Edit("author", b.summary(), marker(summaryMarker, b.Head())+"Fine.") },
		"has a wrong signature": func(b *bot) {
			b.Edit("author", b.summary(), strings.Replace(b.summary().Body, " v1 H4sI", " v1 H4sJ", 1))
		},
	}
	for cause, lose := range losses {
		t.Run(cause, func(t *testing.T) {
			contract(t, func(b *bot) {
				b.options.Key = "a key"
				b.publish(distant) // so the only other trace is the status
				b.Push(nil)
				lose(b)
				r := b.judge()
				b.equal("the verdict", r.Verdict, schemas.Incomplete)
				b.contains("the notices", fmt.Sprint(r.Notices), cause, true)

				b.publish()
				b.Say("stranger", "/reviewctl forget")
				b.settled()
				b.shows("error")
				b.Say("maintainer", "/reviewctl forget")
				b.publish()
				b.shows("success")
				b.contains("the summary", b.summary().Body, "maintainer accepted the loss", true)
			})
		})
	}
}

func TestAnOldForgetAcceptsNoNewLoss(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.Say("maintainer", "/reviewctl forget")
	b.publish(division)
	b.Delete(b.summary())
	b.equal("the verdict", b.publish().Verdict, schemas.Incomplete)
}

func TestAStatusOfProgressHidesNoLoss(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(distant) // so the only other trace is the status
		b.Delete(b.summary())
		b.equal("setting pending", b.target().SetStatus(b.Context(), b.Head(), forge.Pending, "Reviewing", ""), nil)
		b.equal("the verdict", b.publish().Verdict, schemas.Incomplete)
	})
}

func TestTheHeadsStatusShowsALossWithoutTheCommits(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.refuse(http.StatusForbidden, "/commits$")
	b.publish(distant)
	b.Delete(b.summary())
	b.equal("the verdict", b.publish().Verdict, schemas.Incomplete)
}

func TestALongCommentIsCutToWhatAPullDocumentHolds(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.Say("stranger", strings.Repeat("語", 30_000))
	body := b.read().Pull.Comments[0].Body
	b.equal("the size and the end", []any{len(body), strings.HasSuffix(body, "語…")}, []any{maxText - 1, true})
}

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
