package judge

import (
	"cmp"
	"context"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/reviewctl/reviewctl/engine"
)

// DefaultTimeout bounds an evaluation. Real ones take milliseconds.
const DefaultTimeout = 10 * time.Second

// The memory that an evaluation may add to the heap grows with its input.
const (
	baseMemory       = 256 << 20
	memoryPerLine    = 2 << 10
	memoryPerFinding = 24 << 10
)

const (
	memoryPollInterval = 10 * time.Millisecond
	// stopGrace is how long a rule gets to stop. Some of OPA's built-ins cannot be interrupted.
	stopGrace = 2 * time.Second
)

// Guard runs the engine within a deadline and a memory budget, which the engine cannot keep itself, as it has no clock.
func Guard[T any](ctx context.Context, in engine.Input, timeout time.Duration, run func(context.Context, engine.Input) (T, error)) (T, error) {
	return guard(ctx, in, Options{Timeout: timeout}, run)
}

func guard[T any](ctx context.Context, in engine.Input, o Options, run func(context.Context, engine.Input) (T, error)) (T, error) {
	timeout := cmp.Or(o.Timeout, DefaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout,
		fmt.Errorf("the policy ran past its deadline of %s; mend the rule%s", timeout, o.advice(", or raise --policy-timeout")))
	defer cancel()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)

	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	budget, start := memoryBudget(in), heapBytes()
	go func() {
		value, err := run(ctx, in)
		done <- outcome{value, err}
	}()

	poll := time.NewTicker(memoryPollInterval)
	defer poll.Stop()
	var graceEnds time.Time
	for {
		select {
		case result := <-done:
			return result.value, result.err
		case <-poll.C:
		}
		heap := heapBytes()
		if heap > start+budget {
			stop(fmt.Errorf("the policy took more than its %d MiB of memory; mend the rule", budget>>20))
		}
		if ctx.Err() == nil {
			continue
		}
		if graceEnds.IsZero() {
			graceEnds = time.Now().Add(stopGrace)
		}
		// One built-in can ask for gigabytes at once, and would fill them before its grace is over.
		if time.Now().After(graceEnds) || heap > start+2*budget {
			var none T
			return none, context.Cause(ctx)
		}
	}
}

func memoryBudget(in engine.Input) uint64 {
	lines, findings := 0, 0
	for _, review := range in.Reviews {
		findings += len(review.Findings)
	}
	if in.Ledger != nil {
		for _, round := range in.Ledger.Rounds {
			findings += len(round.Findings)
		}
	}
	if in.Change != nil {
		for _, file := range in.Change.Files {
			for _, hunk := range file.Hunks {
				lines += len(hunk.Lines)
			}
		}
	}
	return uint64(baseMemory + lines*memoryPerLine + findings*memoryPerFinding)
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
