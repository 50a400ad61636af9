package publish

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/ledger"
	"github.com/reviewctl/reviewctl/schemas"
)

const (
	// The status of an earlier publication is searched on so many former heads or, if those are unknown, commits.
	recentHeads, recentCommits = 100, 10
	// superseded describes the status that takes back the one before it.
	superseded = "Superseded by a newer commit"
)

func (t *Target) seal(pull forge.Pull) ledger.Seal {
	return ledger.Seal{Pull: fmt.Sprintf("%d#%d", pull.RepoID, t.options.Number), Key: t.options.Key}
}

// recall reads the ledger from our summary. One that cannot be believed is an empty ledger, a loss and a doubt.
func (r *reading) recall(ctx context.Context, pull forge.Pull) ledger.Contents {
	published := r.find(ctx, pull)
	if published.Ledger == nil {
		published.Ledger = schemas.NewLedger()
	}
	r.heard = published.Ledger.Heard
	if published.Unchecked {
		r.warn("the ledger is signed, but no key is set, so it is not checked, and publishing would remove the signature")
	}
	if published.Loss != nil {
		doubt := schemas.Doubt{Kind: schemas.DoubtLedgerLost, Detail: published.Loss.Cause, AcceptedBy: r.acceptedBy(ctx, published.Loss, pull.Author)}
		if r.doubts = append(r.doubts, doubt); doubt.AcceptedBy == "" {
			r.warn("the ledger of earlier rounds %s; someone with write access, other than the author, accepts that by commenting: /reviewctl forget", doubt.Detail)
		}
	}
	return published
}

// acceptedBy is derived from the comments each time, like a decision. Policy may refuse the author's word, so
// anyone else's comes first.
func (r *reading) acceptedBy(ctx context.Context, loss *ledger.Loss, author string) (by string) {
	for _, comment := range r.commandComments() {
		forgets := slices.ContainsFunc(comment.commands, func(c Command) bool { return c.Verb == "forget" })
		if forgets && !comment.Created.Before(loss.Since) && r.mayWrite(ctx, comment.Author) && r.genuine(ctx, comment) {
			if by = comment.Author; !strings.EqualFold(by, author) {
				break
			}
		}
	}
	return by
}

func (r *reading) find(ctx context.Context, pull forge.Pull) ledger.Contents {
	lost := func(cause string, since time.Time) ledger.Contents {
		return ledger.Contents{Loss: &ledger.Loss{Cause: cause, Since: since.UTC()}}
	}
	summaries := r.summaries()
	if len(summaries) == 0 {
		if c, found := r.predecessor(); found {
			return lost(fmt.Sprintf("was published by %s, which is the account of another token", c.Author), c.Updated)
		}
		var last time.Time
		if last, r.err = r.lastTrace(ctx, pull.Head); r.err != nil || last.IsZero() {
			return ledger.Contents{}
		}
		return lost("is missing: the summary comment of an earlier publication is gone", last)
	}
	_, body, _ := cutMarker(summaries[0].Body, summaryMarker)
	fields, _, found := cutMarker(body, ledgerMarker)
	if !found {
		return lost("is missing from the summary comment", summaries[0].Updated)
	}
	published, err := r.seal(pull).Open(strings.Join(fields, " "))
	if err != nil {
		return lost(err.Error(), summaries[0].Updated)
	}
	return published
}

// predecessor finds a summary that an earlier token left. It is not believed, since such a login can be imitated.
func (r *reading) predecessor() (forge.Comment, bool) {
	isToken := r.options.Kind.IsTokenAccount
	for _, c := range slices.Backward(r.comments) {
		if isToken != nil && isToken(c.Author) && hasMarker(c.Body, summaryMarker) {
			return c, true
		}
	}
	return forge.Comment{}, false
}

// lastTrace is the time of the latest output that is only ever written after a summary.
func (r *reading) lastTrace(ctx context.Context, head string) (time.Time, error) {
	times := []time.Time{{}}
	for _, review := range r.submitted() {
		times = append(times, review.Submitted)
	}
	for _, p := range r.posted() {
		times = append(times, p.comment.Created)
	}
	commits, err := r.formerHeads(ctx, head)
	if err != nil {
		return time.Time{}, err
	}
	for _, commit := range commits {
		statuses, err := r.forge.Statuses(ctx, commit, r.options.StatusName)
		if refused(err) { // a commit that was pushed away may be gone
			continue
		}
		if err != nil {
			return time.Time{}, err
		}
		if verdict, found := r.lastVerdict(statuses); found {
			times = append(times, verdict.Created)
			break
		}
	}
	return slices.MaxFunc(times, time.Time.Compare), nil
}

// formerHeads starts with the head, and goes back in time.
func (t *Target) formerHeads(ctx context.Context, head string) (heads []string, err error) {
	var commits []string
	lister, lists := t.forge.(forge.HeadLister)
	if lists {
		commits, err = lister.FormerHeads(ctx, t.options.StatusName)
	}
	if !lists || unanswered(err) {
		commits, err = t.forge.Commits(ctx, head, recentCommits)
	}
	if err != nil && !refused(err) {
		return nil, err
	}
	for _, commit := range slices.Backward(append(commits, head)) {
		if len(heads) < recentHeads && !slices.Contains(heads, commit) {
			heads = append(heads, commit)
		}
	}
	return heads, nil
}

// lastVerdict looks under the later statuses too, since a new review sets its own before it reads the ledger.
func (t *Target) lastVerdict(statuses []forge.Status) (forge.Status, bool) {
	for i, status := range slices.Backward(statuses) {
		takenBack := i+1 < len(statuses) && strings.HasPrefix(statuses[i+1].Description, superseded)
		if strings.HasSuffix(status.Description, fmt.Sprintf(withSummary, t.options.Number)) && !takenBack {
			return status, true
		}
	}
	return forge.Status{}, false
}
