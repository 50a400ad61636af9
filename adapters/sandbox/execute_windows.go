package sandbox

import (
	"context"
	"errors"
	"os/exec"

	"golang.org/x/sys/windows"
)

// execute runs the program in a job object, and ends that job.
func (s *Sandbox) execute(_ context.Context, c Command, prepare func(...string) *exec.Cmd) error {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(job)
	defer windows.TerminateJobObject(job, 1)

	cmd := prepare(c.Args...)
	cmd.Cancel = func() error { return windows.TerminateJobObject(job, 1) }
	if err := cmd.Start(); err != nil {
		return err
	}
	var joinErr error
	err = cmd.Process.WithHandle(func(process uintptr) {
		joinErr = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	if err = errors.Join(err, joinErr); err != nil {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		return err
	}
	return cmd.Wait()
}
