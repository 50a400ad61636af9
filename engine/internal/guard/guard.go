// Package guard stops a policy that takes too long or too much memory. It is the one part of the engine that
// watches the clock, and it can only turn a run into an error, never change a verdict.
package guard

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/reviewctl/reviewctl/engine/internal/parallel"
)

// The causes that a caller may test for.
var (
	ErrDeadline     = errors.New("the policy ran past its deadline")
	ErrStillRunning = errors.New("the policy could not be stopped")
)

const (
	pollInterval = 10 * time.Millisecond
	// The time and memory that a rule gets to stop in. OPA's compiler and some built-ins cannot be interrupted.
	stopGrace   = 2 * time.Second
	memoryGrace = 128 << 20
)

// Limits bound one run. Memory is what it may add to the heap and the stacks, in bytes.
type Limits struct {
	Time   time.Duration
	Memory uint64
}

// stopped adds causes to an error without changing its words.
type stopped struct {
	error
	causes []error
}

func (s stopped) Unwrap() []error { return append(s.causes, s.error) }

// Run calls run, and cancels its context when it passes a limit.
func Run[T any](ctx context.Context, limits Limits, run func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limits.Time, fmt.Errorf("%w of %s; mend the rule", ErrDeadline, limits.Time))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	var value, none T
	var err error
	done, ceiling := make(chan struct{}), usedBytes()+limits.Memory
	go func() {
		defer close(done)
		defer parallel.Recover(&err)
		value, err = run(ctx)
	}()

	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for grace := stopGrace; grace > 0; {
		select {
		case <-done:
			if err != nil && ctx.Err() != nil {
				return none, stopped{err, []error{context.Cause(ctx)}}
			}
			return value, err
		case <-poll.C:
		}
		if exceeds(ceiling) {
			stop(fmt.Errorf("the policy took more than its %d MiB of memory; mend the rule", limits.Memory>>20))
			// One built-in can ask for gigabytes at once, and would fill them before its grace is over.
			if usedBytes() > ceiling+memoryGrace {
				break
			}
		}
		if ctx.Err() != nil {
			grace -= pollInterval
		}
	}
	return none, stopped{context.Cause(ctx), []error{ErrStillRunning}}
}

// exceeds collects garbage before it says yes, since a program with a large heap lets much of it pile up.
func exceeds(ceiling uint64) bool {
	if usedBytes() <= ceiling {
		return false
	}
	runtime.GC()
	return usedBytes() > ceiling
}

// usedBytes counts stacks too, so that a deep recursion is stopped before the runtime ends it with a stack trace.
func usedBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}
