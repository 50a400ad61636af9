package publish

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
	"github.com/reviewctl/reviewctl/schemas"
)

// A status belongs to a commit, which can be the head of several pull requests. So each description ends in the number
// of the pull request that it speaks for, and the commit's list of statuses holds the last word of each.
const (
	// withSummary ends a verdict that has a summary, and withoutSummary any other status.
	withSummary    = "; see #%d"
	withoutSummary = " (#%d)"
	// heldBack starts the status of a pull request that passes while another with the same head does not.
	heldBack = "merge, but "
	// maxDescription is GitHub's limit, in characters.
	maxDescription = 140
)

var (
	statusEnding = regexp.MustCompile(`(?:; see #| \(#)(\d+)\)?$`)
	bestFirst    = []forge.State{forge.Success, forge.Pending, forge.Errored, forge.Failure}
)

// Verdict is the state and description of the commit status for a report.
func Verdict(report *schemas.Report) (state forge.State, description string) {
	state, description = forge.Errored, string(report.Verdict)
	switch report.Verdict {
	case schemas.Merge:
		state = forge.Success
	case schemas.MergeWithFixes, schemas.Rework:
		state = forge.Failure
	}
	blockers, advised := 0, 0
	for _, f := range report.Findings {
		if f.Blocking {
			blockers++
		} else if f.WouldBlock != nil {
			advised++
		}
	}
	switch {
	case blockers == 1:
		description += ": 1 blocker"
	case blockers > 1:
		description += fmt.Sprintf(": %d blockers", blockers)
	case state == forge.Success && report.Change != nil && len(report.Change.Files) == 0:
		description += ": no file changes"
	}
	if advised > 0 {
		description += fmt.Sprintf(" (advisory rules would block %d)", advised)
	}
	return state, description
}

// status makes one that every forge accepts. GitHub refuses a character of four bytes.
func (t *Target) status(state forge.State, description, ending, targetURL string) forge.Status {
	description = strings.Map(func(r rune) rune {
		if r > 0xFFFF {
			return '?'
		}
		return r
	}, text.Line(description))
	ending = fmt.Sprintf(ending, t.options.Number)
	return forge.Status{Name: t.options.StatusName, State: state, Description: text.Clip(description, maxDescription-len(ending)) + ending, TargetURL: targetURL}
}

func sameStatus(a, b forge.Status) bool {
	return a.State == b.State && a.Description == b.Description && a.TargetURL == b.TargetURL
}

// SetStatus sets the commit status, unless it is already so. The commit need not be the head, so the head's
// own verdict should go through Publish.
func (t *Target) SetStatus(ctx context.Context, commit string, state forge.State, description, targetURL string) error {
	return t.ensureStatus(ctx, commit, t.status(state, description, withoutSummary, targetURL))
}

func (t *Target) ensureStatus(ctx context.Context, commit string, want forge.Status) error {
	err := t.options.Sleep.Retry(ctx, func() error {
		if now, err := t.latestStatus(ctx, commit); err != nil || sameStatus(now, want) {
			return err
		}
		return t.fence(ctx, func() error { return t.putStatus(ctx, commit, want) })
	})
	if forge.Unavailable(err) {
		return fmt.Errorf("%w: %w", ErrReadOnly, err)
	}
	return err
}

func (t *Target) putStatus(ctx context.Context, commit string, status forge.Status) error {
	creator, err := t.writer.SetStatus(ctx, commit, status)
	t.self = cmp.Or(t.self, creator)
	return err
}

// statuses is empty if the token may not read them, so ours is then set whether or not it is there.
func (t *Target) statuses(ctx context.Context, commit string) ([]forge.Status, error) {
	statuses, err := t.forge.Statuses(ctx, commit, t.options.StatusName)
	if forge.Unavailable(err) {
		return nil, nil
	}
	return statuses, err
}

func (t *Target) latestStatus(ctx context.Context, commit string) (forge.Status, error) {
	statuses, err := t.statuses(ctx, commit)
	return inForce(statuses), err
}

func inForce(statuses []forge.Status) forge.Status {
	if len(statuses) == 0 {
		return forge.Status{}
	}
	return statuses[len(statuses)-1]
}

// ownStates gives the state that each pull request would last have set if the commit were its alone.
func ownStates(statuses []forge.Status) map[int]forge.State {
	states := map[int]forge.State{}
	for _, status := range statuses {
		if ending := statusEnding.FindStringSubmatch(status.Description); ending != nil {
			number, _ := strconv.Atoi(ending[1])
			if states[number] = status.State; strings.HasPrefix(status.Description, heldBack) {
				states[number] = forge.Success
			}
		}
	}
	return states
}

// Passed says whether this pull request's last status on a commit was a pass.
func (t *Target) Passed(ctx context.Context, commit string) (bool, error) {
	statuses, err := t.statuses(ctx, commit)
	return ownStates(statuses)[t.options.Number] == forge.Success || inForce(statuses).State == forge.Success, err
}

// Siblings lists the other open pull requests whose head is this commit. If the forge cannot, it lists all others
// that have set a status on the commit.
func (t *Target) Siblings(ctx context.Context, head string) (numbers []int, err error) {
	lister, lists := t.forge.(forge.PullLister)
	if lists {
		numbers, err = lister.OpenPulls(ctx, head)
	}
	if !lists || unanswered(err) {
		var statuses []forge.Status
		statuses, err = t.statuses(ctx, head)
		numbers = slices.Collect(maps.Keys(ownStates(statuses)))
	}
	slices.Sort(numbers)
	return slices.DeleteFunc(numbers, func(n int) bool { return n == t.options.Number }), err
}

// verdictStatus is the report's own, unless that is a pass and a sibling has a worse one or none.
func (p *publication) verdictStatus(siblings []int, statuses []forge.Status) forge.Status {
	state, description := Verdict(p.report)
	states := ownStates(statuses)
	for _, number := range siblings {
		other, why := states[number], "does not pass"
		if !slices.Contains(bestFirst, other) || other == forge.Pending {
			other, why = forge.Pending, "has no verdict yet"
		}
		if slices.Index(bestFirst, other) > slices.Index(bestFirst, state) {
			state, description = other, fmt.Sprintf("%s#%d has the same commit and %s", heldBack, number, why)
		}
	}
	ending := withSummary
	if p.denial != nil {
		ending = withoutSummary
	}
	return p.status(state, description, ending, cmp.Or(p.targetURL, p.summaryURL))
}

// setVerdict looks again after its write if there are siblings, since one may have written since the first look.
func (p *publication) setVerdict(ctx context.Context) (err error) {
	const maxLooks = 3
	var siblings []int
	if p.report.Verdict == schemas.Merge {
		if siblings, err = p.Siblings(ctx, p.head); err != nil {
			return err
		}
	}
	for range maxLooks {
		statuses, err := p.statuses(ctx, p.head)
		now, want := inForce(statuses), p.verdictStatus(siblings, statuses)
		if strings.HasPrefix(want.Description, heldBack) {
			p.warn("the status is %s: %s", want.State, want.Description)
		}
		if err != nil || sameStatus(now, want) {
			return err
		}
		err = p.write(ctx, func() error {
			p.replaced, p.verdict = &now, want
			return p.putStatus(ctx, p.head, want)
		})
		if err != nil || len(siblings) == 0 || p.options.DryRun != nil {
			return err
		}
	}
	return nil
}
