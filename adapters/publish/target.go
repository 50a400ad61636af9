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
	"time"

	"github.com/reviewctl/reviewctl/adapters/forge"
)

var (
	// ErrStale means that the pull request has another head or base branch than the one that was judged.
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
	// CancelGrace is how long the process may go on once its context has ended. The default is two minutes.
	CancelGrace time.Duration
	// Warn is told of trouble that does not stop the work.
	Warn func(string)
}

// Target is one pull request. Make one for each job: it remembers some answers, and is not safe for concurrent use.
type Target struct {
	options Options
	forge   forge.Reader
	// writer is the forge, except in a dry run.
	writer forge.Writer

	// baseRef is the base branch that was first read, or that the report was judged for.
	baseRef string
	self    string
	asked   bool
	warned  map[string]bool
}

// New returns the target for a forge's pull request. It makes no request.
func New(f forge.Forge, o Options) *Target {
	var writer forge.Writer = f
	if o.DryRun != nil {
		writer = dryRun{o.DryRun}
	}
	o.StatusName, o.CancelGrace = cmp.Or(o.StatusName, "reviewctl"), cmp.Or(o.CancelGrace, rollbackTime)
	return &Target{options: o, forge: f, writer: writer, self: o.Login, warned: map[string]bool{}}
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
	t.baseRef = cmp.Or(t.baseRef, pull.BaseRef)
	return pull, nil
}

// current fails with ErrStale unless head is the pull request's, and its base branch is still the same. Against
// another base, the same head is another change.
func (t *Target) current(ctx context.Context, head string) (forge.Pull, error) {
	pull, err := t.pull(ctx)
	switch {
	case err != nil:
	case pull.Head != head:
		err = fmt.Errorf("%w: it judges %.12s, but the pull request's head is %.12s; judge that commit", ErrStale, head, pull.Head)
	case pull.BaseRef != t.baseRef:
		err = fmt.Errorf("%w: it judges a merge into %s, but the pull request's base is now %s; judge it again", ErrStale, t.baseRef, pull.BaseRef)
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
