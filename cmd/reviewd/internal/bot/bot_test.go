package bot

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

const queued, running = "a pending Review queued", "a pending Review running"

func TestOnlyAWritersCommandCounts(t *testing.T) {
	w := newWorld(t)
	finish := make(chan struct{})
	w.start(waits(finish))
	w.send(store.AskReview, "stranger", "")
	w.send(store.AskReview, "BOT", "")
	w.send(store.Discussed, "ann", "")
	w.send(store.Opened, "ann", "a")
	w.awaitJobs("")
	w.send(store.AskReview, "ann", "")
	w.awaitJobs("review a running")
	w.send(store.AskRerun, "stranger", "")
	w.send(store.AskReview, "ann", "")
	w.send(store.Pushed, "ann", "a")
	w.awaitJobs("review a running")
	w.awaitStatuses(queued, running)

	for range 3 {
		w.send(store.Discussed, "stranger", "")
	}
	w.awaitJobs("review a running, rejudge a queued")
	close(finish)
	w.awaitJobs("review a done, rejudge a done")
	w.awaitStatuses(queued, running)
}

func TestANewHeadCancelsTheOldJobAndALateDeliveryDoesNot(t *testing.T) {
	w := newWorld(t)
	w.start(waits(nil))
	w.send(store.Pushed, "ann", "a")
	w.awaitStatuses(queued, running)
	w.change(func() { w.state.Head = "b" })
	w.send(store.Pushed, "ann", "b")
	w.send(store.Pushed, "ann", "a")
	w.awaitJobs("review a cancelled, review b running")
	w.change(func() { w.state.Open = false })
	w.send(store.Closed, "ann", "b")
	w.awaitJobs("review a cancelled, review b cancelled")
}

func TestAutomaticReviewsFollowTheConfig(t *testing.T) {
	w := newWorld(t)
	w.config.ReviewOn, w.config.ReviewFor = []string{"open"}, "writers"
	w.start(passes)
	w.send(store.Opened, "stranger", "a")
	w.send(store.Opened, "ann", "an older head")
	w.send(store.Pushed, "ann", "a")
	w.awaitJobs("")
	w.change(func() { w.state.Draft = true })
	w.send(store.Opened, "ann", "a")
	w.awaitJobs("")
	w.change(func() { w.state.Draft = false })
	w.send(store.Opened, "ann", "a")
	w.awaitJobs("review a done")
}

func TestAChangeThatNoDeliveryAnnouncedIsFollowed(t *testing.T) {
	w := newWorld(t)
	w.start(func(_ context.Context, job *store.Lease, _ string) (string, error) {
		if w.change(func() { w.state.Head = "b" }); job.Head == "a" {
			return "", ErrMoved
		}
		return "merge", nil
	})
	w.send(store.AskReview, "ann", "")
	w.awaitJobs("review a cancelled, review b done")
}

func TestAVerdictIsWithdrawnWhenTheBaseBranchChanges(t *testing.T) {
	w := newWorld(t)
	w.config.ReviewOn = nil
	w.start(func(ctx context.Context, job *store.Lease, _ string) (string, error) {
		if job.Kind == store.Rejudge {
			return "", ErrNoReviews
		}
		return "merge", job.Judging(ctx)
	})
	w.send(store.AskReview, "ann", "")
	w.awaitJobs("review a done")
	w.change(func() { w.state.Base = "release" })
	w.send(store.Discussed, "ann", "a")
	w.awaitJobs("review a done, rejudge a skipped")
	w.awaitStatuses(queued, running, "a pending Needs a new review: comment /reviewctl review")
}

func TestFailuresEndInAnErrorStatus(t *testing.T) {
	for name, c := range map[string]struct {
		fault    func(context.Context) error
		attempts int32
		want     string
	}{
		"passing": {func(context.Context) error { return errors.New("502 for the-forge-token") }, maxFailures, "502 for [redacted]"},
		"final":   {func(context.Context) error { return Final{errors.New("bad\npolicy")} }, 1, "bad policy"},
		"panic":   {func(context.Context) error { panic("oh") }, 1, "an internal error; see the bot's log"},
		"timeout": {func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }, 1, "it took longer than 3s"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			if name == "timeout" {
				w.config.Timeouts.Job.Duration = 3 * time.Second
			}
			var attempts atomic.Int32
			w.start(func(ctx context.Context, _ *store.Lease, _ string) (string, error) {
				attempts.Add(1)
				return "", c.fault(ctx)
			})
			w.send(store.AskReview, "ann", "")
			w.awaitJobs("review a failed")
			w.change(func() {
				if got := w.statuses[len(w.statuses)-1]; got != "a error Review failed: "+c.want || attempts.Load() != c.attempts {
					t.Errorf("%q after %d attempts", got, attempts.Load())
				}
			})
		})
	}
}

func TestDeliveriesAndErrorsOutlastAnOutage(t *testing.T) {
	w := newWorld(t)
	w.outage = errors.New("502")
	w.send(store.AskReview, "ann", "")
	w.start(func(context.Context, *store.Lease, string) (string, error) {
		w.change(func() { w.outage = errors.New("502") })
		return "", Final{errors.New("bad policy")}
	})
	for range 2 {
		time.Sleep(500 * time.Millisecond)
		w.change(func() { w.outage = nil })
		w.await("true", func() (got string) {
			w.change(func() { got = map[bool]string{true: "true"}[w.outage != nil || len(w.statuses) == 3] })
			return got
		})
	}
	w.awaitStatuses(queued, running, "a error Review failed: bad policy")
	w.awaitJobs("review a failed")
}

func TestAPullRequestThatGetsNoReviewKeepsNoOthersPass(t *testing.T) {
	w := newWorld(t)
	w.passed = true
	w.start(waits(nil))
	w.send(store.Opened, "stranger", "a")
	w.awaitStatuses("a pending No verdict yet; /reviewctl review asks for one")
}

func TestAStoppedInstanceHandsItsJobBack(t *testing.T) {
	w := newWorld(t)
	first := w.start(waits(nil))
	w.send(store.AskReview, "ann", "")
	w.awaitStatuses(queued, running)
	w.check(first.Stop(t.Context()))
	w.awaitJobs("review a queued")
	w.start(func(_ context.Context, job *store.Lease, _ string) (string, error) {
		if job.Failures != 0 {
			t.Errorf("a shutdown counted as %d failures", job.Failures)
		}
		return "merge", nil
	})
	w.awaitJobs("review a done")
}

func TestRetry(t *testing.T) {
	w := newWorld(t)
	w.config.ReviewOn = nil
	w.start(func(_ context.Context, job *store.Lease, _ string) (string, error) {
		if job.ID == 1 {
			return "", Final{errors.New("bad policy")}
		}
		return "merge", nil
	})
	w.send(store.AskRerun, "ann", "")
	w.awaitJobs("rerun a failed")
	_, err := w.db.Retry(t.Context(), 1)
	w.check(err)
	w.awaitJobs("rerun a failed, review a done")
	w.change(func() { w.state.Head = "b" })
	_, err = w.db.Retry(t.Context(), 1)
	w.check(err)
	w.awaitJobs("rerun a failed, review a done")
	if _, err := w.db.Retry(t.Context(), 1); err == nil {
		t.Error("a job of an old head can be retried")
	}
}

func TestWorkStopsWhenItsLeaseCannotBeRenewed(t *testing.T) {
	var b Bot
	b.Config.Timeouts.Lease.Duration = 20 * time.Millisecond
	down := errors.New("down")
	ctx, release := b.hold(t.Context(), func(context.Context) error { return down })
	defer release()
	if <-ctx.Done(); !errors.Is(context.Cause(ctx), down) {
		t.Errorf("the cause is %v", context.Cause(ctx))
	}
}
