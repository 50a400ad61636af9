// Package publish reads a pull request and publishes a report on it, in the same way for every forge.
//
// It keeps no state of its own. Each step compares what the forge shows with what the report calls for, so a
// step can be repeated after any failure, by this process or by another.
package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/reviewctl/reviewctl/adapters/forge"
	"github.com/reviewctl/reviewctl/adapters/text"
)

var (
	// ErrStale means that the pull request has another head than the one that was judged.
	ErrStale = errors.New("the report is stale")
	// ErrReadOnly means that the token may not write all of a publication.
	ErrReadOnly = errors.New("the token may not write to the pull request")
)

// Options name a pull request and say how to act on it.
type Options struct {
	// Kind helps to learn the token's account when the forge will not name it. It may be empty.
	Kind forge.Kind
	// Config is the one that the forge was made with. Its token is redacted from all that is published.
	forge.Config
	// Login is the token's account, such as my-app[bot]. If it is empty, the forge is asked.
	Login string
	// Key signs the ledger. With a key, a ledger that it did not sign is not believed.
	Key string
	// StatusName is the commit status's name, "reviewctl" if empty.
	StatusName string
	// Fence is called before every write, and an error from it ends all writing, a rollback's too. It should
	// fail when another process may have taken over, and not merely because there is a new head.
	Fence func(context.Context) error
	// ReadOnly keeps Read from setting a status to learn the token's account.
	ReadOnly bool
	// DryRun, if set, is told of each write instead of the forge.
	DryRun io.Writer
	// Warn is told of trouble that does not stop the work.
	Warn func(string)
}

// Target is one pull request. Make one for each job: it remembers some answers, and is not safe for concurrent use.
type Target struct {
	options Options
	forge   forge.Forge
	self    string
	asked   bool
	warned  map[string]bool
	// teamReader is nil if the forge knows no teams.
	teamReader forge.TeamReader
}

// New returns the target for a forge's pull request. It makes no request.
func New(f forge.Forge, o Options) *Target {
	teamReader, _ := f.(forge.TeamReader)
	if o.DryRun != nil {
		f = struct {
			forge.Reader
			forge.Writer
		}{f, dryRun{o.DryRun}}
	}
	o.StatusName = cmp.Or(o.StatusName, "reviewctl")
	return &Target{options: o, forge: f, self: o.Login, teamReader: teamReader, warned: map[string]bool{}}
}

// Forge gives single facts, such as the head or a person's permission.
func (t *Target) Forge() forge.Reader { return t.forge }

func (t *Target) warn(format string, args ...any) {
	if message := fmt.Sprintf(format, args...); t.options.Warn != nil && !t.warned[message] {
		t.warned[message] = true
		t.options.Warn(message)
	}
}

// pull reads the pull request, and explains the failures that a wrong setting causes.
func (t *Target) pull(ctx context.Context) (forge.Pull, error) {
	pull, err := t.forge.Pull(ctx)
	switch {
	case forge.Missing(err):
		err = fmt.Errorf("%w; check the forge's URL, the repository and the number, and that the token may read them", err)
	case forge.Answered(err, http.StatusUnauthorized):
		err = fmt.Errorf("%w; check the token", err)
	}
	if err != nil {
		return pull, fmt.Errorf("reading %s#%d: %w", t.options.Repo, t.options.Number, err)
	}
	return pull, nil
}

// current fails with ErrStale unless head is the pull request's.
func (t *Target) current(ctx context.Context, head string) (forge.Pull, error) {
	pull, err := t.pull(ctx)
	if err == nil && pull.Head != head {
		err = fmt.Errorf("%w: it judges %.12s, but the pull request's head is %.12s; judge that commit", ErrStale, head, pull.Head)
	}
	return pull, err
}

// fenced marks an error from the fence.
type fenced struct{ error }

func (f fenced) Unwrap() error { return f.error }

// fence lets one write through.
func (t *Target) fence(ctx context.Context, write func() error) error {
	if t.options.Fence != nil {
		if err := t.options.Fence(ctx); err != nil {
			return fenced{err}
		}
	}
	return write()
}

// SetStatus sets the commit status, unless it is already so. The commit need not be the head, so the head's
// own verdict should go through Publish.
func (t *Target) SetStatus(ctx context.Context, commit string, state forge.State, description, targetURL string) error {
	want := t.status(state, description, targetURL)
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

// latestStatus is empty if the token may not read statuses, so ours is then set whether or not it is there.
func (t *Target) latestStatus(ctx context.Context, commit string) (forge.Status, error) {
	statuses, err := t.forge.Statuses(ctx, commit, t.options.StatusName)
	switch {
	case forge.Unavailable(err):
		return forge.Status{}, nil
	case len(statuses) == 0:
		return forge.Status{}, err
	}
	return statuses[len(statuses)-1], err
}

func (t *Target) putStatus(ctx context.Context, commit string, status forge.Status) error {
	creator, err := t.forge.SetStatus(ctx, commit, status)
	t.self = cmp.Or(t.self, creator)
	return err
}

// status keeps to GitHub's limits: 140 characters, none of four bytes.
func (t *Target) status(state forge.State, description, targetURL string) forge.Status {
	description = strings.Map(func(r rune) rune {
		if r > 0xFFFF {
			return '?'
		}
		return r
	}, text.Line(description))
	return forge.Status{Name: t.options.StatusName, State: state, Description: text.Clip(description, 140), TargetURL: targetURL}
}

func sameStatus(a, b forge.Status) bool {
	return a.State == b.State && a.Description == b.Description && a.TargetURL == b.TargetURL
}
