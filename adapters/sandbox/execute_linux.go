package sandbox

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// execute runs the program under a supervisor, with which it shares a socket. Closing our side tells the
// supervisor to end everything, so that also happens when we are killed.
func (s *Sandbox) execute(ctx context.Context, c Command, prepare func(...string) *exec.Cmd) error {
	job := settings{Args: c.Args, Dir: c.Dir, Work: c.Work, Limits: s.options.Limits, Confined: s.Confined()}
	if s.options.Proxy {
		gate, err := startProxy(ctx, slices.Concat(s.options.Hosts, c.Hosts))
		if err != nil {
			return err
		}
		defer gate.close()
		job.Socket, job.Forward = gate.socket, gate.allowed.loopback()
	}
	args, err := s.commandLine(c, job)
	if err != nil {
		return err
	}
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "lifeline"), os.NewFile(uintptr(pair[1]), "lifeline")
	defer ours.Close()

	cmd := prepare(args...)
	cmd.ExtraFiles = []*os.File{theirs}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return unix.Shutdown(pair[0], unix.SHUT_WR) }
	// Bubblewrap dies with the thread that started it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	err = cmd.Start()
	theirs.Close()
	if err != nil {
		return err
	}
	err = cmd.Wait()
	_ = unix.Shutdown(pair[0], unix.SHUT_RDWR)
	said, _ := io.ReadAll(io.LimitReader(ours, 4096))
	if fault := strings.TrimSpace(string(said)); fault != "" {
		return errors.New(fault)
	}
	return err
}

func (s *Sandbox) commandLine(c Command, job settings) ([]string, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("finding the running binary: %w", err)
	}
	encoded, err := json.Marshal(job)
	if err != nil {
		return nil, err
	}
	if !s.Confined() {
		return []string{self, superviseFlag, string(encoded)}, nil
	}
	args, err := s.bubblewrapArgs(c, job.Socket, self)
	return append(args, "--", self, superviseFlag, string(encoded)), err
}
