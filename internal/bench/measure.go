package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// step is one process. A run counts only if it ends with the expected code, so that a refusal never looks fast.
type step struct {
	argv  []string
	stdin string
	code  int
}

// subject is what is timed: some processes in a row.
type subject struct {
	dir     string
	steps   []step
	prepare func()

	times  []time.Duration
	memory []int64
}

// interleave runs the subjects in turn, so that a busy moment slows them all alike. The first turn only warms up.
func interleave(ctx context.Context, turns int, subjects ...*subject) {
	for turn := range turns + 1 {
		for _, s := range subjects {
			elapsed, peak := s.run(ctx)
			if turn > 0 {
				s.times, s.memory = append(s.times, elapsed), append(s.memory, peak)
			}
		}
	}
}

func (s *subject) run(ctx context.Context) (elapsed time.Duration, peak int64) {
	if s.prepare != nil {
		s.prepare()
	}
	for _, step := range s.steps {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, step.argv[0], step.argv[1:]...)
		cmd.Dir, cmd.Stderr = s.dir, &stderr
		cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Dir(s.dir)}
		if step.stdin != "" {
			input, err := os.ReadFile(filepath.Join(s.dir, step.stdin))
			must(err)
			cmd.Stdin = bytes.NewReader(input)
		}
		start := time.Now()
		err := cmd.Run()
		elapsed += time.Since(start)
		if cmd.ProcessState.ExitCode() != step.code {
			must(fmt.Errorf("%v should exit %d: %w\n%s", step.argv, step.code, err, &stderr))
		}
		peak = max(peak, peakMemory(cmd.ProcessState))
	}
	return elapsed, peak
}

func (s *subject) milliseconds() float64 { return float64(median(s.times).Microseconds()) / 1000 }

func (s *subject) megabytes() float64 { return float64(median(s.memory)) / 1e6 }

func median[T time.Duration | int64](values []T) T {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
