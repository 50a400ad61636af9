package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// The pause between two readings doubles. At about ten requests a reading, the longest takes under a third of the
// thousand requests an hour that a GitHub job has.
const (
	firstPause   = time.Second
	longestPause = 2 * time.Minute
)

// awaitBots reads the pull request until its hosted bots have finished on the head, the head has moved, or --wait is
// over. The verdict then says who is missing. It returns the last reading.
func (r *judgement) awaitBots(ctx context.Context, pull *schemas.Pull) (*schemas.Pull, error) {
	if r.pr.wait == 0 {
		return pull, nil
	}
	head, deadline, shown := r.session.BotsHead(pull), time.Now().Add(r.pr.wait), ""
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		names := strings.Join(r.session.Bots.Awaited(pull, head), ", ")
		left := time.Until(deadline)
		if names == "" || left <= 0 || pull.Head != head {
			return pull, nil
		}
		if names != shown {
			shown = names
			r.showProgress(forge.Pending, "Waiting for "+names)
			fmt.Fprintf(r.cmd.ErrOrStderr(), "reviewctl: waiting up to %s for %s\n", left.Round(time.Second), text.Line(names))
		}
		select {
		case <-time.After(min(pause, left)):
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		state, err := r.onForge.Target.Read(ctx)
		if err != nil {
			return nil, err
		}
		pull = state.Pull
	}
}
