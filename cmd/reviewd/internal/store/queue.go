package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// Each kind of work has its own queue, so that an hour's review holds up neither a delivery nor a re-judge.
const (
	QueueInbox   = "inbox"
	QueueReview  = "review"
	QueueRejudge = "rejudge"
)

// InboxTicket lets one worker read a pull request's waiting deliveries, in order.
type InboxTicket struct{ Pull }

// Kind names the ticket for River.
func (InboxTicket) Kind() string { return "inbox" }

// JobTicket lets one worker run a job.
type JobTicket struct {
	Job int64 `json:"job"`
}

// Kind names the ticket for River.
func (JobTicket) Kind() string { return "job" }

// Work returns a River client that works the queues. Call it before the store is shared: from then on the store
// inserts through this client, which wakes its workers sooner.
func (s *Store) Work(config *river.Config) (*river.Client[*sql.Tx], error) {
	client, err := river.NewClient(s.driver, config)
	if err == nil {
		s.queue = client
	}
	return client, err
}

func (s *Store) ticket(ctx context.Context, q session, args river.JobArgs, queue string, delay time.Duration) (int64, error) {
	// The bot decides when to give up, because it has to say so on the pull request.
	options := &river.InsertOpts{Queue: queue, MaxAttempts: math.MaxInt16}
	// River schedules to the nearest few seconds, which would stretch a shorter delay.
	if delay >= time.Second {
		options.ScheduledAt = time.Now().Add(delay)
	}
	inserted, err := s.queue.InsertTx(ctx, q.tx, args, options)
	if err != nil {
		return 0, err
	}
	return inserted.Job.ID, nil
}

// Recover gives new tickets to the work of instances whose leases ran out, and returns how many. River itself
// would wait for the recovery timeout; by the time that it runs an old ticket again, the ticket opens nothing.
func (s *Store) Recover(ctx context.Context) (int, error) {
	jobs, err := s.direct().jobs(ctx, `state = 'running' AND lease_until < {now}`)
	if err != nil {
		return 0, err
	}
	var replacements []error
	for _, job := range jobs {
		replacements = append(replacements, s.recoverJob(ctx, job.ID, job.ticket))
	}
	// Only River knows of a ticket whose instance died between taking it and starting the work.
	taken, err := s.queue.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateRunning).First(10_000))
	if err != nil {
		return 0, err
	}
	for _, ticket := range taken.Jobs {
		var args struct {
			InboxTicket
			JobTicket
		}
		switch {
		case ticket.AttemptedAt == nil || time.Since(*ticket.AttemptedAt) < s.lease, json.Unmarshal(ticket.EncodedArgs, &args) != nil:
		case ticket.Kind == args.InboxTicket.Kind():
			replacements = append(replacements, s.recoverInbox(ctx, args.Pull, ticket.ID))
		default:
			replacements = append(replacements, s.recoverJob(ctx, args.Job, ticket.ID))
		}
	}
	recovered := 0
	for _, fault := range replacements {
		if fault == nil {
			recovered++
		} else if !errors.Is(fault, ErrLost) {
			err = fault
		}
	}
	return recovered, err
}

func (s *Store) recoverInbox(ctx context.Context, pull Pull, ticket int64) error {
	return s.locked(ctx, pull, func(q session) error {
		err := q.must(ctx, `UPDATE pulls SET ticket = 0 WHERE repo = $1 AND number = $2 AND ticket = $3 AND lease_until < {now}`,
			pull.Repo, pull.Number, ticket)
		if err != nil {
			return err
		}
		return s.dispatchInbox(ctx, q, pull)
	})
}

func (s *Store) recoverJob(ctx context.Context, id, ticket int64) error {
	const expired = `id = $1 AND ticket = $2 AND lease_until < {now}`
	job, err := s.direct().job(ctx, expired, id, ticket)
	if errors.Is(err, ErrNotFound) {
		return ErrLost
	}
	if err != nil {
		return err
	}
	return s.locked(ctx, job.Pull, func(q session) error {
		if err := q.must(ctx, `UPDATE jobs SET state = 'queued', ticket = 0, `+countCrash+` WHERE `+expired, id, ticket); err != nil {
			return err
		}
		return s.dispatch(ctx, q, job.Pull, 0)
	})
}

// countCrash notes that a job which is still running was left by its worker.
const countCrash = `failures = failures + CASE WHEN state = 'running' THEN 1 ELSE 0 END,
	detail = CASE WHEN state = 'running' THEN 'the instance that ran it stopped answering' ELSE detail END`

// dispatch ends a pull request's waiting jobs that were cancelled, and gives the oldest other one a ticket,
// unless a job has one.
func (s *Store) dispatch(ctx context.Context, q session, pull Pull, delay time.Duration) error {
	_, err := q.exec(ctx, `UPDATE jobs SET state = 'cancelled', detail = cancel, ticket = 0, finished_at = {now}
		WHERE repo = $1 AND number = $2 AND state = 'queued' AND cancel <> ''`, pull.Repo, pull.Number)
	if err != nil {
		return err
	}
	active, err := q.jobs(ctx, `repo = $1 AND number = $2 AND state IN ('queued', 'running') ORDER BY ticket DESC, id`,
		pull.Repo, pull.Number)
	if err != nil || len(active) == 0 || active[0].ticket != 0 {
		return err
	}
	next, queue := active[0], QueueReview
	if next.Kind == Rejudge {
		queue = QueueRejudge
	}
	ticket, err := s.ticket(ctx, q, JobTicket{Job: next.ID}, queue, delay)
	if err != nil {
		return err
	}
	return q.must(ctx, `UPDATE jobs SET ticket = $1, lease_until = 0 WHERE id = $2`, ticket, next.ID)
}
