package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/reviewctl/reviewctl/cmd/reviewd/internal/store"
)

const (
	deliveryTimeout = 2 * time.Minute
	// giveUpAfter is how long the bot waits for a forge that keeps failing.
	giveUpAfter = 24 * time.Hour
	// longestPause is the most that lies between two tries.
	longestPause = 5 * time.Minute
	// apiLag is how many pauses the forge's API gets to catch up with a push that its webhook announced.
	apiLag = 3
)

// readInbox reads one pull request's deliveries in order. Each sees the pull request as it is now, so their order
// of arrival cannot bring back an old head.
func (b *Bot) readInbox(ctx context.Context, ticket *river.Job[store.InboxTicket]) error {
	inbox := b.Store.Inbox(ticket.Args.Pull, ticket.ID)
	ctx, release := b.hold(ctx, inbox.Renew)
	defer release()
	for {
		d, err := inbox.Next(ctx)
		if err == nil && d != nil {
			err = b.read(ctx, inbox, d)
		}
		switch {
		case errors.Is(err, store.ErrLost), err == nil && d == nil:
			return nil
		case err != nil:
			b.Log.Warn("cannot read a delivery yet", "pull", inbox.String(), "error", err)
			wait := b.pause
			if d != nil {
				wait = min(max(wait, time.Since(d.Received)/2), longestPause)
			}
			return river.JobSnooze(wait)
		}
	}
}

func (b *Bot) read(ctx context.Context, inbox *store.Inbox, d *store.Delivery) error {
	limited, cancel := context.WithTimeout(ctx, deliveryTimeout)
	defer cancel()
	plan, err := b.plan(limited, inbox, d)
	if errors.Is(err, ErrNoAccess) || err != nil && time.Since(d.Received) > giveUpAfter {
		b.Log.Error("gave up on a delivery", "pull", d.String(), "error", err)
		plan, err = store.Plan{Outcome: "failed"}, nil
	}
	if err != nil {
		return err
	}
	// The status comes first. Afterwards it could land on top of the job's verdict.
	if plan.Add == store.Review || plan.Add == store.Rerun {
		b.announce(limited, inbox, plan.Revision.Head, Status{Pending: true, Description: "Review queued", URL: b.Config.ReportURL(plan.Link)})
	}
	if err := inbox.Settle(ctx, d, plan); err != nil {
		return err
	}
	b.Log.Info("delivery", "pull", d.String(), "action", d.Action, "sender", d.Sender, "outcome", plan.Outcome)
	for _, job := range plan.Cancel {
		if job.Kind != store.Rejudge && (job.Head != plan.Revision.Head || plan.Add != store.Review && plan.Add != store.Rerun) {
			b.announce(limited, inbox, job.Head, Status{Description: "Review cancelled: " + plan.Why, URL: b.Config.ReportURL(job.Link)})
		}
	}
	if plan.Left != "" {
		b.rejudgeSiblings(limited, d, plan.Left)
	}
	return nil
}

// rejudgeSiblings lifts the status of a head that this pull request no longer holds back. After a failure the
// status is only too strict, until the sibling's next event.
func (b *Bot) rejudgeSiblings(ctx context.Context, d *store.Delivery, head string) {
	numbers, err := b.Forge.Siblings(ctx, d.Pull, head)
	for _, number := range numbers {
		sibling := store.Pull{Repo: d.Repo, Number: number}
		_, refused := b.Store.Receive(ctx, store.Delivery{Pull: sibling, Action: store.Discussed, Digest: fmt.Sprint("sibling ", number, " of ", d.ID)})
		err = errors.Join(err, refused)
	}
	if err != nil {
		b.Log.Warn("cannot judge the pull requests with the same head again", "pull", d.String(), "error", err)
	}
}

// announce sets a status that no verdict depends on, so a failure is only logged.
func (b *Bot) announce(ctx context.Context, inbox *store.Inbox, head string, status Status) {
	status.Fence = inbox.Renew
	if err := b.Forge.SetStatus(ctx, inbox.Pull, head, status); err != nil {
		b.Log.Warn("cannot set a status", "pull", inbox.String(), "error", err)
	}
}

func (b *Bot) plan(ctx context.Context, inbox *store.Inbox, d *store.Delivery) (store.Plan, error) {
	if refusal, err := b.refuse(ctx, d); refusal != "" || err != nil {
		return store.Plan{Outcome: refusal}, err
	}
	now, err := b.Forge.Pull(ctx, d.Pull)
	if err != nil {
		return store.Plan{}, err
	}
	if d.Action == store.Pushed && d.Head != "" && d.Head != now.Head && time.Since(d.Received) < apiLag*b.pause {
		return store.Plan{}, errors.New("the forge does not show the pushed head")
	}
	if d.Action == store.Pipeline && !now.Ungated {
		return store.Plan{Outcome: "the pipeline needs no status"}, nil
	}
	history, err := inbox.History(ctx, now.Revision)
	if err != nil {
		return store.Plan{}, err
	}
	automatic, err := b.automatic(ctx, d, now, history)
	plan := decide(d, now, history, automatic)
	plan.Link = store.NewLink()
	// Should this land on top of a running job's verdict, the re-judge that a pipeline leads to sets that again.
	unguarded := now.Ungated && (d.Action == store.Pipeline || len(history.Jobs) == 0 && plan.Add == "")
	// No job is coming to replace a pass that the commit got in another pull request.
	arrived := d.Action == store.Opened || d.Action == store.Pushed
	if err == nil && !unguarded && arrived && now.Open && plan.Add == "" && !mayHaveVerdict(history, now.Head) {
		unguarded, err = b.Forge.Passed(ctx, d.Pull, now.Head)
	}
	if err == nil && unguarded {
		err = b.Forge.SetStatus(ctx, d.Pull, now.Head, Status{Pending: true, Description: "No verdict yet; /reviewctl review asks for one", Fence: inbox.Renew})
	}
	return plan, err
}

// refuse says why a delivery must have no effect at all, or returns "".
func (b *Bot) refuse(ctx context.Context, d *store.Delivery) (string, error) {
	if !b.Config.Allows(d.Repo) {
		return "the repository is no longer served", nil
	}
	login, err := b.Forge.Login(ctx)
	if err != nil {
		return "", err
	}
	if strings.EqualFold(d.Sender, login) {
		return "the event is the bot's own", nil
	}
	if d.Action == store.AskReview || d.Action == store.AskRerun {
		if allowed, err := b.Forge.CanWrite(ctx, d.Pull, d.Sender); err != nil || !allowed {
			return "refused: the sender has no write access", err
		}
	}
	return "", nil
}

// automatic reports whether the config has this delivery start a review with no command.
func (b *Bot) automatic(ctx context.Context, d *store.Delivery, now PullState, history store.History) (bool, error) {
	var event string
	switch {
	case d.Action == store.Opened:
		event = "open"
	case d.Action == store.Pushed, history.Last.Base != "" && history.Last.Base != now.Base:
		event = "push"
	}
	if !slices.Contains(b.Config.ReviewOn, event) || now.Draft && !b.Config.ReviewDrafts {
		return false, nil
	}
	if b.Config.ReviewFor == "anyone" {
		return true, nil
	}
	// A writer's event vouches only for the head that it names.
	if d.Sender == "" || d.Head != now.Head {
		return false, nil
	}
	return b.Forge.CanWrite(ctx, d.Pull, d.Sender)
}
