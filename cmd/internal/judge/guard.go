package judge

import (
	"cmp"
	"context"
	"fmt"
	"runtime/metrics"
	"time"

	"github.com/reviewctl/reviewctl/engine"
)

// Rego's time built-ins read "Local", and zone names such as EST, in the machine's time zone.
func init() { time.Local = time.UTC }

// DefaultTimeout bounds the loading of a policy, and an evaluation. Real ones take milliseconds.
const DefaultTimeout = 10 * time.Second

// The memory that an evaluation may add to the heap grows with its input.
const (
	baseMemory       = 256 << 20
	memoryPerLine    = 2 << 10
	memoryPerFinding = 24 << 10
)

// loadMemory leaves room for the diff and the reviews, which are read while the policy loads.
const loadMemory = 512 << 20

const (
	memoryPollInterval = 10 * time.Millisecond
	// The time and memory that a rule gets to stop in. OPA's compiler and some built-ins cannot be interrupted.
	stopGrace   = 2 * time.Second
	memoryGrace = 128 << 20
)

// abandoned is the error of work that did not stop when told to. It goes on until the program exits.
type abandoned struct{ error }

func (a abandoned) Unwrap() error { return a.error }

// LoadPolicy is engine.LoadPolicy within a deadline and a memory budget. Forty lines of Rego can keep OPA's
// compiler busy for years.
func LoadPolicy(ctx context.Context, source engine.PolicySource, org *engine.PolicySource, o Options) (*engine.Policy, error) {
	policy, err := within(ctx, o, loadMemory, func(context.Context) (*engine.Policy, error) { return engine.LoadPolicy(source, org) })
	if err != nil {
		return nil, err
	}
	return policy, checkAdapters(policy, source)
}

// Guard runs the engine within a deadline and a memory budget, which the engine cannot keep itself, as it has no clock.
func Guard[T any](ctx context.Context, in engine.Input, o Options, run func(context.Context, engine.Input) (T, error)) (T, error) {
	return within(ctx, o, memoryBudget(in), func(ctx context.Context) (T, error) { return run(ctx, in) })
}

func within[T any](ctx context.Context, o Options, budget uint64, run func(context.Context) (T, error)) (T, error) {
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
	start := usedBytes()
	go func() {
		defer func() {
			if fault := recover(); fault != nil {
				done <- outcome{err: fmt.Errorf("reviewctl or OPA has a fault: %v; please report it, with the policy and the input", fault)}
			}
		}()
		value, err := run(ctx)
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
		used := usedBytes()
		if used > start+budget {
			stop(fmt.Errorf("the policy took more than its %d MiB of memory; mend the rule", budget>>20))
		}
		if ctx.Err() == nil {
			continue
		}
		if graceEnds.IsZero() {
			graceEnds = time.Now().Add(stopGrace)
		}
		// One built-in can ask for gigabytes at once, and would fill them before its grace is over.
		if time.Now().After(graceEnds) || used > start+budget+memoryGrace {
			var none T
			return none, abandoned{context.Cause(ctx)}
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

// usedBytes counts stacks too, so that a deep recursion is stopped before the runtime ends it with a stack trace.
func usedBytes() uint64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() + samples[1].Value.Uint64()
}
