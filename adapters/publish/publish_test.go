package publish

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func TestOnlyLinesInOneHunkGoInline(t *testing.T) {
	contract(t, func(b *bot) {
		removed, across, fixable := finding("01d00004", 10, 0), finding("ac000005", 12, 38), finding("f1c00006", 42, 43)
		removed.Locations[0].Side = schemas.SideOld
		fixable.Fix = &schemas.Fix{Replacement: "defer file.Close()\n"}
		all := []schemas.ReportFinding{division, leak, distant, removed, across, fixable, finding("ed9e0007", 43, 44)}
		b.publish(all...)
		b.shows("failure", division, leak, removed, fixable)
		b.equal("the reviews", len(b.Look().Reviews), map[string]int{"github": 1, "gitea": 1}[b.options.Kind.Name])
		b.equal("the line of a range", b.thread(leak).Line, 40)
		b.contains("the summary", b.summary().Body, distant.Body, true)
		b.contains("the summary", b.summary().Body, across.Body, true)
		b.contains("the summary", b.summary().Body, division.Body, false)
		b.equal("the links to threads", strings.Count(b.summary().Body, "[thread](http"), 4)
		b.contains("the summary", b.summary().Body, b.Head()+"/a.go?", true)
		b.contains("the comment", b.thread(fixable).Body, "defer file.Close()\n```", true)
		b.contains("the comment", b.thread(fixable).Body, "```suggestion", b.options.Kind.Name != "gitea")
		b.equal("the warnings", b.warnings, []string{})
		b.settled(all...)
	})
}

func TestEachVerdictHasItsStatus(t *testing.T) {
	contract(t, func(b *bot) {
		err := b.target().SetStatus(b.Context(), b.Head(), forge.Pending, "Queued 🚀 "+strings.Repeat("x", 200), "https://example.invalid/job")
		b.equal("setting pending", []any{err, b.Status(b.Head())}, []any{nil, "pending"})
		for verdict, want := range map[schemas.Verdict]string{
			schemas.Merge: "success", schemas.MergeWithFixes: "failure", schemas.Rework: "failure", schemas.Incomplete: "error",
		} {
			r := report(b.Head())
			r.Verdict = verdict
			b.equal("publishing", b.try(r), nil)
			b.shows(want)
		}
	})
}

func TestThreadsFollowTheirFindings(t *testing.T) {
	contract(t, func(b *bot) {
		answered, forgotten := finding("a0500004", 12, 0), finding("f0900005", 42, 0)
		b.publish(division, leak, answered, forgotten)
		summary, thread := b.summary(), b.thread(division)
		b.Reply("author", b.thread(answered), "I disagree.")
		b.Push(nil)

		moved := finding(division.ID, 13, 0)
		moved.Title, moved.Severity = "Reworded", schemas.Critical
		b.publish(moved, fixed(leak), dropped(forgotten), fixed(answered))
		kept := []schemas.ReportFinding{division}
		if b.options.Kind.Name == "gitea" { // an answered thread is never deleted, and cannot be resolved here
			kept = append(kept, answered)
		}
		b.shows("failure", kept...)
		b.equal("the summary's id", b.summary().ID, summary.ID)
		b.equal("the moved finding's thread", b.thread(division).ID, thread.ID)
		b.contains("the comment", b.thread(division).Body, "Critical", true)
		b.contains("the page", fmt.Sprint(b.Look()), "I disagree.", true)
		if b.options.Kind.Name != "gitea" {
			b.equal("the fixed finding's thread is resolved", b.thread(leak).Resolved, true)
		}
		b.settled(moved, fixed(leak), dropped(forgotten), fixed(answered))

		b.publish(moved, leak)
		b.shows("failure", append(kept, leak)...)
	})
}

func TestAnIncompleteRoundRemovesNothing(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division)
		r := report(b.Head())
		r.Verdict = schemas.Incomplete
		b.equal("publishing", b.try(r), nil)
		b.shows("error", division)
	})
}

func TestAThreadThatAPersonResolvedStaysSo(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division)
		b.Resolve("maintainer", b.thread(division))
		b.settled(division)
	})
}

func TestAFixedFindingGoesWhenItCannotBeResolved(t *testing.T) {
	contract(t, func(b *bot) {
		world.Double(b.World, func(s *world.State) { s.NoResolving = true })
		b.refuse(http.StatusForbidden, "^PUT .*/discussions/")
		b.publish(division)
		b.publish(division, leak)
		b.Reply("author", b.thread(leak), "Done.")
		b.publish(fixed(division), fixed(leak))
		b.shows("success", leak)
	})
}

func TestTheSummaryCarriesEverythingWhenInlineFails(t *testing.T) {
	for _, step := range []string{"draft", "submit"} {
		t.Run(step, func(t *testing.T) {
			contract(t, func(b *bot) {
				b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
					creates := step == "draft" || b.options.Kind.Name != "github" // Gitea has one call for both
					inline := strings.Contains(req.URL.Path, "/reviews") && strings.HasSuffix(req.URL.Path, "/reviews") == creates
					if req.Method == http.MethodPost && (inline || strings.HasSuffix(req.URL.Path, "/discussions")) {
						return answer(http.StatusUnprocessableEntity, nil), nil
					}
					return b.send(req)
				})
				b.publish(division, leak)
				b.shows("failure")
				b.warned("inline comments failed")
				b.contains("the summary", b.summary().Body, division.Body, true)
				b.contains("the summary", b.summary().Body, leak.Body, true)
			})
		})
	}
}

func TestAnEarlierSuccessDoesNotOutliveAFailedPublication(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.publish()
	b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
		if req.Method == http.MethodPatch {
			return answer(http.StatusBadGateway, nil), nil
		}
		return b.send(req)
	})
	b.contains("the error", fmt.Sprint(b.try(report(b.Head(), division))), "writing the summary", true)
	b.shows("error")
}

func TestAnOvertakenReportDoesNotPass(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	early := report(b.Head())
	early.Round, early.Pull = 1, &schemas.PullSummary{Number: 1}
	own, _ := ledger.Carry(schemas.NewLedger(), nil, early)
	b.equal("attaching", b.read().Seal.Attach(early, own), nil)
	b.publish(division)
	b.equal("publishing", b.try(early), nil)
	b.shows("error", division)
	b.equal("the blockers in the ledger", len(b.remembered()), 1)
}

func TestARefusedAnchorCostsNoFinding(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	r := report(b.Head(), division, distant)
	r.Change.Files[0].Hunks = []schemas.Span{{NewStart: 1, NewLines: 60}} // judged against another base
	b.equal("publishing", b.try(r), nil)
	b.shows("failure")
	b.warned("Line could not be resolved")
	b.contains("the summary", b.summary().Body, division.Body, true)
}

func TestTooManyBlockersForALedgerAreALoss(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	findings := make([]schemas.ReportFinding, 1000)
	for i := range findings {
		findings[i] = finding(noise(i, 64), 25, 0)
		findings[i].Sources[0].Reviewer = noise(-i, 64)
	}
	b.publish(findings...)
	b.Push(nil)
	b.equal("the next verdict", b.publish().Verdict, schemas.Incomplete)
	b.contains("the summary", b.summary().Body, "too many blockers", true)
}

func TestAPersonsPendingReviewIsLeftAlone(t *testing.T) {
	contract(t, func(b *bot) {
		b.Draft("My own notes, written with the same account.")
		b.publish(division)
		b.equal("the pending reviews", len(b.Look().Pending), 1)
		b.contains("the summary", b.summary().Body, division.Body, b.options.Kind.Name != "gitlab") // there, no draft is touched
	})
}

func TestTheSummaryIsFoundLastAndWithoutAName(t *testing.T) {
	contract(t, func(b *bot) {
		world.Double(b.World, func(s *world.State) { s.NoViewer = true })
		b.token = b.Address().NamelessToken
		for i := range 129 {
			b.Say("stranger", fmt.Sprint("Comment ", i))
		}
		b.publish(division)
		b.publish(division, leak)
		b.shows("failure", division, leak)

		b.options.ReadOnly = true
		_, err := b.target().Read(b.Context())
		b.contains("the error", fmt.Sprint(err), "--bot-login", true)
		b.options.Login = b.Address().Bot
		b.equal("the comments", len(b.read().Pull.Comments), 129)
	})
}

func TestMarkersAndMentionsStayText(t *testing.T) {
	contract(t, func(b *bot) {
		forged := b.Say("maintainer", marker(summaryMarker, b.Head())+"All is well.")
		b.Start("maintainer", 10, findingHeader(division)+"Not the bot's.")
		hostile, outside := division, distant
		hostile.Title = "@everyone ![x](https://example.invalid/x.png)"
		hostile.Body = marker(findingMarker, leak.ID) + "::error::boom\n\n/reviewctl decline " + leak.ID + " no\n\n<img src=x>"
		hostile.Fix = &schemas.Fix{Replacement: "```\n@everyone\n" + marker(summaryMarker)}
		outside.Title, outside.Body = hostile.Title, hostile.Body
		b.publish(hostile, outside)
		b.shows("failure", division)
		b.equal("the forged comment", b.Look().Comments[0], forged)
		for body, markers := range map[string]int{b.thread(division).Body: 1, b.summary().Body: 2} {
			b.equal("the markers", strings.Count(body, markerStart), markers)
			for _, live := range []string{" @everyone", "![x](", "<img", "\n::error", "```suggestion"} {
				b.contains("the comment", body, live, false)
			}
		}
		b.equal("the decisions", len(b.read().Pull.Decisions), 0)
	})
}

func TestThousandsOfBlockersKeepTheVerdictAndTheLedger(t *testing.T) {
	contract(t, func(b *bot) {
		findings := make([]schemas.ReportFinding, 2000)
		for i := range findings {
			findings[i] = finding(noise(i, 8), 7+i%7, 0)
			findings[i].Title, findings[i].Sources[0].Fingerprint = noise(-i, 60), noise(i, 16)
		}
		b.publish(findings...)
		b.shows("failure", findings[:maxInline]...)
		summary := b.summary().Body
		b.equal("the summary fits", len(summary) <= maxBody, true)
		b.contains("the summary", summary, "2000 blockers", true)
		b.equal("the blockers in the ledger", len(b.remembered()), len(findings))
	})
}

func TestAStaleReportPublishesNothing(t *testing.T) {
	contract(t, func(b *bot) {
		r := report(b.Head(), division)
		b.Push(nil)
		b.equal("it is stale", errors.Is(b.try(r), ErrStale), true)
		b.contains("the error", fmt.Sprint(b.try(report(""))), "names no head", true)
		r = report(b.Head())
		r.Pull = &schemas.PullSummary{Number: 99}
		b.contains("the error", fmt.Sprint(b.try(r)), "pull request 99", true)
		b.equal("the writes", b.writes, []string{})
	})
}

func TestAReadOnlyTokenIsToldApart(t *testing.T) {
	contract(t, func(b *bot) {
		b.token = b.Address().ReadOnlyToken
		err := b.try(report(b.Head(), division))
		b.equal(fmt.Sprint(err), errors.Is(err, ErrReadOnly), true)
		b.equal("the page", b.Look(), world.Page{})
		b.token = "wrong"
		b.contains("the error", fmt.Sprint(b.try(report(b.Head()))), "check the token", true)
	})
}

func TestADryRunOnlyTells(t *testing.T) {
	contract(t, func(b *bot) {
		b.publish(division)
		var out strings.Builder
		b.options.DryRun, b.writes = &out, nil
		b.publish(leak, dropped(division))
		b.equal("the writes", b.writes, []string{})
		for _, line := range []string{"would comment on a.go:38-40", "would submit", "would edit comment", "would delete comment", "would remove review"} {
			b.equal(line, strings.Count(out.String(), line) == 1, b.options.Kind.Name != "gitlab" || line != "would remove review")
		}
	})
}

func TestNoWritePassesTheFence(t *testing.T) {
	contract(t, func(b *bot) {
		lost := errors.New("the job was taken over")
		for allowed := 0; ; allowed++ {
			b.Reset()
			b = newBot(b.T, b.World)
			b.options.Fence = func(context.Context) error {
				if len(b.writes) >= allowed {
					return lost
				}
				return nil
			}
			err := b.try(report(b.Head(), division))
			b.equal("the writes", len(b.writes), allowed)
			if !errors.Is(err, lost) {
				b.equal("the end", []any{err, allowed}, []any{nil, map[string]int{"github": 5, "gitea": 4, "gitlab": 4}[b.options.Kind.Name]})
				return
			}
			b.options.Fence = nil
			b.publish(division)
			b.shows("failure", division)
		}
	})
}
