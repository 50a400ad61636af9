package sandbox

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// patience is how long a probe that has passed a limit waits to be ended.
const patience = 10 * time.Second

// runProbe runs inside the sandbox.
func runProbe(name string, args []string) error {
	limit, _ := strconv.Atoi(strings.Join(args, ""))
	switch name {
	case probeStart:
		return nil
	case probeIdentity:
		return checkIdentity()
	case probeFiles:
		return checkFiles(args)
	case probeNetwork:
		return checkNetwork(strings.Join(args, ""))
	case probeMemory:
		return exceedMemory(limit)
	case probeProcesses:
		return exceedProcesses(limit)
	case probeDisk:
		return exceedDisk(int64(limit))
	}
	return fmt.Errorf("unknown probe %q", name)
}

func checkIdentity() error {
	status, err := os.ReadFile("/proc/self/status")
	if err != nil {
		return err
	}
	for _, want := range []string{"Uid:\t" + nobody, "CapEff:\t0000000000000000", "NoNewPrivs:\t1", "PPid:\t1\n"} {
		if !strings.Contains(string(status), want) {
			return fmt.Errorf("the process's status lacks %q", want)
		}
	}
	if all, err := processes(); err != nil || len(all) != 2 {
		return errors.Join(err, fmt.Errorf("%d processes are visible, not 2", len(all)))
	}
	return nil
}

func checkFiles(hidden []string) error {
	for _, path := range hidden {
		if _, err := os.Lstat(path); err == nil {
			return fmt.Errorf("%s is visible", path)
		}
	}
	var system unix.Statfs_t
	if err := unix.Statfs("/usr", &system); err == nil && system.Flags&unix.ST_RDONLY == 0 {
		return errors.New("/usr is writable")
	}
	return os.WriteFile("written", nil, 0o600)
}

// checkNetwork tries a server on the host that is not allowed, directly and through the proxy.
func checkNetwork(unlisted string) error {
	dialer := net.Dialer{Timeout: patience}
	if direct, err := dialer.DialContext(context.Background(), "tcp", unlisted); err == nil {
		direct.Close()
		return errors.New("the host's network is reachable")
	}
	gate, err := dialer.DialContext(context.Background(), "tcp", strings.TrimPrefix(os.Getenv("HTTPS_PROXY"), "http://"))
	if err != nil {
		return err
	}
	defer gate.Close()
	status, err := connect(gate, bufio.NewReader(gate), unlisted)
	if err == nil && status != http.StatusForbidden {
		return fmt.Errorf("the proxy answers %d for a host that is not allowed", status)
	}
	return err
}

func exceedMemory(limit int) error {
	memory, err := unix.Mmap(-1, 0, limit+8<<20, unix.PROT_READ|unix.PROT_WRITE,
		unix.MAP_PRIVATE|unix.MAP_ANON|unix.MAP_NORESERVE)
	if err != nil {
		return err
	}
	for i := 0; i < len(memory); i += os.Getpagesize() {
		memory[i] = 1
	}
	time.Sleep(patience)
	return errors.New("a program used more than the limit, and went on")
}

// exceedProcesses starts threads, which count like processes and cost less.
func exceedProcesses(limit int) error {
	for range limit {
		go func() {
			runtime.LockOSThread()
			time.Sleep(2 * patience)
		}()
	}
	time.Sleep(patience)
	return errors.New("a program started more than the limit, and went on")
}

// exceedDisk asks for half the limit and a little more in each of two places, which must not both succeed.
func exceedDisk(limit int64) error {
	for _, path := range []string{"filler", "/tmp/filler"} {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		err = unix.Fallocate(int(file.Fd()), 0, 0, limit/2+64<<10)
		file.Close()
		if errors.Is(err, unix.ENOSPC) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return errors.New("a program wrote more than the limit")
}
