package panel

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/cmd/internal/judge"
	"github.com/reviewctl/reviewctl/schemas"
)

// job is a review or an examination, with the file that its review goes to.
type job struct {
	*model.Job
	name, file  string
	examination bool
}

// plan prepares a review, or an examination of some findings among a report's blockers.
func (p *panel) plan(reviewer *model.Reviewer, findings, blockers []schemas.ReportFinding) (job, error) {
	config := reviewer.Config()
	j := job{name: config.Name, file: fileName(config.Name) + ".json", examination: findings != nil}
	if j.examination {
		j.file = fileName(config.Name) + ".cross-examination.json"
	}
	task := p.task
	task.Examine, task.Blockers = findings, blockers
	task.Progress = func(text string) { p.report(Event{Reviewer: config.Name, Text: text}) }
	var err error
	j.Job, err = judge.Plan(p.session.Source, reviewer, task)
	return j, err
}

// runAll runs the jobs at once.
func (p *panel) runAll(ctx context.Context, jobs []job) ([]schemas.Review, error) {
	// If we are killed, the folder must not pass on the reviews that happened to finish.
	for _, j := range jobs {
		if err := p.out.save(j.file, j.Failure("it did not finish; run the review again")); err != nil {
			return nil, err
		}
	}
	reviews, faults := make([]schemas.Review, len(jobs)), make([]error, len(jobs))
	var running sync.WaitGroup
	for i, j := range jobs {
		running.Go(func() { reviews[i], faults[i] = p.run(ctx, j) })
	}
	running.Wait()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("the review was stopped: %w", context.Cause(ctx))
	}
	// A linter that is pointed at a changed file checks the base's, and would pass without a word.
	for i, review := range reviews {
		if files := model.Unseen(review); files != "" && review.Status != schemas.Failed && review.Purpose == "" {
			p.warn(jobs[i].name + " did not see the change's version of " + files)
		}
	}
	return reviews, errors.Join(faults...)
}

func (p *panel) run(ctx context.Context, j job) (schemas.Review, error) {
	key, err := j.Key(ctx)
	if err != nil {
		return schemas.Review{}, err
	}
	review, ok, err := p.reusable(ctx, j, key)
	if err != nil {
		return review, err
	}
	if ok {
		p.report(Event{Reviewer: j.name, Text: "reused: " + describe(review), Done: true})
		return review, p.out.save(j.file, review)
	}
	// What a fresh run was meant to replace must not come back if that run fails.
	p.out.forget(key)
	if !p.Deadline.IsZero() {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadlineCause(ctx, p.Deadline, errors.New("the panel's time ran out"))
		defer cancel()
	}
	review, finished := j.Run(ctx)
	if finished {
		err = p.out.keep(key, review)
	} else {
		key = ""
	}
	if p.Ended != nil {
		p.reporting.Lock()
		err = errors.Join(err, p.Ended(key, review))
		p.reporting.Unlock()
	}
	p.report(Event{Reviewer: j.name, Text: describe(review), Done: true})
	return review, errors.Join(err, p.out.save(j.file, review))
}

// reusable finds a finished review for a job.
func (p *panel) reusable(ctx context.Context, j job, key string) (review schemas.Review, ok bool, err error) {
	if review, ok = p.Kept[key]; ok || p.Fresh {
		return review, ok, nil
	}
	// The ledger's examinations have been used to choose this one's findings.
	if !j.examination {
		stored, err := j.Stored(ctx, p.ledger)
		if err != nil {
			return review, false, err
		}
		if len(stored) > 0 {
			// A fresh run may have finished what an earlier one left partial.
			return stored[max(0, slices.IndexFunc(stored, func(r schemas.Review) bool { return r.Status == schemas.Complete }))], true, nil
		}
	}
	review, ok = p.out.recall(key)
	return review, ok, nil
}

func describe(review schemas.Review) string {
	switch {
	case review.Status == schemas.Skipped:
		return "skipped: " + review.Summary
	case review.Status == schemas.Failed && len(review.Problems) > 0:
		return "failed: " + review.Problems[0].String()
	case review.Status == schemas.Failed:
		return "failed: " + cmp.Or(review.Summary, "it says so, and gives no cause")
	}
	facts := []string{string(review.Status), count(len(review.Findings), "finding")}
	if review.Purpose == schemas.CrossExamination {
		facts[1] = count(len(review.Assessments), "assessment")
	}
	usage := review.Usage
	facts = append(facts, fmt.Sprintf("%.1fs", usage.Seconds))
	if usage.ToolCalls > 0 {
		facts = append(facts, count(usage.ToolCalls, "tool call"))
	}
	if tokens := usage.InputTokens + usage.OutputTokens; tokens > 0 {
		facts = append(facts, count(tokens, "token"))
	}
	if usage.CostUSD > 0 {
		facts = append(facts, fmt.Sprintf("$%.3f", usage.CostUSD))
	}
	return strings.Join(facts, ", ")
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
