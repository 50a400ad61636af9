package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// Kind is what a job does.
type Kind string

// A Review reuses saved reviews, a Rerun reuses none, and a Rejudge calls no model.
const (
	Review  Kind = "review"
	Rerun   Kind = "rerun"
	Rejudge Kind = "rejudge"
)

// State is where a job is.
type State string

// The states of a job. A Skipped job is a re-judge that had nothing to judge.
const (
	Queued    State = "queued"
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
	Skipped   State = "skipped"
)

// States lists every state.
func States() []State { return []State{Queued, Running, Done, Failed, Cancelled, Skipped} }

// ErrNotFound is the error for a job or document that does not exist.
var ErrNotFound = errors.New("not found")

// Job is one review or re-judge of one revision.
type Job struct {
	ID int64 `json:"id"`
	Pull
	Revision
	Kind     Kind      `json:"kind"`
	State    State     `json:"state"`
	Verdict  string    `json:"verdict,omitempty"`
	Detail   string    `json:"detail,omitempty"`
	Sender   string    `json:"sender"`
	Owner    string    `json:"instance,omitempty"`
	Attempt  int       `json:"attempts"`
	Failures int       `json:"failures"`
	Created  time.Time `json:"created"`
	Finished time.Time `json:"finished,omitzero"`
	Link     string    `json:"-"` // the secret part of its report's address
	ticket   int64
}

// Active reports whether the job has yet to end.
func (j Job) Active() bool { return j.State == Queued || j.State == Running }

// NewLink returns a value for Job.Link that cannot be guessed.
func NewLink() string { return rand.Text() }

func (q session) jobs(ctx context.Context, where string, args ...any) ([]Job, error) {
	jobs := []Job{}
	err := q.each(ctx, func(rows *sql.Rows) error {
		var j Job
		var created, finished int64
		err := rows.Scan(&j.ID, &j.Repo, &j.Number, &j.Head, &j.Base, &j.Kind, &j.State, &j.Verdict, &j.Detail,
			&j.Sender, &j.Owner, &j.Attempt, &j.Failures, &created, &finished, &j.Link, &j.ticket)
		j.Created = time.UnixMilli(created).UTC()
		if finished != 0 {
			j.Finished = time.UnixMilli(finished).UTC()
		}
		jobs = append(jobs, j)
		return err
	}, `SELECT id, repo, number, head, base, kind, state, verdict, detail,
		sender, owner, attempt, failures, created_at, finished_at, link, ticket FROM jobs WHERE `+where, args...)
	return jobs, err
}

func (q session) job(ctx context.Context, where string, args ...any) (Job, error) {
	jobs, err := q.jobs(ctx, where, args...)
	if err != nil {
		return Job{}, err
	}
	if len(jobs) == 0 {
		return Job{}, ErrNotFound
	}
	return jobs[0], nil
}

// Filter selects jobs. A field at its zero value, other than Limit, selects all.
type Filter struct {
	Pull
	State State
	Limit int
}

// Jobs lists jobs, newest first.
func (s *Store) Jobs(ctx context.Context, f Filter) ([]Job, error) {
	return s.direct().jobs(ctx, `($1 = '' OR repo = $1) AND (CAST($2 AS BIGINT) = 0 OR number = $2) AND ($3 = '' OR state = $3)
		ORDER BY id DESC LIMIT $4`, f.Repo, f.Number, string(f.State), f.Limit)
}

// JobByLink finds the job whose report has this link.
func (s *Store) JobByLink(ctx context.Context, link string) (Job, error) {
	return s.direct().job(ctx, `link = $1`, link)
}

// Retry asks for a job that has ended to be done again, as a new job that reuses the reviews that were finished.
func (s *Store) Retry(ctx context.Context, id int64) (Job, error) {
	job, err := s.direct().job(ctx, `id = $1`, id)
	if err != nil {
		return job, fmt.Errorf("job %d: %w", id, err)
	}
	if job.Active() {
		return job, fmt.Errorf("job %d is still %s", id, job.State)
	}
	var now Revision
	err = s.direct().row(ctx, `SELECT head, base FROM pulls WHERE repo = $1 AND number = $2`, job.Repo, job.Number).
		Scan(&now.Head, &now.Base)
	if err != nil {
		return job, err
	}
	if now != job.Revision {
		return job, fmt.Errorf("%s has moved on since job %d; comment /reviewctl review on it", job.Pull, id)
	}
	// A job that failed after its reviews were saved needs only to be judged and published.
	action := Retry
	if _, err := s.Document(ctx, id, Reviews); job.Kind == Rejudge || job.State == Failed && err == nil {
		action = Discussed
	} else if err != nil && !errors.Is(err, ErrNotFound) {
		return job, err
	}
	_, err = s.Receive(ctx, Delivery{Pull: job.Pull, Digest: "retry " + rand.Text(), Action: action, Head: job.Head})
	return job, err
}

// Counts is the size of the backlog.
type Counts struct {
	Deliveries int
	Jobs       map[State]int
}

// Count returns how many deliveries wait, and how many jobs are in each state.
func (s *Store) Count(ctx context.Context) (Counts, error) {
	counts, q := Counts{Jobs: map[State]int{}}, s.direct()
	if err := q.row(ctx, `SELECT count(*) FROM deliveries WHERE outcome = ''`).Scan(&counts.Deliveries); err != nil {
		return counts, err
	}
	err := q.each(ctx, func(rows *sql.Rows) error {
		var state State
		var n int
		err := rows.Scan(&state, &n)
		counts.Jobs[state] = n
		return err
	}, `SELECT state, count(*) FROM jobs GROUP BY state`)
	return counts, err
}

// Prune deletes the jobs that ended and the deliveries that were read longer ago than age, with their documents.
// It returns the number of rows.
func (s *Store) Prune(ctx context.Context, age time.Duration) (int64, error) {
	var total int64
	// Small batches keep SQLite's one writer free for webhooks.
	for _, statement := range []string{
		`DELETE FROM jobs WHERE id IN (
			SELECT id FROM jobs WHERE state NOT IN ('queued', 'running') AND finished_at < {now} - $1 LIMIT 50)`,
		`DELETE FROM deliveries WHERE id IN (
			SELECT id FROM deliveries WHERE outcome <> '' AND received_at < {now} - $1 LIMIT 1000)`,
	} {
		for {
			deleted, err := s.direct().exec(ctx, statement, age.Milliseconds())
			if err != nil {
				return total, err
			}
			if deleted == 0 {
				break
			}
			total += deleted
		}
	}
	return total, nil
}
