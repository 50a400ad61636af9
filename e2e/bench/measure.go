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

	times []time.Duration
}

// interleave runs the subjects in turn, so that a busy moment slows them all alike. The first turn only warms up.
func interleave(ctx context.Context, turns int, subjects ...*subject) {
	for turn := range turns + 1 {
		for _, s := range subjects {
			if elapsed := s.run(ctx); turn > 0 {
				s.times = append(s.times, elapsed)
			}
		}
	}
}

func (s *subject) run(ctx context.Context) (elapsed time.Duration) {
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
	}
	return elapsed
}

// milliseconds is the median.
func (s *subject) milliseconds() float64 {
	return float64(slices.Sorted(slices.Values(s.times))[len(s.times)/2].Microseconds()) / 1000
}

// launch is the argument that makes this program a launcher.
const launch = "launch"

// megabytes is the peak memory of one more run of the first step. Linux counts a parent's peak towards its
// child's, so the step is started by a fresh, small copy of this program.
func (s *subject) megabytes(ctx context.Context) float64 {
	if s.prepare != nil {
		s.prepare()
	}
	self, err := os.Executable()
	must(err)
	cmd := exec.CommandContext(ctx, self, append([]string{launch}, s.steps[0].argv...)...)
	cmd.Dir = s.dir
	out, err := cmd.Output()
	must(err)
	var code, peak int
	_, err = fmt.Sscan(string(out), &code, &peak)
	must(err)
	if code != s.steps[0].code {
		must(fmt.Errorf("%v exited %d", s.steps[0].argv, code))
	}
	return float64(peak) / 1e6
}

func launchAndWeigh(ctx context.Context, argv []string) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	if err := cmd.Run(); cmd.ProcessState == nil {
		must(err)
	}
	fmt.Println(cmd.ProcessState.ExitCode(), peakMemory(cmd.ProcessState))
}
