package publish

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/e2e/forge/world"
	"github.com/reviewctl/reviewctl/schemas"
)

func answer(status int, header http.Header) *http.Response {
	return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(`{"message":"injected"}`))}
}

// scene is a publication that follows an earlier one, if before has findings.
type scene struct {
	name           string
	before, report []schemas.ReportFinding
}

// The second scene has every kind of write: a new review, an edit, a resolution, a deletion and an emptied review.
var scenes = []scene{
	{"first", nil, []schemas.ReportFinding{division, leak, distant}},
	{"later", []schemas.ReportFinding{leak, finding("f0900005", 42, 0)}, []schemas.ReportFinding{division, fixed(leak), dropped(finding("f0900005", 42, 0))}},
}

func (s scene) threads() []schemas.ReportFinding {
	return slices.DeleteFunc(slices.Clone(s.report), func(f schemas.ReportFinding) bool { return !f.Blocking || f.ID == distant.ID })
}

// strike is one fault at one request.
type strike struct {
	*bot
	req    *http.Request
	cancel func()
	// dead is set when the process is to make no more requests.
	dead bool
}

func (s *strike) deliver() {
	if resp, err := s.send(s.req); err == nil {
		resp.Body.Close()
	}
}

// lengths holds the number of strikes in each scene on each forge, so that only one run is spent on finding its end.
var lengths = map[string]int{}

// exhaustive tries also the faults that tell nothing new.
var exhaustive = os.Getenv("REVIEWCTL_TEST_EVERY_REQUEST") != ""

// atEveryRequest plays a scene once for each of its writes and, if reads is set, of its other requests, with the fault at
// that request. The check gets the page as it was before, and the publication's error. A real server is slow, so there
// only the writes are struck.
func atEveryRequest(t *testing.T, w world.World, s scene, reads bool, fault func(*strike) (*http.Response, error), check func(*bot, world.Page, error)) {
	every := exhaustive || reads && w.Address().Kind != "gitea"
	key := fmt.Sprint(w.Address().Kind, s.name, every)
	for n := 1; (lengths[key] == 0 || n <= lengths[key]) && !t.Failed(); n++ {
		w.Reset()
		b := newBot(t, w)
		if s.before != nil {
			b.publish(s.before...)
		}
		before := b.Look()
		ctx, cancel := context.WithCancel(t.Context())
		blow, count, where := &strike{bot: b, cancel: cancel}, 0, ""
		b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
			if blow.dead {
				return nil, errors.New("the process is gone")
			}
			if !every && !isWrite(req) {
				return b.send(req)
			}
			if count++; count != n {
				return b.send(req)
			}
			blow.req, where = req, req.Method+" "+req.URL.Path
			return fault(blow)
		})
		_, err := b.target().Publish(ctx, saved(report(b.Head(), s.report...)), "")
		cancel()
		b.options.Transport = wire(b.send)
		switch {
		case count >= n:
			check(b, before, err)
		case count < max(3, lengths[key]):
			t.Errorf("a publication made only %d requests", count)
		default:
			t.Logf("%d requests", count)
			lengths[key] = count
		}
		if t.Failed() {
			t.Logf("the fault was at request %d, %s, and the error was: %v", n, where, err)
		}
	}
}

func TestAFaultAtEveryRequestIsMendedByARerun(t *testing.T) {
	// A read changes nothing, so a fault after it is the same as one before it, and a kill as one after the last write.
	// A real server is slow, so it gets only the faults that are marked for it, and on the longer scene the first of those.
	faults := []struct {
		name                     string
		survives, reads, onGitea bool
		inject                   func(*strike) (*http.Response, error)
	}{
		{"502 before", true, true, false, func(*strike) (*http.Response, error) { return answer(http.StatusBadGateway, nil), nil }},
		{"502 after", true, false, true, func(s *strike) (*http.Response, error) {
			s.deliver()
			return answer(http.StatusBadGateway, nil), nil
		}},
		{"rate limit", true, false, false, func(*strike) (*http.Response, error) {
			return answer(http.StatusForbidden, http.Header{"Retry-After": {"7"}}), nil
		}},
		{"cancel", false, true, true, func(s *strike) (*http.Response, error) {
			s.deliver()
			s.cancel()
			return nil, context.Canceled
		}},
		{"kill", false, false, true, func(s *strike) (*http.Response, error) {
			s.deliver()
			s.dead = true
			return nil, errors.New("the process is gone")
		}},
	}
	world.Each(t, func(t *testing.T, w world.World) {
		for _, s := range scenes {
			for _, fault := range faults {
				if w.Address().Kind == "gitea" && !exhaustive && (!fault.onGitea || s.before != nil && !fault.survives) {
					continue
				}
				t.Run(s.name+"/"+fault.name, func(t *testing.T) {
					atEveryRequest(t, w, s, fault.reads, fault.inject, func(b *bot, _ world.Page, err error) {
						b.equal("the publication succeeds", err == nil, fault.survives)
						b.equal("it waited as asked", slices.Contains(b.waits, 7*time.Second), fault.name == "rate limit")
						if fault.name == "cancel" {
							b.equal("the pending reviews", len(b.Look().Pending), 0)
						}
						if fault.survives {
							b.settled(s.report...)
						} else {
							b.publish(s.report...)
						}
						b.shows("failure", s.threads()...)
						b.contains("the warnings", strings.Join(b.warnings, "\n"), "/reviewctl forget", false)
					})
				})
			}
		}
	})
}

func TestAPushAtEveryRequestIsRolledBack(t *testing.T) {
	world.Each(t, func(t *testing.T, w world.World) {
		for i, s := range scenes {
			for _, cancel := range []bool{false, true} {
				// A push to a real server is slow, so there each scene is played in one way.
				if w.Address().Kind == "gitea" && cancel != (i == 0) {
					continue
				}
				t.Run(fmt.Sprintf("%s/cancel=%t", s.name, cancel), func(t *testing.T) {
					var judged string
					atEveryRequest(t, w, s, true, func(s *strike) (*http.Response, error) {
						judged = s.Head()
						s.Push(nil)
						if !cancel {
							return s.send(s.req)
						}
						s.deliver()
						s.cancel()
						return nil, context.Canceled
					}, func(b *bot, before world.Page, err error) { b.rolledBack(judged, before, err) })
				})
			}
		}
	})
}

func (b *bot) rolledBack(judged string, before world.Page, err error) {
	b.Helper()
	b.equal("it failed", errors.Is(err, ErrStale) || errors.Is(err, context.Canceled), true)
	after := b.Look()
	b.equal("the comments", after.Comments, before.Comments)
	b.equal("the pending reviews", len(after.Pending), 0)
	for _, id := range after.Reviews {
		b.equal("a review is an earlier one", slices.Contains(before.Reviews, id), true)
	}
	for _, c := range after.Inline {
		b.equal("an inline comment is as it was", slices.ContainsFunc(before.Inline, func(old world.Comment) bool { return old.ID == c.ID && !c.Resolved }), true)
	}
	b.equal("the new head's status", b.Status(b.Head()), "")
	b.equal("the old head has a verdict", b.Status(judged) == "failure", len(before.Comments) > 0)
	b.equal("the ledger is lost", len(b.read().Pull.Doubts) > 0, false)
}

func TestAVerdictThatWasRolledBackIsNoLoss(t *testing.T) {
	b := newBot(t, world.GitHub(t))
	b.equal("setting a status", b.target().SetStatus(b.Context(), b.Head(), forge.Errored, "No verdict", ""), nil)
	push := sync.OnceFunc(func() { b.Push(nil) })
	b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
		if strings.Contains(req.URL.Path, "/statuses/") {
			push()
		}
		return b.send(req)
	})
	b.equal("it is stale", errors.Is(b.try(report(b.Head(), distant)), ErrStale), true)
	b.equal("the next verdict", b.publish().Verdict, schemas.Merge)
}

// Gitea adds the comments one by one to a pending review, and submits that last.
func TestAReviewThatBreaksOffIsNotDoubled(t *testing.T) {
	contract(t, func(b *bot) {
		broken := false
		b.options.Transport = wire(func(req *http.Request) (*http.Response, error) {
			if broken || req.Method != http.MethodPost || !strings.HasSuffix(req.URL.Path, "/reviews") {
				return b.send(req)
			}
			body, _ := io.ReadAll(req.Body)
			pending := strings.Replace(string(body), `"event":"COMMENT"`, `"event":"PENDING"`, 1)
			broken, req.Body = true, io.NopCloser(strings.NewReader(pending))
			(&strike{bot: b, req: req}).deliver()
			return answer(http.StatusInternalServerError, nil), nil
		})
		b.publish(division, leak)
		b.shows("failure", division, leak)
		b.equal("the edits, of which one links the summary to the threads", len(regexp.MustCompile("/issues/comments/|/notes/").FindAllString(fmt.Sprint(b.writes), -1)), 1)
	})
}
