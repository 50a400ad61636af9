package publish

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func (b *bot) history() world.History {
	history, ok := b.World.(world.History)
	if !ok {
		b.Skip("this forge's double has one pull request with one history")
	}
	return history
}

// twin opens another pull request with the same head, and returns functions that set its status and close it.
func (b *bot) twin() (set func(forge.State), closeIt func()) {
	other := newBot(b.T, b.World)
	other.options.Number, closeIt = b.history().Twin()
	return func(state forge.State) {
		b.equal("setting the twin's status", other.target().SetStatus(b.Context(), b.Head(), state, "The twin's", ""), nil)
	}, closeIt
}

func TestACommitHasTheWorstStatusOfItsOpenPullRequests(t *testing.T) {
	contract(t, func(b *bot) {
		setTwin, closeTwin := b.twin()
		b.publish()
		b.shows("pending")
		b.warned("has the same commit and has no verdict yet")
		for _, state := range []forge.State{forge.Success, forge.Pending, forge.Errored, forge.Failure} {
			setTwin(state)
			b.equal("a review starts", b.target().SetStatus(b.Context(), b.Head(), forge.Pending, "Reviewing", ""), nil)
			b.equal("the verdict", b.publish().Verdict, schemas.Merge)
			b.shows(string(state))
			b.settled()
		}
		closeTwin()
		b.publish()
		b.shows("success")
	})
}

func TestATwinsFailureDuringThePublicationIsNotLost(t *testing.T) {
	contract(t, func(b *bot) {
		setTwin, _ := b.twin()
		setTwin(forge.Success)
		fail := sync.OnceFunc(func() { setTwin(forge.Failure) })
		b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
			if isWrite(req) && strings.Contains(req.URL.Path, "/statuses/") {
				fail()
			}
			return b.send(req)
		})
		b.publish()
		b.shows("failure")
	})
}

func TestWithoutAListOfPullRequestsATwinsFailureStands(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	setTwin, _ := b.twin()
	setTwin(forge.Failure)
	b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
		if req.URL.Path == "/graphql" {
			return answer(http.StatusForbidden, nil), nil
		}
		return b.send(req)
	})
	b.publish()
	b.shows("failure")
}

func TestPushesHideNoDeletedSummary(t *testing.T) {
	contract(t, func(b *bot) {
		b.history().ForcePush()
		b.equal("the verdict after a force-push with no loss", b.publish().Verdict, schemas.Merge)
		b.Push(nil)
		b.publish(distant)
		b.Delete(b.summary())
		if b.history().ForcePush(); b.Address().Kind != "gitea" { // which keeps only the last force-push
			b.history().ForcePush()
		}
		b.equal("the verdict", b.publish().Verdict, schemas.Incomplete)
		b.warned("/reviewctl forget")
	})
}

func TestManyCommitsHideNoDeletedSummary(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.publish(distant)
	b.Delete(b.summary())
	for range 2 * recentCommits {
		b.Push(nil)
	}
	b.equal("the verdict", b.publish().Verdict, schemas.Incomplete)
}

func TestAThreadNamesWhoResolvedIt(t *testing.T) {
	contract(t, func(b *bot) {
		b.Resolve("author", b.Start("maintainer", 10, "This must change."))
		b.equal("who resolved it", b.read().Pull.Threads[0].ResolvedBy, "author")
	})
}
