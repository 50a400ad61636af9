// Package flow does the work of one job, with the flows of `reviewctl review --pr N --publish`.
//
// Whatever reads a repository's code or policy runs in a child process, which has neither the forge's token nor
// the database, and which can be ended without harm to the bot.
package flow

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/adapters/render"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/bot"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/child"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/fetch"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/metrics"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/schemas"
)

// Flow is what all jobs share.
type Flow struct {
	Forge   *Forge
	Fetcher *fetch.Fetcher
	Child   *child.Runner
	// Dir is where jobs make their folders.
	Dir     string
	Secrets *secret.Set
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// run is one attempt at a job.
type run struct {
	*Flow
	job    *store.Lease
	dir    string
	target *publish.Target
	log    *slog.Logger
}

// Run is a bot.Flow.
func (f *Flow) Run(ctx context.Context, job *store.Lease, url string) (string, error) {
	r := &run{Flow: f, job: job, log: f.Log.With("job", job.ID, "pull", job.String())}
	login, err := f.Forge.Login(ctx)
	if err != nil {
		return "", err
	}
	r.target, err = f.Forge.open(job.Pull, publish.Options{Login: login, Fence: r.fence, Warn: func(message string) { r.log.Warn(message) }})
	if err != nil {
		return "", err
	}
	if r.dir, err = os.MkdirTemp(f.Dir, ""); err != nil {
		return "", err
	}
	defer func() { _ = checkout.Remove(r.dir) }()

	reviews, err := r.reviews(ctx)
	if err != nil {
		return "", err
	}
	return r.judge(ctx, reviews, url)
}

// fence stops an instance that has lost the job. One whose job was cancelled may still take back what it wrote.
func (r *run) fence(ctx context.Context) error {
	if err := r.job.Renew(ctx); !errors.Is(err, store.ErrCancelled) {
		return err
	}
	return nil
}

// reviews returns the reviews to judge. They are in the database by then.
func (r *run) reviews(ctx context.Context) ([]schemas.Review, error) {
	saved, err := r.job.Load(ctx, store.Reviews)
	if r.job.Kind == store.Rejudge {
		if saved, err = r.job.LatestReviews(ctx); errors.Is(err, store.ErrNotFound) {
			return nil, bot.ErrNoReviews
		}
	}
	if errors.Is(err, store.ErrNotFound) {
		if saved, err = r.review(ctx); err == nil {
			err = r.job.Save(ctx, store.Reviews, saved)
		}
	}
	if err != nil {
		return nil, err
	}
	var reviews []schemas.Review
	return reviews, json.Unmarshal(saved, &reviews)
}

// review runs the panel, and saves each answer as it comes, so that a crash costs only the unfinished ones.
func (r *run) review(ctx context.Context) ([]byte, error) {
	task, _, err := r.prepare(ctx, "review")
	if err != nil {
		return nil, err
	}
	if task.Pull, err = r.snapshot(ctx, task.Pull); err != nil {
		return nil, err
	}
	answers, err := r.job.Answers(ctx)
	if err != nil {
		return nil, err
	}
	reviews, err := r.Child.Review(ctx, task, answers, func(key string, review schemas.Review) error {
		if ctx.Err() != nil {
			return context.Cause(ctx) // the reviewer did not fail; it was stopped
		}
		r.Metrics.Review(review)
		r.log.Info("review ended", "reviewer", review.Reviewer.Name, "status", review.Status, "findings", len(review.Findings))
		body, err := json.Marshal(review)
		if err != nil || key == "" {
			return err
		}
		return r.job.SaveAnswer(ctx, key, body)
	})
	if err != nil {
		return nil, final(err)
	}
	return json.Marshal(reviews)
}

// judge looks at the pull request and its base afresh, since the reviews may have taken an hour.
func (r *run) judge(ctx context.Context, reviews []schemas.Review, url string) (string, error) {
	task, state, err := r.prepare(ctx, "judge")
	if err != nil {
		return "", err
	}
	report, ledger, err := r.Child.Judge(ctx, task, reviews)
	if err != nil {
		return "", final(err)
	}
	state.Annotate(report)
	if err := errors.Join(r.savePage(ctx, report), r.job.Judging(ctx), r.job.Renew(ctx)); err != nil {
		return "", err
	}
	judged := report.Verdict
	switch err := r.target.Publish(ctx, report, ledger, url); {
	case errors.Is(err, publish.ErrStale):
		return "", bot.ErrMoved
	case err != nil:
		return "", fmt.Errorf("publishing: %w", gone(err))
	case report.Verdict != judged:
		return string(report.Verdict), r.savePage(ctx, report)
	}
	return string(report.Verdict), nil
}

// prepare reads the pull request and fetches it, both at the job's revision, for one step's child.
func (r *run) prepare(ctx context.Context, step string) (child.Task, *publish.State, error) {
	state, err := r.target.Read(ctx)
	switch {
	case errors.Is(err, publish.ErrStale):
		return child.Task{}, nil, bot.ErrMoved
	case errors.Is(err, forge.ErrTooMany):
		return child.Task{}, nil, bot.Final{Err: err}
	case err != nil:
		return child.Task{}, nil, gone(err)
	case state.Closed || state.Head != r.job.Head || state.BaseRef != r.job.Base:
		return child.Task{}, nil, bot.ErrMoved
	}
	task := child.Task{
		Dir: r.dir, Repo: filepath.Join(r.dir, step+".git"), Head: r.job.Head,
		Now: time.Now().UTC().Format(time.DateOnly), Pull: state.Pull, Ledger: state.Ledger,
	}
	if task.Base, err = r.Fetcher.Fetch(ctx, r.job.Pull, r.job.Revision, task.Repo); err != nil {
		return task, nil, fmt.Errorf("fetching: %w", err)
	}
	return task, state, nil
}

func (r *run) savePage(ctx context.Context, report *schemas.Report) error {
	var page bytes.Buffer
	if err := render.Write(&page, "html", report, render.Options{}); err != nil {
		return bot.Final{Err: err}
	}
	return r.job.Save(ctx, store.Page, []byte(r.Secrets.Redact(page.String())))
}

// final keeps a job from trying again what the child has already refused.
func final(err error) error {
	if _, refused := errors.AsType[child.Refusal](err); refused {
		return bot.Final{Err: err}
	}
	return err
}
