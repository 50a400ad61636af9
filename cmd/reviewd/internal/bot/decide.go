package bot

import (
	"slices"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

// decide says what a delivery from someone who may send it leads to.
func decide(d *store.Delivery, now PullState, history store.History, automatic bool) store.Plan {
	plan := store.Plan{Revision: now.Revision, Why: ErrMoved.Error()}
	if !now.Open || history.Last.Head != now.Head {
		plan.Left = history.Last.Head
	}
	var current []store.Job
	for _, job := range history.Jobs {
		switch {
		case now.Open && job.Revision == now.Revision:
			current = append(current, job)
		case job.Active():
			plan.Cancel = append(plan.Cancel, job)
		}
	}
	if !now.Open {
		plan.Outcome, plan.Why = "the pull request is closed", "the pull request is closed"
		return plan
	}
	plan.Add, plan.Outcome = next(d, now, history, current, automatic)
	if plan.Add != "" {
		plan.Outcome = "queued a " + string(plan.Add)
	}
	return plan
}

// next returns the job to add to those of the current revision, or why there is none.
func next(d *store.Delivery, now PullState, history store.History, jobs []store.Job, automatic bool) (store.Kind, string) {
	has := func(test func(store.Job) bool) bool { return slices.ContainsFunc(jobs, test) }
	// A job that has not started will see whatever this delivery is about.
	waiting := func(j store.Job) bool { return j.State == store.Queued && j.Attempt == 0 }
	reviews := func(j store.Job) bool { return j.Kind != store.Rejudge }

	switch d.Action {
	case store.AskRerun:
		if has(func(j store.Job) bool { return j.Kind == store.Rerun && waiting(j) }) {
			return "", "a rerun is already queued"
		}
		return store.Rerun, ""
	case store.Retry, store.AskReview:
		if d.Action == store.Retry && d.Head != now.Head {
			return "", ErrMoved.Error()
		}
		if has(func(j store.Job) bool { return reviews(j) && j.Active() }) {
			return "", "a review is already under way"
		}
		return store.Review, ""
	}
	switch {
	case automatic && !has(reviews):
		return store.Review, ""
	case has(waiting):
		return "", "a job is already queued"
	case !has(reviews) && !mayHaveVerdict(history, now.Head):
		return "", "this revision has no review"
	case d.Action == store.Pushed && history.Last == now.Revision:
		return "", "this revision is known"
	}
	return store.Rejudge, ""
}

// mayHaveVerdict counts a job against another base, which can still publish in the moment before it is cancelled.
func mayHaveVerdict(history store.History, head string) bool {
	return history.JudgedHead == head || slices.ContainsFunc(history.Jobs, func(j store.Job) bool { return j.Head == head })
}
