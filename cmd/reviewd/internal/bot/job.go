package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/riverqueue/river"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

const (
	// maxFailures counts crashes too, so a job that kills its instance does not go on to kill them all.
	maxFailures = 5
	// maxOutage is how long a job outlasts a forge that is down. The rest of giveUpAfter is left for its error status.
	maxOutage = 12 * time.Hour
	// wrapUpTimeout is for what follows the job's own deadline. It is below the least gap to the recovery timeout.
	wrapUpTimeout = 20 * time.Second
)

// runJob makes one attempt at a job. It returns an error only when the database failed; River then tries again.
func (b *Bot) runJob(serving context.Context, ticket *river.Job[store.JobTicket]) error {
	job, err := b.Store.Claim(serving, ticket.Args.Job, ticket.ID, b.Instance)
	if err != nil {
		return unlessLost(err)
	}
	log := b.Log.With("job", job.ID, "pull", job.String(), "head", job.Head, "kind", job.Kind, "attempt", job.Attempt)
	log.Info("job started")
	start := time.Now()
	held, release := b.hold(serving, job.Renew)
	defer release()

	verdict, fault := b.attempt(held, job)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(serving), wrapUpTimeout)
	defer cancel()
	state, detail, err := b.conclude(ctx, job, verdict, fault, errors.Is(serving.Err(), context.Canceled))
	if errors.Is(err, store.ErrLost) {
		log.Warn("job lost to another instance")
	}
	if err != nil {
		return unlessLost(err)
	}
	b.Metrics.Attempt(job.Kind, state, verdict, time.Since(start))
	level, message := slog.LevelInfo, "job ended"
	switch state {
	case store.Queued:
		level, message = slog.LevelWarn, "job put back"
	case store.Failed:
		level = slog.LevelError
	}
	log.Log(ctx, level, message, "state", state, "verdict", verdict, "detail", detail, "seconds", time.Since(start).Seconds())
	return nil
}

func unlessLost(err error) error {
	if errors.Is(err, store.ErrLost) {
		return nil
	}
	return err
}

func (b *Bot) attempt(ctx context.Context, job *store.Lease) (verdict string, err error) {
	if job.Failures >= maxFailures {
		return "", Final{errors.New(job.Detail)}
	}
	if !b.Config.Allows(job.Repo) {
		return "", Final{errors.New("the repository is no longer served")}
	}
	limit := b.Config.Timeouts.Job
	late := fmt.Errorf("it took longer than %s", limit)
	ctx, cancel := context.WithTimeoutCause(ctx, limit.Duration, late)
	defer cancel()
	defer func() {
		if fault := recover(); fault != nil {
			b.Log.Error("panic", "job", job.ID, "error", fmt.Sprint(fault), "stack", string(debug.Stack()))
			err = Final{errors.New("an internal error; see the bot's log")}
		}
	}()
	if job.Kind != store.Rejudge {
		err = b.setStatus(ctx, job, Status{Pending: true, Description: "Review running"})
	}
	if err == nil {
		verdict, err = b.Flow(ctx, job, b.Config.ReportURL(job.Link))
	}
	if errors.Is(err, ErrNoReviews) {
		err = b.withdraw(ctx, job)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	// Time that ran out after the reviews were saved went on the forge, and another attempt calls no model.
	if errors.Is(err, late) && !reviewed(ctx, job) {
		err = Final{err}
	}
	return verdict, err
}

// reviewed reports whether the job needs no more reviews. Its context may have ended.
func reviewed(ctx context.Context, job *store.Lease) bool {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), wrapUpTimeout/4)
	defer cancel()
	_, err := job.Load(ctx, store.Reviews)
	return err == nil || job.Kind == store.Rejudge
}

// withdraw takes back a verdict that can no longer be checked, because its reviews have expired or were made
// against another base. It returns ErrNoReviews when all went well.
func (b *Bot) withdraw(ctx context.Context, job *store.Lease) error {
	judged, err := job.Judged(ctx)
	if err == nil && judged {
		err = b.setStatus(ctx, job, Status{Pending: true, Description: "Needs a new review: comment /reviewctl review"})
	}
	if err != nil {
		return err
	}
	return ErrNoReviews
}

func (b *Bot) setStatus(ctx context.Context, job *store.Lease, status Status) error {
	status.URL, status.Fence = b.Config.ReportURL(job.Link), job.Renew
	return b.Forge.SetStatus(ctx, job.Pull, job.Head, status)
}

// conclude records how an attempt ended, and returns the job's new state with the reason for it.
func (b *Bot) conclude(ctx context.Context, job *store.Lease, verdict string, fault error, stopping bool) (store.State, string, error) {
	if fault == nil {
		return store.Done, "", job.Finish(ctx, store.Done, verdict, "")
	}
	detail := text.Clip(text.Printable(b.Secrets.Redact(fault.Error())), 4000)
	_, final := errors.AsType[Final](fault)
	final = final || errors.Is(fault, ErrNoAccess)
	switch failures := job.Failures + 1; {
	case errors.Is(fault, ErrNoReviews):
		return store.Skipped, detail, job.Finish(ctx, store.Skipped, "", detail)
	case errors.Is(fault, store.ErrCancelled):
		return store.Cancelled, detail, job.Finish(ctx, store.Cancelled, "", detail)
	case errors.Is(fault, ErrMoved):
		return store.Cancelled, detail, b.moved(ctx, job)
	case stopping:
		return store.Queued, "the instance is stopping", job.Release(ctx, 0, job.Failures, job.Detail)
	case final:
		return b.fail(ctx, job, max(failures, maxFailures), detail)
	case forge.Transient(fault) && time.Since(job.Created) < maxOutage:
		return b.postpone(ctx, job, job.Failures, detail)
	case failures < maxFailures:
		return b.postpone(ctx, job, failures, detail)
	}
	// A forge that cannot take the error status either may be the cause, so then this attempt does not count.
	return b.fail(ctx, job, job.Failures, detail)
}

// postpone puts a job back with this count of failures. The wait doubles with each attempt.
func (b *Bot) postpone(ctx context.Context, job *store.Lease, failures int, detail string) (store.State, string, error) {
	wait := min(b.pause<<min(job.Attempt, 20), longestPause)
	return store.Queued, detail, job.Release(ctx, wait, failures, detail)
}

// moved ends a job that saw a change before the change's delivery came, which it may never do.
func (b *Bot) moved(ctx context.Context, job *store.Lease) error {
	if job.Kind != store.Rejudge {
		_ = b.setStatus(ctx, job, Status{Description: "Review cancelled: " + ErrMoved.Error()})
	}
	if err := job.Finish(ctx, store.Cancelled, "", ErrMoved.Error()); err != nil {
		return err
	}
	_, err := b.Store.Receive(ctx, store.Delivery{Pull: job.Pull, Action: store.Pushed, Digest: "moved " + job.Link})
	return err
}

// fail says on the pull request what failed. Until that has been said, the job stays in the queue, since the
// status that it leaves would be wrong. With fewer than maxFailures it is then attempted again.
func (b *Bot) fail(ctx context.Context, job *store.Lease, failures int, detail string) (store.State, string, error) {
	limited, cancel := context.WithTimeout(ctx, wrapUpTimeout*3/4)
	defer cancel()
	err := b.setStatus(limited, job, Status{Description: "Review failed: " + text.Line(detail)})
	if err != nil && !errors.Is(err, ErrNoAccess) && time.Since(job.Created) < giveUpAfter {
		return b.postpone(ctx, job, failures, detail)
	}
	return store.Failed, detail, job.Finish(ctx, store.Failed, "", detail)
}
