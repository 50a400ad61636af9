package memorycap

import (
	"context"
	"fmt"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"
)

// childVariable holds the parent's process id, so that no other descendant takes itself for the child.
const childVariable = "REVIEWCTL_SUPERVISOR"

// Supervise runs the program again as a child if its memory is capped. With done, the work is over, and the caller
// reports err or exits with code. Otherwise the caller does the work itself.
func Supervise() (code int, done bool, err error) {
	space, data := limit(syscall.RLIMIT_AS), limit(syscall.RLIMIT_DATA)
	if min(space, data) == math.MaxInt64 {
		return 0, false, nil
	}
	if os.Getenv(childVariable) == strconv.Itoa(os.Getppid()) {
		collectWithin(min(space-mapped(), data))
		return 0, false, nil
	}
	runtime.LockOSThread() // Pdeathsig is sent when the starting thread ends.
	defer runtime.UnlockOSThread()
	self, err := os.Executable()
	if err != nil {
		return 0, false, nil // The work can still be done unsupervised.
	}
	child := exec.CommandContext(context.Background(), self, os.Args[1:]...)
	child.Args[0], child.Stdin, child.Stdout = os.Args[0], os.Stdin, os.Stdout
	child.Env = append(os.Environ(), childVariable+"="+strconv.Itoa(os.Getpid()))
	child.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	code, err = wait(child, min(space, data))
	return code, true, err
}

func wait(child *exec.Cmd, most int64) (code int, err error) {
	stderr, err := child.StderrPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		return 0, fmt.Errorf("starting under a memory cap: %w", err)
	}
	defer forwardSignals(child.Process)()
	report := relay(os.Stderr, stderr)
	if err := child.Wait(); child.ProcessState == nil {
		return 0, err
	}
	const crashed = 2
	code = child.ProcessState.ExitCode()
	if report != nil && (code == crashed || code < 0) {
		return 0, fmt.Errorf("the input or a rule needs more memory than the limit of %d MiB that this process runs under; "+
			"give smaller input, mend the rule, or raise the limit (ulimit -v, ulimit -d)", most>>20)
	}
	_, _ = os.Stderr.Write(report)
	if status, ok := child.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal()), nil // as a shell reports it
	}
	return code, nil
}

// forwardSignals leaves it to the child whether to clean up or to die.
func forwardSignals(child *os.Process) (stop func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		for received := range signals {
			_ = child.Signal(received) // It may have ended already.
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}

func limit(resource int) int64 {
	var r syscall.Rlimit
	if syscall.Getrlimit(resource, &r) != nil {
		return math.MaxInt64
	}
	return int64(min(r.Cur, math.MaxInt64))
}

// mapped is the address space in use. The runtime reserves some 700 MiB of it before main starts.
func mapped() int64 {
	statm, _ := os.ReadFile("/proc/self/statm")
	size, _, _ := strings.Cut(string(statm), " ")
	pages, _ := strconv.ParseInt(size, 10, 64)
	return pages * int64(os.Getpagesize())
}

// collectWithin makes the collector work harder before garbage fills the room that is left.
func collectWithin(room int64) {
	const least = 32 << 20
	debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), max(room/3*2, least)))
}
