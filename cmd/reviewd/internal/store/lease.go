package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

var (
	// ErrLost means that the work belongs to another worker now, or has ended.
	ErrLost = errors.New("this instance no longer holds the job")
	// ErrCancelled means that the job is still this worker's, but must stop.
	ErrCancelled = errors.New("the job was cancelled")
)

// Lease is one worker's hold on a job. The job's attempt number is its fence: every claim raises it, and every
// write of an earlier holder then fails with ErrLost.
type Lease struct {
	Job
	store *Store
}

// held is the condition that lease ($1, $2) still holds.
const held = `id = $1 AND attempt = $2 AND state = 'running'`

// Claim starts a job, if ticket is its current one.
func (s *Store) Claim(ctx context.Context, id, ticket int64, owner string) (*Lease, error) {
	job, err := s.direct().job(ctx, `id = $1 AND ticket = $2`, id, ticket)
	if errors.Is(err, ErrNotFound) {
		return nil, ErrLost
	}
	if err != nil {
		return nil, err
	}
	err = s.locked(ctx, job.Pull, func(q session) error {
		err := q.must(ctx, `UPDATE jobs SET state = 'running', attempt = attempt + 1, owner = $3, lease_until = {now} + $4, `+
			countCrash+` WHERE id = $1 AND ticket = $2`, id, ticket, owner, s.lease.Milliseconds())
		if err != nil {
			return err
		}
		job, err = q.job(ctx, `id = $1`, id)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Lease{Job: job, store: s}, nil
}

// Renew extends the lease, and fails if the job must stop. A write to the forge that follows it has a whole lease
// to arrive before anyone else can start.
func (l *Lease) Renew(ctx context.Context) error {
	var cancel string
	err := l.store.direct().row(ctx, `UPDATE jobs SET lease_until = {now} + $3 WHERE `+held+` RETURNING cancel`,
		l.ID, l.Attempt, l.store.lease.Milliseconds()).Scan(&cancel)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return ErrLost
	case err == nil && cancel != "":
		return ErrCancelled
	}
	return err
}

// Finish ends the job and lets the pull request's next one start.
func (l *Lease) Finish(ctx context.Context, state State, verdict, detail string) error {
	return l.store.locked(ctx, l.Pull, func(q session) error {
		err := q.must(ctx, `UPDATE jobs SET state = $3, verdict = $4, ticket = 0, finished_at = {now},
			detail = CASE WHEN $3 = 'cancelled' AND cancel <> '' THEN cancel ELSE $5 END WHERE `+held,
			l.ID, l.Attempt, string(state), verdict, detail)
		if err != nil {
			return err
		}
		return l.store.dispatch(ctx, q, l.Pull, 0)
	})
}

// Release puts the job back, to start again after delay with this count of failures.
func (l *Lease) Release(ctx context.Context, delay time.Duration, failures int, detail string) error {
	return l.store.locked(ctx, l.Pull, func(q session) error {
		err := q.must(ctx, `UPDATE jobs SET state = 'queued', ticket = 0, failures = $3, detail = $4 WHERE `+held,
			l.ID, l.Attempt, failures, detail)
		if err != nil {
			return err
		}
		return l.store.dispatch(ctx, q, l.Pull, delay)
	})
}

// Judging notes that the job's head is about to get a verdict. The note outlives the job, so that a verdict
// whose reviews are gone can be withdrawn.
func (l *Lease) Judging(ctx context.Context) error {
	return l.write(ctx, `UPDATE pulls SET judged_head = $3 WHERE repo = $1 AND number = $2`, l.Repo, l.Number, l.Head)
}

// Judged reports whether the job's head is the last that got a verdict.
func (l *Lease) Judged(ctx context.Context) (bool, error) {
	var head string
	err := l.store.direct().row(ctx, `SELECT judged_head FROM pulls WHERE repo = $1 AND number = $2`, l.Repo, l.Number).Scan(&head)
	return head == l.Head, err
}

// write runs a statement if the lease still holds.
func (l *Lease) write(ctx context.Context, statement string, args ...any) error {
	return l.store.locked(ctx, l.Pull, func(q session) error {
		err := q.must(ctx, `UPDATE jobs SET lease_until = {now} + $3 WHERE `+held, l.ID, l.Attempt, l.store.lease.Milliseconds())
		if err != nil {
			return err
		}
		return q.must(ctx, statement, args...)
	})
}
