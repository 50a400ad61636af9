package flow

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	_ "github.com/reviewctl/reviewctl/adapters/forge/gitea" // the built-in forges register themselves
	_ "github.com/reviewctl/reviewctl/adapters/forge/github"
	_ "github.com/reviewctl/reviewctl/adapters/forge/gitlab"
	"github.com/reviewctl/reviewctl/adapters/publish"
	"github.com/reviewctl/reviewctl/schemas"
)

// Pull is the pull request that is judged.
type Pull struct {
	Target *publish.Target
	// Publish is false if it is only read. The report then carries the ledger, for another job to publish.
	Publish bool
	// StatusURL is the status's link, or "" for the summary.
	StatusURL string
	// QueueCommit is set in a merge queue. That commit is no round of the pull request, and gets only a status.
	QueueCommit string
}

// Connect makes the forge of the options' kind. It makes no request.
func Connect(options publish.Options) (*publish.Target, error) {
	f, err := options.Kind.New(options.Config)
	if err != nil {
		return nil, err
	}
	return publish.New(f, options), nil
}

// ErrNothingToJudge ends a run that was only to judge again.
var ErrNothingToJudge = errors.New("there is nothing to judge again")

// CheckReviewed fails with ErrNothingToJudge if a verdict would only get in the way of a review that is still to come.
// A pass is always judged again, since its ledger may be gone.
func (p *Pull) CheckReviewed(ctx context.Context, state *publish.State) error {
	if state.Closed {
		return fmt.Errorf("%w: the pull request is closed", ErrNothingToJudge)
	}
	if n := len(state.Ledger.Rounds); n > 0 {
		if last := state.Ledger.Rounds[n-1]; last.Head == state.Head && cmp.Or(last.Target, state.BaseRef) == state.BaseRef {
			return nil
		}
	}
	if passed, err := p.Target.Passed(ctx, state.Head); passed || err != nil {
		return err
	}
	return fmt.Errorf("%w: the ledger has no review of %.12s against %s; wait for it, or run the review again", ErrNothingToJudge, state.Head, state.BaseRef)
}

func (p *Pull) publish(ctx context.Context, j publish.Judgement) (*schemas.Report, error) {
	if p.QueueCommit == "" {
		return p.Target.Publish(ctx, j, p.StatusURL)
	}
	if j.Report.Change == nil || j.Report.Change.Head != p.QueueCommit {
		return j.Report, fmt.Errorf("%w: it does not judge the merge queue's commit, %.12s", publish.ErrStale, p.QueueCommit)
	}
	state, description := publish.Verdict(j.Report)
	return j.Report, p.Target.SetStatus(ctx, p.QueueCommit, state, description, p.StatusURL)
}
