// Package process runs the bot's own children: with none of its secrets, within a limit on memory, and for no
// longer than the bot lives.
package process

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// ErrMemory means that a child was ended for passing its limit.
var ErrMemory = errors.New("it passed its limit on memory")

// inherited are the variables that a child needs to find programs and to reach hosts as the bot does.
var inherited = []string{
	"PATH", "SYSTEMROOT", "SSL_CERT_FILE", "SSL_CERT_DIR", "GIT_SSL_CAINFO",
	"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "http_proxy", "https_proxy", "no_proxy",
}

// Command prepares a child. When ctx ends, the child's process group is told to stop, and soon after is killed.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = []string{"LC_ALL=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
	// The bot's repositories are bare and its own. From version 3, git finds none unless it is told to.
	cmd.Env = append(cmd.Env, "GIT_CONFIG_PARAMETERS='safe.bareRepository=all'")
	for _, name := range inherited {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	cmd.WaitDelay = 3 * time.Second
	tie(cmd)
	return cmd
}

// Run runs a Command to its end. It kills a child whose resident memory passes limit, unless that is 0.
func Run(cmd *exec.Cmd, limit int64) error {
	// The child dies with the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := cmd.Start(); err != nil {
		return err
	}
	if limit == 0 {
		return cmd.Wait()
	}
	killFirst(cmd.Process.Pid)
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	sample := time.NewTicker(25 * time.Millisecond)
	defer sample.Stop()
	for {
		select {
		case err := <-ended:
			return err
		case <-sample.C:
			if resident(cmd.Process.Pid) > limit {
				_ = cmd.Process.Kill()
				return errors.Join(ErrMemory, <-ended)
			}
		}
	}
}

// Head keeps the start of a child's messages, and drops the rest.
type Head struct{ data []byte }

func (h *Head) Write(p []byte) (int, error) {
	const limit = 4096
	h.data = append(h.data, p[:min(len(p), limit-len(h.data))]...)
	return len(p), nil
}

func (h *Head) String() string { return string(h.data) }
