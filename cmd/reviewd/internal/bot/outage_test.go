package bot

import (
	"context"
	"errors"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

var errBadGateway = fmt.Errorf("publishing: %w", &forge.Error{Method: "POST", Path: "/comments", Status: 502})

func TestAJobOutlastsAnOutageOfHours(t *testing.T) {
	for age, want := range map[time.Duration]string{0: "done", 11 * time.Hour: "done", 13 * time.Hour: "failed"} {
		t.Run(age.String(), func(t *testing.T) {
			w := newWorld(t)
			w.start(func(_ context.Context, job *store.Lease, _ string) (string, error) {
				if job.Created = job.Created.Add(-age); job.Attempt <= maxFailures+2 {
					return "", errBadGateway
				}
				return "merge", nil
			})
			w.send(store.AskReview, "ann", "")
			w.awaitJobs("review a " + want)
		})
	}
}

func TestAJobGoesOnWhenEvenItsErrorCouldNotBeSet(t *testing.T) {
	w := newWorld(t)
	w.start(func(_ context.Context, job *store.Lease, _ string) (string, error) {
		if job.Attempt > maxFailures {
			return "merge", nil
		}
		w.change(func() { w.outage, w.recovers = errors.New("the answer is not JSON"), true })
		return "", errors.New("the answer is not JSON")
	})
	w.send(store.AskReview, "ann", "")
	w.awaitJobs("review a done")
}

func TestAForgeThatHangsAfterTheReviewsIsTriedAgain(t *testing.T) {
	w := newWorld(t)
	w.config.Timeouts.Job.Duration = 2 * time.Second
	w.start(func(ctx context.Context, job *store.Lease, _ string) (string, error) {
		if job.Attempt > 1 {
			return "merge", nil
		}
		err := job.Save(t.Context(), store.Reviews, []byte("[]"))
		<-ctx.Done()
		return "", errors.Join(err, ctx.Err())
	})
	w.send(store.AskReview, "ann", "")
	w.awaitJobs("review a done")
}

func TestAnInstanceThatCannotWriteIsNotReady(t *testing.T) {
	w := newWorld(t)
	b := w.start(passes)
	w.check(b.Ready(t.Context()))
	w.check(os.Remove(w.config.DataDir)) // which also shows that the check left nothing there
	if b.Ready(t.Context()) == nil {
		t.Error("it is ready without its data_dir")
	}
	w.check(os.Mkdir(w.config.DataDir, 0o700))
	w.check(b.Ready(t.Context()))
}
