package forge

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/reviewctl/reviewctl/adapters/internal/retry"
)

const (
	maxTries = 4
	maxWait  = 15 * time.Minute
	// limitWait is GitHub's rule for a rate limit that names no time.
	limitWait = time.Minute
)

// Sleeper waits for a time, or until the context ends. A nil one uses the clock.
type Sleeper func(context.Context, time.Duration) error

// Sleep waits.
func (s Sleeper) Sleep(ctx context.Context, d time.Duration) error {
	if s != nil {
		return s(ctx, d)
	}
	return retry.Sleep(ctx, d)
}

// Retry calls try until it succeeds or fails for good, and waits between calls as the forge asks.
func (s Sleeper) Retry(ctx context.Context, try func() error) error {
	return retry.Loop{Tries: maxTries, MaxWait: maxWait, Wait: waitAfter, Sleep: s.Sleep}.Do(ctx, try)
}

func waitAfter(err error, retries int) (wait time.Duration, again bool) {
	switch e, _ := errors.AsType[*Error](err); {
	case !Transient(err):
		return 0, false
	case e.Wait > 0:
		return e.Wait, true
	case e.Limited:
		return limitWait << retries, true
	}
	return retry.FirstWait << retries, true
}

// rateLimit reads a refusal.
func rateLimit(status int, header http.Header, message string) (limited bool, wait time.Duration) {
	exhausted := header.Get("X-Ratelimit-Remaining") == "0"
	if asked, ok := retry.After(header); ok {
		wait = max(asked, retry.FirstWait)
	} else if reset, err := strconv.ParseInt(header.Get("X-Ratelimit-Reset"), 10, 64); err == nil && exhausted {
		wait = max(retry.Until(header, time.Unix(reset, 0)), time.Second)
	}
	switch status {
	case http.StatusTooManyRequests:
		limited = true
	case http.StatusForbidden:
		limited = header.Get("Retry-After") != "" || exhausted || namesLimit(message)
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
