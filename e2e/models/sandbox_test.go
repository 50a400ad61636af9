//go:build e2e && linux

package models

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/reviewctl/reviewctl/adapters/sandbox"
)

func confined(t *testing.T, options sandbox.Options) *sandbox.Sandbox {
	t.Helper()
	options.Mode = sandbox.Required
	box, err := sandbox.New(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return box
}

func shell(t *testing.T, box *sandbox.Sandbox, work, script string) (string, error) {
	t.Helper()
	result, err := box.Run(t.Context(), sandbox.Command{
		Args: []string{"/bin/sh", "-c", script}, Env: []string{"PATH=" + os.Getenv("PATH")}, Work: work,
	})
	return string(result.Stdout) + string(result.Stderr), err
}

func TestSandboxKeepsEveryClaim(t *testing.T) {
	box := confined(t, sandbox.Options{Proxy: true, Limits: sandbox.Limits{Memory: 128 << 20, Processes: 64, Disk: 32 << 20}})
	if err := box.Verify(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestVerifyNoticesThatTooMuchIsVisible(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	err := confined(t, sandbox.Options{Mounts: []string{os.TempDir()}}).Verify(t.Context())
	if err == nil || !strings.Contains(err.Error(), "is visible") {
		t.Fatalf("got %v", err)
	}
}

func TestSandboxShowsOnlyTheWorkFolder(t *testing.T) {
	work, secret := t.TempDir(), filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("hunter2"), 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := shell(t, confined(t, sandbox.Options{}), work, "cat "+secret+"; echo hello > made")
	made, _ := os.ReadFile(filepath.Join(work, "made"))
	if err != nil || strings.Contains(out, "hunter2") || string(made) != "hello\n" {
		t.Fatalf("output %q, file %q, error %v", out, made, err)
	}
}

func TestLimitsHoldForAllProcessesTogether(t *testing.T) {
	box := confined(t, sandbox.Options{Limits: sandbox.Limits{Memory: 64 << 20, Processes: 20, Disk: 8 << 20}})
	for script, want := range map[string]string{
		"for i in $(seq 30); do sleep 60 & done; wait":                                  "limit on processes of 20",
		"for i in 1 2 3; do (head -c 30000000 /dev/zero; sleep 60) | tail & done; wait": "limit on memory of 64 MiB",
		"head -c 5000000 /dev/zero > a; head -c 5000000 /dev/zero > /tmp/b":             "No space left",
		"echo > /dev/file": "Read-only",
	} {
		if out, err := shell(t, box, t.TempDir(), script); !strings.Contains(fmt.Sprint(out, err), want) {
			t.Errorf("%s: output %q and error %v lack %q", script, out, err, want)
		}
	}
}

func TestProxyReachesOnlyListedHosts(t *testing.T) {
	var strays atomic.Int32
	listed := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "welcome") }))
	defer listed.Close()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { strays.Add(1) }))
	defer other.Close()
	box := confined(t, sandbox.Options{Proxy: true, Hosts: []string{listed.Listener.Addr().String()}})

	for name, flags := range map[string]string{"direct": "", "plain": "--noproxy ''", "tunnel": "--noproxy '' --proxytunnel"} {
		if out, err := shell(t, box, t.TempDir(), "curl -fsS "+flags+" "+listed.URL); err != nil || out != "welcome" {
			t.Errorf("%s, listed: %q, %v", name, out, err)
		}
		if out, err := shell(t, box, t.TempDir(), "curl -fsS "+flags+" "+other.URL); err != nil || !strings.HasPrefix(out, "curl: (") {
			t.Errorf("%s, not listed: %q, %v", name, out, err)
		}
	}
	if strays.Load() != 0 {
		t.Error("a host that is not listed was reached")
	}
}
