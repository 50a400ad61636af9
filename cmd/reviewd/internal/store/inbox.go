package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// Pull names a pull request. Repo is "owner/name" in lower case.
type Pull struct {
	Repo   string `json:"repo"`
	Number int    `json:"number"`
}

func (p Pull) String() string { return fmt.Sprintf("%s#%d", p.Repo, p.Number) }

// Revision is what a review is of: a head commit, against a base branch.
type Revision struct {
	Head string `json:"head"`
	Base string `json:"base"`
}

// Action is what a delivery means to the bot.
type Action string

// The actions. Only the operator can ask for a Retry. A Pipeline is one of GitLab's, each of which needs the status.
const (
	Opened    Action = "opened"
	Pushed    Action = "pushed"
	Closed    Action = "closed"
	Discussed Action = "discussed"
	Pipeline  Action = "pipeline"
	AskReview Action = "review"
	AskRerun  Action = "rerun"
	Retry     Action = "retry"
)

// Delivery is an event on a pull request.
type Delivery struct {
	Pull
	ID       int64
	Digest   string // of the payload; a second delivery with this digest, or with this ForgeID, is a repeat
	ForgeID  string
	Action   Action
	Sender   string
	Head     string // as the event had it, if it did
	Received time.Time
}

var errRepeat = errors.New("repeated delivery")

// Receive stores a delivery and queues it to be read. It returns false for a repeat. One with no Number goes to
// each pull request that is known to have its Head.
func (s *Store) Receive(ctx context.Context, d Delivery) (bool, error) {
	if d.Number == 0 {
		return s.receiveOnHead(ctx, d)
	}
	err := s.locked(ctx, d.Pull, func(q session) error {
		added, err := q.exec(ctx, `INSERT INTO deliveries (digest, forge_id, repo, number, action, sender, head, received_at)
			VALUES ($1, nullif($2, ''), $3, $4, $5, $6, $7, {now}) ON CONFLICT DO NOTHING`,
			d.Digest, d.ForgeID, d.Repo, d.Number, string(d.Action), d.Sender, d.Head)
		if err != nil {
			return err
		}
		if added == 0 {
			return errRepeat
		}
		return s.dispatchInbox(ctx, q, d.Pull)
	})
	if errors.Is(err, errRepeat) {
		return false, nil
	}
	return err == nil, err
}

func (s *Store) receiveOnHead(ctx context.Context, d Delivery) (added bool, err error) {
	digest := d.Digest
	for d.ForgeID = ""; ; {
		err := s.direct().row(ctx, `SELECT number FROM pulls WHERE repo = $1 AND head = $2 AND number > $3 ORDER BY number LIMIT 1`,
			d.Repo, d.Head, d.Number).Scan(&d.Number)
		if errors.Is(err, sql.ErrNoRows) {
			return added, nil
		}
		if err != nil {
			return added, err
		}
		d.Digest = fmt.Sprint(digest, " ", d.Number)
		fresh, err := s.Receive(ctx, d)
		if added = added || fresh; err != nil {
			return added, err
		}
	}
}

func (s *Store) dispatchInbox(ctx context.Context, q session, pull Pull) error {
	var ticket int64
	err := q.row(ctx, `SELECT ticket FROM pulls WHERE repo = $1 AND number = $2`, pull.Repo, pull.Number).Scan(&ticket)
	if err != nil || ticket != 0 {
		return err
	}
	if ticket, err = s.ticket(ctx, q, InboxTicket{pull}, QueueInbox, 0); err != nil {
		return err
	}
	return q.must(ctx, `UPDATE pulls SET ticket = $3, lease_until = 0 WHERE repo = $1 AND number = $2`,
		pull.Repo, pull.Number, ticket)
}

// Inbox is one worker's hold on a pull request's deliveries. Its methods return ErrLost once another has it.
type Inbox struct {
	Pull
	store  *Store
	ticket int64
}

// Inbox returns the hold that a ticket gives.
func (s *Store) Inbox(pull Pull, ticket int64) *Inbox {
	return &Inbox{Pull: pull, store: s, ticket: ticket}
}

// Renew extends the hold.
func (in *Inbox) Renew(ctx context.Context) error { return in.renew(ctx, in.store.direct()) }

func (in *Inbox) renew(ctx context.Context, q session) error {
	return q.must(ctx, `UPDATE pulls SET lease_until = {now} + $4 WHERE repo = $1 AND number = $2 AND ticket = $3`,
		in.Repo, in.Number, in.ticket, in.store.lease.Milliseconds())
}

// Next returns the oldest waiting delivery. When there is none, it ends the hold and returns nil.
func (in *Inbox) Next(ctx context.Context) (*Delivery, error) {
	var next *Delivery
	err := in.store.locked(ctx, in.Pull, func(q session) error {
		if err := in.renew(ctx, q); err != nil {
			return err
		}
		d := Delivery{Pull: in.Pull}
		var received int64
		err := q.row(ctx, `SELECT id, action, sender, head, received_at FROM deliveries
			WHERE repo = $1 AND number = $2 AND outcome = '' ORDER BY id LIMIT 1`, in.Repo, in.Number).
			Scan(&d.ID, &d.Action, &d.Sender, &d.Head, &received)
		if errors.Is(err, sql.ErrNoRows) {
			return q.must(ctx, `UPDATE pulls SET ticket = 0 WHERE repo = $1 AND number = $2`, in.Repo, in.Number)
		}
		d.Received, next = time.UnixMilli(received), &d
		return err
	})
	return next, err
}

// History is what the bot knows of a pull request at one revision.
type History struct {
	Last       Revision // the revision that the previous delivery found
	JudgedHead string   // the last head that got a verdict
	Jobs       []Job    // the active ones, and the newest review of this revision that ended by itself
}

// History returns what is needed to decide what a delivery leads to.
func (in *Inbox) History(ctx context.Context, at Revision) (History, error) {
	var h History
	q := in.store.direct()
	// Jobs come first: one that ends between the two reads is then seen as active, or as judged, or as both.
	jobs, err := q.jobs(ctx, `repo = $1 AND number = $2 AND (state IN ('queued', 'running') AND cancel = '' OR id = (
		SELECT max(id) FROM jobs WHERE repo = $1 AND number = $2 AND head = $3 AND base = $4
			AND kind <> 'rejudge' AND state IN ('done', 'failed'))) ORDER BY id`, in.Repo, in.Number, at.Head, at.Base)
	if err != nil {
		return h, err
	}
	h.Jobs = jobs
	err = q.row(ctx, `SELECT head, base, judged_head FROM pulls WHERE repo = $1 AND number = $2`, in.Repo, in.Number).
		Scan(&h.Last.Head, &h.Last.Base, &h.JudgedHead)
	return h, err
}

// Plan is what a delivery leads to.
type Plan struct {
	Outcome  string   // in words, for the log
	Revision Revision // the pull request's, if it was read
	Cancel   []Job
	Why      string // why those are cancelled
	Add      Kind   // of the job to queue, if any
	Link     string // that job's
	Left     string // the head that the pull request has given up, by closing or by a push
}

// Settle carries out a plan and marks its delivery as read, all or nothing.
func (in *Inbox) Settle(ctx context.Context, d *Delivery, plan Plan) error {
	return in.store.locked(ctx, in.Pull, func(q session) error {
		if err := in.renew(ctx, q); err != nil {
			return err
		}
		if err := q.must(ctx, `UPDATE deliveries SET outcome = $2 WHERE id = $1 AND outcome = ''`, d.ID, plan.Outcome); err != nil {
			return err
		}
		if plan.Revision.Head == "" {
			return nil
		}
		err := q.must(ctx, `UPDATE pulls SET head = $3, base = $4 WHERE repo = $1 AND number = $2`,
			in.Repo, in.Number, plan.Revision.Head, plan.Revision.Base)
		if err != nil {
			return err
		}
		for _, job := range plan.Cancel {
			if _, err := q.exec(ctx, `UPDATE jobs SET cancel = $2 WHERE id = $1`, job.ID, plan.Why); err != nil {
				return err
			}
		}
		if plan.Add != "" {
			err := q.must(ctx, `INSERT INTO jobs (repo, number, head, base, kind, sender, link, created_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, {now})`,
				in.Repo, in.Number, plan.Revision.Head, plan.Revision.Base, string(plan.Add), d.Sender, plan.Link)
			if err != nil {
				return err
			}
		}
		return in.store.dispatch(ctx, q, in.Pull, 0)
	})
}
