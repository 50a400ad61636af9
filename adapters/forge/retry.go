package forge

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	maxTries = 4
	maxWait  = 15 * time.Minute
	// limitWait is GitHub's rule for a rate limit that names no time.
	limitWait = time.Minute
	firstWait = 500 * time.Millisecond
)

// Sleeper waits for a time, or until the context ends. A nil one uses the clock.
type Sleeper func(context.Context, time.Duration) error

// Sleep waits.
func (s Sleeper) Sleep(ctx context.Context, d time.Duration) error {
	if s != nil {
		return s(ctx, d)
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

// spent marks an error that has had its tries, so that retries do not nest.
type spent struct{ error }

func (s spent) Unwrap() error { return s.error }

// Retry calls try until it succeeds or fails for good, and waits between calls as the forge asks.
func (s Sleeper) Retry(ctx context.Context, try func() error) error {
	for n := 0; ; n++ {
		err := try()
		if _, done := errors.AsType[spent](err); done || !Transient(err) {
			return err
		}
		if n+1 == maxTries {
			return spent{err}
		}
		wait := firstWait << n
		if e, _ := errors.AsType[*Error](err); e.Wait > 0 {
			wait = e.Wait
		} else if e.Limited {
			wait = limitWait << n
		}
		if wait > maxWait {
			return spent{fmt.Errorf("%w; it asks for a wait of %s, so run this again later", err, wait.Round(time.Second))}
		}
		if err := s.Sleep(ctx, wait); err != nil {
			return err
		}
	}
}

// rateLimit reads a refusal. Times are taken against the server's clock, which may not be ours.
func rateLimit(status int, header http.Header, message string) (limited bool, wait time.Duration) {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	after, exhausted := header.Get("Retry-After"), header.Get("X-Ratelimit-Remaining") == "0"
	if seconds, err := strconv.ParseInt(after, 10, 32); err == nil {
		wait = max(time.Duration(seconds)*time.Second, firstWait)
	} else if at, err := http.ParseTime(after); err == nil {
		wait = max(at.Sub(now), firstWait)
	} else if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && exhausted {
		wait = max(time.Unix(reset, 0).Sub(now), time.Second)
	}
	switch status {
	case http.StatusTooManyRequests:
		limited = true
	case http.StatusForbidden:
		limited = after != "" || exhausted || namesLimit(message)
	case http.StatusUnprocessableEntity:
		limited = strings.Contains(message, tooQuickly)
	}
	return limited, wait
}

// tooQuickly is how GitHub words its limit on creating content, which it reports as a failed validation.
const tooQuickly = "was submitted too quickly"

func namesLimit(message string) bool {
	return strings.Contains(strings.ToLower(message), "rate limit") || strings.Contains(message, tooQuickly)
}
