package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	superviseFlag = "--internal-sandbox-supervise"
	lifelineFD    = 3
	// exitFault is the supervisor's exit code when it has a fault to report.
	exitFault = 125
)

// settings tell a supervisor what to run. They are visible in the process list, so they hold no secret.
type settings struct {
	Args      []string
	Dir, Work string
	Confined  bool
	Limits    Limits
	// Socket is the proxy's, on the host. Forward lists the host's loopback addresses to serve inside as well.
	Socket  string
	Forward []string
}

func init() {
	switch {
	case len(os.Args) == 3 && os.Args[1] == superviseFlag:
		syscall.CloseOnExec(lifelineFD)
		lifeline := os.NewFile(lifelineFD, "lifeline")
		code, err := supervise(os.Args[2], lifeline)
		if err != nil {
			fmt.Fprint(lifeline, err)
			code = exitFault
		}
		os.Exit(code)
	case len(os.Args) > 2 && os.Args[1] == probeFlag:
		if err := runProbe(os.Args[2], os.Args[3:]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// supervise runs the program, and ends its descendants when it ends, passes a limit or loses its owner. Under
// bubblewrap the supervisor is process 1, which nothing inside can stop.
func supervise(encoded string, lifeline io.Reader) (int, error) {
	var job settings
	if err := json.Unmarshal([]byte(encoded), &job); err != nil {
		return 0, err
	}
	if err := job.prepare(); err != nil {
		return 0, fmt.Errorf("preparing the sandbox: %w", err)
	}
	program, err := syscall.ForkExec(job.Args[0], job.Args, &syscall.ProcAttr{
		Dir: job.Dir, Env: os.Environ(), Files: []uintptr{0, 1, 2}, Sys: &syscall.SysProcAttr{Setpgid: true},
	})
	if err != nil {
		return 0, fmt.Errorf("cannot start %s: %w", job.Args[0], err)
	}
	if !job.Confined { // else the kernel does it when process 1 ends
		defer endDescendants()
	}

	exit, fault := make(chan int, 1), make(chan error, 2)
	go reap(program, exit)
	go func() {
		_, _ = io.Copy(io.Discard, lifeline)
		fault <- errors.New("it was stopped")
	}()
	if job.Limits.Memory > 0 || job.Limits.Processes > 0 {
		go func() { fault <- watch(job.Limits) }()
	}
	select {
	case code := <-exit:
		return code, nil
	case err := <-fault:
		return 0, err
	}
}

func (job settings) prepare() error {
	// Catching a signal, unlike ignoring it, is not handed down to the program.
	signal.Notify(make(chan os.Signal, 1), unix.SIGHUP, unix.SIGINT, unix.SIGQUIT, unix.SIGTERM)
	err := errors.Join(
		unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0),
		unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0),
		unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{}),
	)
	if err == nil && job.Limits.Disk > 0 {
		if err = os.CopyFS(job.Work, os.DirFS(seedDir)); errors.Is(err, unix.ENOSPC) {
			err = fmt.Errorf("the checkout is larger than the limit of %s on disk", size(job.Limits.Disk))
		}
	}
	if err == nil && job.Socket != "" {
		err = bridge(job.Forward)
	}
	if err == nil && job.Limits.Processes > 0 {
		// The kernel stops a burst between two samples, except for root. The margin is for our own threads.
		most := uint64(job.Limits.Processes) + 32
		err = unix.Setrlimit(unix.RLIMIT_NPROC, &unix.Rlimit{Cur: most, Max: most})
	}
	return err
}

// reap collects children, orphans included, and sends the program's exit code.
func reap(program int, exit chan<- int) {
	for {
		var status unix.WaitStatus
		pid, err := unix.Wait4(-1, &status, 0, nil)
		switch {
		case errors.Is(err, unix.ECHILD):
			return
		case pid == program && status.Signaled():
			exit <- 128 + int(status.Signal())
		case pid == program:
			exit <- status.ExitStatus()
		}
	}
}

// endDescendants kills our children until there are none. Theirs become ours, even from another session.
func endDescendants() {
	for deadline := time.Now().Add(grace); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := unix.Wait4(-1, nil, unix.WNOHANG, nil); errors.Is(err, unix.ECHILD) {
			return
		}
		all, _ := processes()
		for _, p := range all {
			if p.parent == os.Getpid() {
				_ = unix.Kill(-p.id, unix.SIGKILL)
				_ = unix.Kill(p.id, unix.SIGKILL)
			}
		}
	}
}
