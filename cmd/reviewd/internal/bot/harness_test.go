package bot

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/metrics"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store/storetest"
)

var pull = store.Pull{Repo: "acme/app", Number: 7}

// world is a forge with one pull request, which only ann may write to, and a database.
type world struct {
	*testing.T
	database string
	db       *store.Store
	config   config.Config

	mu       sync.Mutex
	state    PullState
	outage   error
	statuses []string
	// recovers ends the outage once it has kept an error status from being set.
	recovers bool
	// passed says that the head has a pass from another pull request.
	passed bool
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	hour := config.Duration{Duration: time.Hour}
	w := &world{
		T: t, database: storetest.Database(t), state: PullState{Revision: store.Revision{Head: "a", Base: "main"}, Open: true},
		config: config.Config{
			Repositories: []string{"acme/app"}, ReviewOn: []string{"push"}, ReviewFor: "anyone", Workers: 2, Retention: hour, DataDir: t.TempDir(),
			Timeouts: config.Timeouts{Job: hour, Recovery: hour, Lease: hour},
		},
	}
	w.db = w.open()
	return w
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) open() *store.Store {
	db, err := store.Open(w.Context(), w.database, w.config.Timeouts.Lease.Duration)
	w.check(err)
	w.Cleanup(func() { db.Close() })
	return db
}

func (w *world) start(flow Flow) *Bot {
	b := &Bot{
		Config: w.config, Instance: rand.Text(), Store: w.open(), Forge: w, Flow: flow, Secrets: new(secret.Set),
		Metrics: metrics.New(nil), Log: slog.New(slog.DiscardHandler), Tidy: func() error { return nil }, pause: time.Millisecond,
	}
	b.Secrets.Add("the-forge-token")
	w.check(b.Start(w.Context()))
	w.Cleanup(func() { _ = b.Stop(context.Background()) })
	return b
}

func (w *world) change(edit func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	edit()
}

func (w *world) Login(context.Context) (string, error) { return "bot", nil }

func (w *world) CanWrite(_ context.Context, _ store.Pull, user string) (bool, error) {
	return user != "stranger", nil
}

func (w *world) Pull(context.Context, store.Pull) (state PullState, err error) {
	w.change(func() { state, err = w.state, w.outage })
	return state, err
}

func (w *world) Passed(context.Context, store.Pull, string) (passed bool, _ error) {
	w.change(func() { passed = w.passed })
	return passed, nil
}

func (w *world) Siblings(context.Context, store.Pull, string) ([]int, error) { return nil, nil }

func (w *world) SetStatus(ctx context.Context, _ store.Pull, head string, s Status) (err error) {
	if err := s.Fence(ctx); err != nil {
		return err
	}
	w.change(func() {
		if err = w.outage; err == nil {
			w.statuses = append(w.statuses, head+map[bool]string{true: " pending ", false: " error "}[s.Pending]+s.Description)
		} else if w.recovers && !s.Pending {
			w.outage = nil
		}
	})
	return err
}

func (w *world) send(action store.Action, sender, head string) {
	_, err := w.db.Receive(w.Context(), store.Delivery{Pull: pull, Digest: rand.Text(), Action: action, Sender: sender, Head: head})
	w.check(err)
}

func (w *world) await(want string, got func() string) {
	w.Helper()
	for deadline := time.Now().Add(3 * time.Minute); got() != want; time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			w.Fatalf("got  %s\nwant %s", got(), want)
		}
	}
}

// awaitJobs waits until every delivery is read and the jobs, oldest first, are these.
func (w *world) awaitJobs(want string) {
	w.Helper()
	w.await(want, func() string {
		counts, err := w.db.Count(w.Context())
		w.check(err)
		if counts.Deliveries > 0 {
			return "deliveries wait"
		}
		jobs, err := w.db.Jobs(w.Context(), store.Filter{Limit: 100})
		w.check(err)
		var words []string
		for _, job := range slices.Backward(jobs) {
			words = append(words, fmt.Sprint(job.Kind, " ", job.Head, " ", job.State))
		}
		return strings.Join(words, ", ")
	})
}

func (w *world) awaitStatuses(want ...string) {
	w.Helper()
	w.await(strings.Join(want, "; "), func() (got string) {
		w.change(func() { got = strings.Join(w.statuses, "; ") })
		return got
	})
}

func passes(context.Context, *store.Lease, string) (string, error) { return "merge", nil }

// waits is a flow that ends when a channel is closed.
func waits(until <-chan struct{}) Flow {
	return func(ctx context.Context, _ *store.Lease, _ string) (string, error) {
		select {
		case <-until:
			return "merge", nil
		case <-ctx.Done():
			return "", ctx.Err()
		}
	}
}
