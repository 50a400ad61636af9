//go:build unix && !linux

package sandbox

import (
	"context"
	"os/exec"
	"syscall"
)

// execute runs the program in a session of its own, and ends that process group.
func (s *Sandbox) execute(_ context.Context, c Command, prepare func(...string) *exec.Cmd) error {
	cmd := prepare(c.Args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer func() { _ = cmd.Cancel() }()
	return cmd.Wait()
}
