package engine

import (
	"cmp"
	"time"

	"github.com/reviewctl/reviewctl/engine/internal/guard"
)

// DefaultTimeout bounds the loading of a policy, and the evaluation of a small change. Real ones take milliseconds.
const DefaultTimeout = 10 * time.Second

var (
	// ErrDeadline is wrapped by the error of a policy that ran too long.
	ErrDeadline = guard.ErrDeadline
	// ErrStillRunning is wrapped by the error of a policy that OPA could not interrupt. Its goroutine goes on, so
	// a server that loads policies it does not trust should do that in a process of its own.
	ErrStillRunning = guard.ErrStillRunning
)

// The time and the memory that an evaluation may take grow with its input.
const (
	timePerLine      = 50 * time.Microsecond
	timePerFinding   = 2 * time.Millisecond
	baseMemory       = 256 << 20
	memoryPerLine    = 2 << 10
	memoryPerFinding = 24 << 10
	// loadMemory leaves room for a diff and reviews that the program reads meanwhile.
	loadMemory = 512 << 20
)

func (in Input) limits() guard.Limits {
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
	more := time.Duration(lines)*timePerLine + time.Duration(findings)*timePerFinding
	return guard.Limits{
		Time:   cmp.Or(in.Timeout, DefaultTimeout) + more.Truncate(time.Second),
		Memory: uint64(baseMemory + lines*memoryPerLine + findings*memoryPerFinding),
	}
}
