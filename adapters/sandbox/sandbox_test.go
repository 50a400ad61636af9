//go:build unix

package sandbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func run(ctx context.Context, t *testing.T, c Command, script string) (Result, error) {
	t.Helper()
	box, err := New(t.Context(), Options{Mode: Off})
	if err != nil {
		t.Fatal(err)
	}
	c.Args, c.Env = []string{"/bin/sh", "-c", script}, []string{"PATH=" + os.Getenv("PATH")}
	return box.Run(ctx, c)
}

func TestProgramGetsItsInputAndNoneOfOurEnvironment(t *testing.T) {
	t.Setenv("FORGE_TOKEN", "secret")
	got, err := run(t.Context(), t, Command{Work: t.TempDir(), Stdin: []byte("in")}, `cat; echo "[$FORGE_TOKEN]" >&2; exit 7`)
	if err != nil || string(got.Stdout) != "in" || string(got.Stderr) != "[]\n" || got.ExitCode != 7 {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestEndlessOutputEndsTheProgram(t *testing.T) {
	got, err := run(t.Context(), t, Command{Work: t.TempDir(), MaxOutput: 1000}, "yes")
	if err == nil || !strings.Contains(err.Error(), "limit of 1000 bytes") || len(got.Stdout) != 1000 {
		t.Fatalf("got %d bytes, %v", len(got.Stdout), err)
	}
}

func TestDescendantsInOtherSessionsAreEnded(t *testing.T) {
	if _, err := exec.LookPath("setsid"); err != nil || runtime.GOOS != "linux" {
		t.Skip("needs Linux and setsid")
	}
	for name, ending := range map[string]string{"exit": "true", "cancel": "touch cancel; sleep 600"} {
		t.Run(name, func(t *testing.T) {
			work := t.TempDir()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
					if _, err := os.Stat(filepath.Join(work, "cancel")); err == nil {
						cancel()
					}
				}
			}()
			_, err := run(ctx, t, Command{Work: work},
				`(setsid sh -c 'echo $$ > pid; exec sleep 600' &); until [ -s pid ]; do sleep 0.01; done; `+ending)
			if errors.Is(err, context.Canceled) != (name == "cancel") {
				t.Fatalf("got %v", err)
			}
			written, _ := os.ReadFile(filepath.Join(work, "pid"))
			pid, err := strconv.Atoi(strings.TrimSpace(string(written)))
			if err != nil || syscall.Kill(pid, 0) == nil {
				t.Fatalf("process %q is still there", written)
			}
		})
	}
}

func TestClaimsNeedBubblewrap(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	for _, options := range []Options{{Mode: Required}, {Proxy: true}, {Mode: Off, Limits: Limits{Disk: 1}}} {
		if _, err := New(t.Context(), options); err == nil || !strings.Contains(err.Error(), "required") {
			t.Errorf("%+v: got %v", options, err)
		}
	}
	box, err := New(t.Context(), Options{})
	if err != nil || box.Confined() || box.Verify(t.Context()) == nil || !strings.HasPrefix(box.String(), "none (bubblewrap") {
		t.Errorf("got %v, %v", box, err)
	}
}

func TestOldBubblewrapIsNamedAsTheCause(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs Linux")
	}
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	if err := os.WriteFile(filepath.Join(dir, "bwrap"), []byte("#!/bin/sh\necho 'bwrap: Unknown option --disable-userns' >&2; exit 1"), 0o700); err != nil {
		t.Fatal(err)
	}
	if _, err := New(t.Context(), Options{Limits: Limits{Disk: 1 << 20}}); err == nil || !strings.Contains(err.Error(), "0.8.0") {
		t.Errorf("got %v", err)
	}
}

func TestHostsMatchWholeNamesAndPorts(t *testing.T) {
	allowed, err := parseHosts([]string{"API.example.test", "*.pkg.test", "box.test:8080"})
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]bool{
		"api.example.test:443": true, "a.b.pkg.test:80": true, "box.test:8080": true,
		"api.example.test:22": false, "xapi.example.test:443": false, "api.example.test.evil.test:443": false,
		"evilpkg.test:443": false, "pkg.test:443": false, "box.test:443": false, "api.example.test:": false, ":80": false,
	} {
		if allowed.allow(address) != want {
			t.Errorf("%s: want %t", address, want)
		}
	}
}

func FuzzHosts(f *testing.F) {
	for _, seed := range []string{"a.test", "*.a.test:1", "[::1]:80", "*", "*.", "https://a.test", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, entry string) {
		allowed, err := parseHosts([]string{entry})
		if err == nil && allowed.allow("unlisted.invalid:443") && !strings.Contains(strings.ToLower(entry), "invalid") {
			t.Errorf("%q allows everything", entry)
		}
	})
}
