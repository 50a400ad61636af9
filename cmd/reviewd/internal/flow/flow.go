// Package flow does the work of one job, by the flow of `reviewctl review --pr N --publish`.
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
	"github.com/reviewctl/reviewctl/cmd/internal/flow"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/bot"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/child"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/fetch"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/metrics"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/secret"
	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
	"github.com/reviewctl/reviewctl/engine"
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
	job *store.Lease
	dir string
	log *slog.Logger
	// change is the latest fetch.
	change child.Task
}

// Run is a bot.Flow.
func (f *Flow) Run(ctx context.Context, job *store.Lease, url string) (string, error) {
	r := &run{Flow: f, job: job, log: f.Log.With("job", job.ID, "pull", job.String())}
	login, err := f.Forge.Login(ctx)
	if err != nil {
		return "", err
	}
	target, err := f.Forge.open(job.Pull, publish.Options{Login: login, Fence: r.fence, Warn: func(message string) { r.log.Warn(message) }})
	if err != nil {
		return "", err
	}
	if r.dir, err = os.MkdirTemp(f.Dir, ""); err != nil {
		return "", err
	}
	defer func() { _ = checkout.Remove(r.dir) }()

	steps := flow.Flow{Pull: &flow.Pull{Target: target, Publish: true, StatusURL: url}, Prepare: r.fetch, Slow: true, Evaluate: r.judge}
	if steps.Evidence.Reviews, err = r.savedReviews(ctx); errors.Is(err, store.ErrNotFound) {
		steps.Gather = r.review
	} else if err != nil {
		return "", err
	}
	report, err := steps.Run(ctx)
	_, refused := errors.AsType[child.Refusal](err)
	switch {
	case errors.Is(err, publish.ErrStale):
		return "", bot.ErrMoved
	case refused || errors.Is(err, forge.ErrTooMany): // another attempt would only repeat it
		return "", bot.Final{Err: err}
	case err != nil && report != nil:
		return "", fmt.Errorf("publishing: %w", f.Forge.classify(ctx, err))
	case err != nil:
		return "", f.Forge.classify(ctx, err)
	}
	return string(report.Verdict), nil
}

// fence stops an instance that has lost the job. One whose job was cancelled may still take back what it wrote.
func (r *run) fence(ctx context.Context) error {
	if err := r.job.Renew(ctx); !errors.Is(err, store.ErrCancelled) {
		return err
	}
	return nil
}

// savedReviews are those of an earlier attempt or, for a re-judge, of an earlier job. No model is asked for them again.
func (r *run) savedReviews(ctx context.Context) (reviews []schemas.Review, err error) {
	saved, err := r.job.Load(ctx, store.Reviews)
	if r.job.Kind == store.Rejudge {
		if saved, err = r.job.LatestReviews(ctx); errors.Is(err, store.ErrNotFound) {
			return nil, bot.ErrNoReviews
		}
	}
	if err == nil {
		err = json.Unmarshal(saved, &reviews)
	}
	return reviews, err
}

// fetch gets the job's revision and its base afresh for each step, since the reviews may have taken an hour.
func (r *run) fetch(ctx context.Context, state *publish.State) (err error) {
	if state.Closed || state.Head != r.job.Head || state.BaseRef != r.job.Base {
		return bot.ErrMoved
	}
	name := "first.git"
	if r.change.Repo != "" {
		name = "second.git"
	}
	r.change = child.Task{Dir: r.dir, Repo: filepath.Join(r.dir, name), Head: r.job.Head, Now: time.Now().UTC().Format(time.DateOnly)}
	if r.change.Base, err = r.Fetcher.Fetch(ctx, r.job.Pull, r.job.Revision, r.change.Repo); err != nil {
		return fmt.Errorf("fetching: %w", err)
	}
	return nil
}

// review runs the panel. It saves each answer as it comes, so that a crash costs only the unfinished ones, and all
// of them before the forge is asked anything more.
func (r *run) review(ctx context.Context, evidence judge.Evidence) (_ []schemas.Review, err error) {
	task := r.change
	task.Ledger, task.Fresh = evidence.Ledger, r.job.Kind == store.Rerun
	if task.Pull, err = r.snapshot(ctx, evidence.Pull); err != nil {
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
		return nil, err
	}
	saved, err := json.Marshal(reviews)
	if err != nil {
		return nil, err
	}
	return reviews, r.job.Save(ctx, store.Reviews, saved)
}

// judge saves the report's page, which the status links to, before anything is published.
func (r *run) judge(ctx context.Context, evidence judge.Evidence) (*engine.Result, error) {
	task := r.change
	task.Pull, task.Ledger = evidence.Pull, evidence.Ledger
	report, ledger, err := r.Child.Judge(ctx, task, evidence.Reviews)
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	if err := render.Write(&page, "html", report, render.Options{}); err != nil {
		return nil, bot.Final{Err: err}
	}
	err = errors.Join(r.job.Save(ctx, store.Page, []byte(r.Secrets.Redact(page.String()))), r.job.Judging(ctx), r.job.Renew(ctx))
	return &engine.Result{Report: report, Ledger: ledger}, err
}
