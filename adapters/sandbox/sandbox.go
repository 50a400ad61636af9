// Package sandbox runs a program that is not trusted, and ends everything that it started. With bubblewrap the
// program sees only its work folder and the system's tools.
//
// On Linux the running binary executes itself again to supervise the program. Importing the package is enough.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// The modes. An empty one means Auto.
const (
	Auto     = "auto"
	Required = "required"
	Off      = "off"
)

// Options says how programs are confined. Limits and Proxy need bubblewrap, whatever the mode.
type Options struct {
	Mode   string
	Limits Limits
	// Proxy takes the network away, except for a proxy that reaches Hosts and each Command's Hosts.
	Proxy bool
	// Hosts are "name" (ports 80 and 443), "name:port" or "*.name".
	Hosts []string
	// Mounts are further absolute paths that programs may read.
	Mounts []string
}

// Limits hold for one program with all its descendants. Zero means no limit.
type Limits struct {
	// Memory is in bytes. It is sampled, and a program that passes it is ended.
	Memory int64
	// Processes counts threads too.
	Processes int
	// Disk is in bytes. The program then works on a copy of its folder, in memory, and its writes are discarded.
	Disk int64
}

// Sandbox runs programs. It is safe for concurrent use.
type Sandbox struct {
	options Options
	// bwrap is the path of bubblewrap, or "" when lack says why it is not used.
	bwrap string
	lack  error
}

// New finds out whether bubblewrap works, and fails if the options need it and it does not.
func New(ctx context.Context, options Options) (*Sandbox, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	s := &Sandbox{options: options, lack: errors.New("the sandbox is off")}
	if options.Mode != Off {
		if s.lack = s.findBubblewrap(ctx); s.lack != nil {
			s.bwrap = ""
		}
	}
	if s.lack != nil && (options.Mode == Required || options.Proxy || options.Limits != Limits{}) {
		return nil, fmt.Errorf("the sandbox is required, but %w", s.lack)
	}
	return s, ctx.Err()
}

func (o Options) check() error {
	switch o.Mode {
	case "", Auto, Required, Off:
	default:
		return fmt.Errorf("unknown sandbox mode %q; use auto, required or off", o.Mode)
	}
	if o.Limits.Memory < 0 || o.Limits.Disk < 0 || o.Limits.Processes < 0 {
		return errors.New("a sandbox limit cannot be negative")
	}
	_, err := parseHosts(o.Hosts)
	return err
}

func (s *Sandbox) findBubblewrap(ctx context.Context) error {
	if runtime.GOOS != "linux" {
		return errors.New("bubblewrap exists only on Linux")
	}
	var err error
	if s.bwrap, err = exec.LookPath("bwrap"); err != nil {
		return errors.New("bubblewrap is not installed; install it, for example with 'apt-get install bubblewrap'")
	}
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := s.probe(ctx, probeStart); err != nil {
		needs := "unprivileged user namespaces, which Ubuntu allows only with an AppArmor profile for bwrap"
		if strings.Contains(err.Error(), "Unknown option") {
			needs = "to be version 0.8.0 or later"
		}
		return fmt.Errorf("bubblewrap does not work here (%w); it needs %s", err, needs)
	}
	return nil
}

// probe runs one of the running binary's own probes inside the sandbox.
func (s *Sandbox) probe(ctx context.Context, args ...string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "reviewctl-probe-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	if work, err = filepath.EvalSymlinks(work); err != nil {
		return err
	}
	result, err := s.Run(ctx, Command{Args: append([]string{self, probeFlag}, args...), Work: work, Dir: work})
	if err == nil && result.ExitCode != 0 {
		err = fmt.Errorf("exit code %d: %s", result.ExitCode, strings.TrimSpace(string(result.Stderr)))
	}
	return err
}

// Confined reports whether programs run under bubblewrap.
func (s *Sandbox) Confined() bool { return s.bwrap != "" }

// Nests reports whether a program can set up a sandbox of its own. Under a limit on disk it cannot, since it
// could mount its way round the limit.
func (s *Sandbox) Nests() bool { return s.options.Limits.Disk == 0 }

// String is "bubblewrap", or "none" with the cause.
func (s *Sandbox) String() string {
	if s.Confined() {
		return "bubblewrap"
	}
	return fmt.Sprintf("none (%v)", s.lack)
}
