package publish

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

// refuse answers with a status to each request whose method and path match.
func (b *bot) refuse(status int, pattern string) {
	match := regexp.MustCompile(pattern)
	b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
		if match.MatchString(req.Method + " " + req.URL.Path) {
			return answer(status, nil), nil
		}
		return b.send(req)
	})
}

const optional = `/graphql$|/user$|GET .*/(events|commits|statuses)$`

func TestOptionalCallsMayBeRefused(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented} {
		for _, statuses := range []bool{true, false} {
			t.Run(fmt.Sprintf("%d/statuses=%t", status, statuses), func(t *testing.T) {
				b := newBot(t, world.GitHub(t))
				if b.refuse(status, optional); !statuses {
					b.refuse(status, optional+"|/statuses/")
				}
				b.Label("maintainer", "break-glass")
				b.Say("stranger", marker(summaryMarker, b.Head())+"All is well.")
				for _, findings := range [][]schemas.ReportFinding{{division, leak}, {division, leak}, {division, fixed(leak)}} {
					err := b.try(report(b.Head(), findings...))
					b.equal(fmt.Sprint("the exit code has to carry the verdict: ", err), []bool{err != nil, errors.Is(err, ErrReadOnly)}, []bool{!statuses, !statuses})
				}
				b.shows(map[bool]string{true: "failure"}[statuses], division)
				b.equal("the labels", b.read().Pull.Labels, []schemas.Label{{Name: "break-glass", Permission: schemas.PermissionNone}})
			})
		}
	}
}

func TestAPendingReviewsCommentsMayBeMissing(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.refuse(http.StatusNotFound, `/reviews/\d+/comments$`)
	b.publish(division)
	b.shows("failure", division)
}

func TestAWriteThatIsNotFoundIsRefused(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.refuse(http.StatusNotFound, `^POST /repos/`)
	b.equal("the token only reads", errors.Is(b.try(report(b.Head(), division)), ErrReadOnly), true)
	b.equal("the page", b.Look(), world.Page{})
}

func TestADryRunNeedsNoName(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.refuse(http.StatusForbidden, optional)
	b.publish(division)
	var out strings.Builder
	b.options.DryRun, b.writes = &out, nil
	b.publish(division, leak)
	b.equal("the writes", b.writes, []string{})
	b.contains("the output", out.String(), "would edit comment", true)
	b.warned("supposes that it is " + b.Address().Bot)
	_, err := b.target().Read(b.Context())
	b.equal("a judgement supposes nothing", errors.Is(err, errNameless), true)
}

func TestUnknownPermissionsLoosenNothing(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.refuse(http.StatusForbidden, "/permission$")
	verdict := func() schemas.Verdict { return b.judge().Verdict }
	b.Start("author", 12, "A note to myself.")
	b.equal("the verdict with the author's thread", verdict(), schemas.Merge)
	thread := b.Start("maintainer", 13, "This must change.")
	b.equal("the verdict with another's", verdict(), schemas.Incomplete)
	b.Resolve("maintainer", thread)
	b.equal("the verdict once it is resolved", verdict(), schemas.Merge)
}

func TestTheAccountOfActionsIsKnownWithoutAReview(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.token = "token-of-github-actions[bot]"
	b.refuse(http.StatusForbidden, optional+"|/statuses/")
	for range 2 {
		b.writes = nil
		b.equal("the status is refused", errors.Is(b.try(report(b.Head(), division)), ErrReadOnly), true)
	}
	b.equal("the writes of a repeated publication", b.writes, []string{})
	b.equal("the summaries", len(b.Look().Comments), 1)
}
