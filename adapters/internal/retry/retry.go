// Package retry is the one loop in which adapters try a request again.
package retry

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
)

// FirstWait follows a first failure, if the server asks for nothing else.
const FirstWait = 500 * time.Millisecond

// Loop says how often to try, and how long to wait in between.
type Loop struct {
	Tries int
	// MaxWait, if set, is the longest wait that a server may ask for.
	MaxWait time.Duration
	// Wait says whether to try again after an error, and when. Retries counts those made so far.
	Wait  func(err error, retries int) (wait time.Duration, again bool)
	Sleep func(context.Context, time.Duration) error
}

// spent marks an error that has had its tries, so that loops do not nest.
type spent struct{ error }

func (s spent) Unwrap() error { return s.error }

// Do calls try until it succeeds or fails for good.
func (l Loop) Do(ctx context.Context, try func() error) error {
	for retries := 0; ; retries++ {
		err := try()
		if _, done := errors.AsType[spent](err); done || err == nil {
			return err
		}
		wait, again := l.Wait(err, retries)
		deadline, limited := ctx.Deadline()
		switch {
		case !again:
			return err
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case retries+1 >= l.Tries:
			return spent{err}
		case l.MaxWait > 0 && wait > l.MaxWait:
			return spent{fmt.Errorf("%w; it asks for a wait of %s, so run this again later", err, wait.Round(time.Second))}
		case limited && time.Until(deadline) < wait:
			return spent{fmt.Errorf("%w; the timeout leaves no time to wait %s and try again", err, wait.Round(time.Second))}
		}
		if err := l.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// Sleep waits for a time, or until the context ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

// After reads the wait that Retry-After asks for, in seconds or as a date.
func After(header http.Header) (wait time.Duration, ok bool) {
	after := header.Get("Retry-After")
	if wait, err := time.ParseDuration(after + "s"); err == nil && wait >= 0 {
		return wait, true
	}
	if at, err := http.ParseTime(after); err == nil {
		return Until(header, at), true
	}
	return 0, false
}

// Until is the wait for a time on the server's clock, which may not be ours.
func Until(header http.Header, at time.Time) time.Duration {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(at.Sub(now), 0)
}
