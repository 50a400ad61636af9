package sandbox

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"
)

const (
	defaultMaxOutput = 64 << 20
	// grace bounds the wait for a program that has been told to end.
	grace = 5 * time.Second
)

// Command is a program to run.
type Command struct {
	// Args starts with the program's absolute path.
	Args []string
	// Env is the whole environment.
	Env   []string
	Stdin []byte
	// Work is the one folder that the program may write to. It has the same path inside the sandbox.
	Work string
	// Dir is where the program starts, within Work.
	Dir string
	// Mounts and Hosts add to those of the Options.
	Mounts []string
	Hosts  []string
	// MaxOutput limits each of standard output and standard error, in bytes. It is 64 MiB unless set.
	MaxOutput int
}

// Result is how a program ended. A signal gives an ExitCode of 128 or more.
type Result struct {
	Stdout, Stderr []byte
	ExitCode       int
}

// Run runs a program to its end, and leaves none of its descendants behind. An exit code is no error; a limit
// that was passed is one, and so is the context's cause. The result then holds the output so far.
func (s *Sandbox) Run(ctx context.Context, c Command) (Result, error) {
	if len(c.Args) == 0 || c.Work == "" {
		return Result{}, errors.New("a command needs a program and a work folder")
	}
	c.Dir = cmp.Or(c.Dir, c.Work)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	limit := cmp.Or(c.MaxOutput, defaultMaxOutput)
	stdout, stderr := &capped{limit: limit, stop: stop}, &capped{limit: limit, stop: stop}

	err := s.execute(ctx, c, func(args ...string) *exec.Cmd {
		cmd := exec.CommandContext(ctx, args[0], args[1:]...)
		cmd.Dir, cmd.WaitDelay = c.Dir, grace
		cmd.Env = append([]string{}, c.Env...) // nil would inherit ours
		cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(c.Stdin), stdout, stderr
		return cmd
	})
	result := Result{Stdout: stdout.data, Stderr: stderr.data}
	if ctx.Err() != nil {
		return result, context.Cause(ctx)
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if result.ExitCode = exit.ExitCode(); result.ExitCode < 0 {
			result.ExitCode = 128
		}
		return result, nil
	}
	if errors.Is(err, exec.ErrWaitDelay) {
		return result, nil
	}
	return result, err
}

// capped keeps output up to a limit, and ends the run past it.
type capped struct {
	data  []byte
	limit int
	stop  context.CancelCauseFunc
}

func (c *capped) Write(p []byte) (int, error) {
	room := c.limit - len(c.data)
	if len(p) > room {
		c.stop(fmt.Errorf("its output passed the limit of %s", size(int64(c.limit))))
	}
	c.data = append(c.data, p[:min(room, len(p))]...)
	return len(p), nil
}

func size(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%d bytes", bytes)
	}
	return fmt.Sprintf("%d MiB", bytes>>20)
}
