// Package bot turns deliveries into jobs, and sees each job to its end whatever happens to the instance that runs it.
package bot

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/riverqueue/river"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/config"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/metrics"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// Errors by which a Forge or a Flow says what happened. Any other is tried again, and for hours if it is
// forge.Transient.
var (
	// ErrNoAccess means that the forge has no such pull request, or does not let the bot at it.
	ErrNoAccess = errors.New("the bot has no access")
	// ErrMoved means that the pull request is no longer at the job's revision.
	ErrMoved = errors.New("the pull request has changed")
	// ErrNoReviews means that a re-judge has nothing to judge.
	ErrNoReviews = errors.New("this revision has no saved reviews")
)

// Final marks an error that another attempt would only repeat, such as a broken policy.
type Final struct{ Err error }

func (f Final) Error() string { return f.Err.Error() }
func (f Final) Unwrap() error { return f.Err }

// PullState is a pull request as the forge has it now.
type PullState struct {
	store.Revision
	Open, Draft bool
	// Ungated is set if the head lacks the bot's status, on a forge that would merge without it.
	Ungated bool
}

// Status is a commit status that is not a verdict: pending, or else an error.
type Status struct {
	Pending     bool
	Description string
	URL         string
	// Fence is checked before each try at writing it.
	Fence func(context.Context) error
}

// Forge is what the bot asks of the forge outside a Flow.
type Forge interface {
	Login(ctx context.Context) (string, error)
	Pull(ctx context.Context, pull store.Pull) (PullState, error)
	CanWrite(ctx context.Context, pull store.Pull, user string) (bool, error)
	SetStatus(ctx context.Context, pull store.Pull, head string, status Status) error
	// Passed reports whether a head shows a pass, which may be another pull request's.
	Passed(ctx context.Context, pull store.Pull, head string) (bool, error)
	// Siblings lists the numbers of the other open pull requests with this head.
	Siblings(ctx context.Context, pull store.Pull, head string) ([]int, error)
}

// Flow reviews, judges and publishes one job, and returns the verdict. URL is that of the job's report.
type Flow func(ctx context.Context, job *store.Lease, url string) (string, error)

// Bot is one instance. Set its exported fields, then call Start.
type Bot struct {
	Config   config.Config
	Instance string
	Store    *store.Store
	Forge    Forge
	Flow     Flow
	Secrets  *secret.Set
	Metrics  *metrics.Metrics
	Log      *slog.Logger
	// Tidy is called whenever old jobs are deleted.
	Tidy func() error

	// pause is the first wait after a failure. Tests shorten it.
	pause      time.Duration
	queue      *river.Client[*sql.Tx]
	stopChores context.CancelFunc
	chores     sync.WaitGroup
	stopping   atomic.Bool
}

// Start begins to work the queues.
func (b *Bot) Start(ctx context.Context) error {
	if b.pause == 0 {
		b.pause = time.Second
	}
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(b.readInbox))
	river.AddWorker(workers, river.WorkFunc(b.runJob))
	var err error
	b.queue, err = b.Store.Work(&river.Config{
		ID: b.Instance, Workers: workers,
		Logger: slog.New(atLeast{b.Log.Handler(), slog.LevelWarn}),
		Queues: map[string]river.QueueConfig{
			store.QueueInbox:   {MaxWorkers: 8},
			store.QueueReview:  {MaxWorkers: b.Config.Workers},
			store.QueueRejudge: {MaxWorkers: b.Config.Workers},
		},
		FetchCooldown: 20 * time.Millisecond, FetchPollInterval: 250 * time.Millisecond,
		// The workers keep their own deadlines, because they have things to do after them.
		JobTimeout: b.Config.Timeouts.Recovery.Duration, RescueStuckJobsAfter: b.Config.Timeouts.Recovery.Duration,
		SoftStopTimeout: max(b.Config.Timeouts.Shutdown.Duration, time.Millisecond),
	})
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	if err := b.queue.Start(ctx); err != nil {
		return fmt.Errorf("starting the queue: %w", err)
	}
	ctx, b.stopChores = context.WithCancel(ctx)
	b.every(ctx, b.Config.Timeouts.Lease.Duration/4, "take over jobs", b.takeOver)
	b.every(ctx, min(10*time.Minute, b.Config.Retention.Duration), "delete old jobs", b.prune)
	return nil
}

// Stop takes no more work, gives running jobs the shutdown timeout, and hands back those that need longer.
func (b *Bot) Stop(ctx context.Context) error {
	b.stopping.Store(true)
	b.stopChores()
	b.chores.Wait()
	return b.queue.Stop(ctx)
}

// Ready says why the instance should be sent no deliveries, if it should not.
func (b *Bot) Ready(ctx context.Context) error {
	if b.stopping.Load() {
		return errors.New("the instance is stopping")
	}
	// The causes go to the log, since they name paths and hosts.
	if err := store.CheckRoom(b.Config.DataDir); err != nil {
		b.Log.Warn("not ready", "error", err)
		return errors.New("data_dir is full or cannot be written")
	}
	if err := b.Store.CheckWrite(ctx); err != nil {
		b.Log.Warn("not ready", "error", err)
		return errors.New("the database does not answer or takes no writes")
	}
	return nil
}

func (b *Bot) every(ctx context.Context, period time.Duration, name string, chore func(context.Context) error) {
	b.chores.Go(func() {
		for {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				b.Log.Error("cannot "+name, "error", err)
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(period):
			}
		}
	})
}

func (b *Bot) takeOver(ctx context.Context) error {
	count, err := b.Store.Recover(ctx)
	if count > 0 {
		b.Metrics.Takeovers.Add(float64(count))
		b.Log.Warn("took over from a silent instance", "count", count)
	}
	return err
}

func (b *Bot) prune(ctx context.Context) error {
	_, err := b.Store.Prune(ctx, b.Config.Retention.Duration)
	return errors.Join(err, b.Tidy())
}

// hold renews a lease until release is called. The context ends, with the reason as its cause, when the work is
// cancelled or lost, or when no renewal has got through for a whole lease.
func (b *Bot) hold(parent context.Context, renew func(context.Context) error) (ctx context.Context, release func()) {
	lease := b.Config.Timeouts.Lease.Duration
	ctx, stop := context.WithCancelCause(parent)
	released := make(chan struct{})
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for renewed := time.Now(); ; {
			select {
			case <-released:
				return
			case <-time.After(min(lease/5, time.Second)):
			}
			// Renewals go on after a cancel, while the work is rolled back.
			limited, cancel := context.WithTimeout(context.WithoutCancel(parent), lease)
			err := renew(limited)
			cancel()
			switch {
			case err == nil:
				renewed = time.Now()
			case errors.Is(err, store.ErrCancelled), errors.Is(err, store.ErrLost):
				stop(err)
			case time.Since(renewed) > lease:
				stop(fmt.Errorf("the database does not answer: %w", err))
			}
		}
	})
	return ctx, func() {
		close(released)
		renewing.Wait()
		stop(nil)
	}
}

// atLeast drops the records below a level.
type atLeast struct {
	slog.Handler
	level slog.Level
}

func (h atLeast) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= h.level && h.Handler.Enabled(ctx, level)
}
