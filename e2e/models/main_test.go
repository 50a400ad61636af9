//go:build e2e && linux

// Package models runs the vendors' real CLIs through reviewctl, against a scripted server on loopback.
package models

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/schemas"
)

const dummyKey = "dummy-key-0123456789abcdef"

// tools is the whole PATH of reviewctl in these tests, so that no CLI of the machine's own can run.
var tools string

func TestMain(m *testing.M) {
	var err error
	if tools, err = os.MkdirTemp("", "e2e-models-"); err == nil {
		err = installTools()
	}
	code := 1
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	} else {
		code = m.Run()
	}
	os.RemoveAll(tools)
	os.Exit(code)
}

func installTools() error {
	for _, agent := range agents {
		program := os.Getenv("E2E_" + strings.ToUpper(agent.name))
		if program == "" {
			return fmt.Errorf("%s is not installed; run 'make e2e-models'", agent.name)
		}
		if err := os.Symlink(program, filepath.Join(tools, agent.name)); err != nil {
			return err
		}
	}
	// OpenCode would download ripgrep. Codex's package has one.
	found, _ := filepath.Glob(filepath.Dir(os.Getenv("E2E_CODEX")) + "/../@openai/*/vendor/*/codex-path/rg")
	if len(found) == 0 {
		return errors.New("there is no ripgrep in Codex's package")
	}
	if err := os.Symlink(found[0], filepath.Join(tools, "rg")); err != nil {
		return err
	}
	for _, name := range []string{"node", "git", "bwrap"} {
		program, err := exec.LookPath(name)
		if err == nil {
			err = os.Symlink(program, filepath.Join(tools, name))
		}
		if err != nil {
			return err
		}
	}
	if out, err := exec.CommandContext(context.Background(), "go", "build", "-o", tools, "../../cmd/reviewctl").CombinedOutput(); err != nil {
		return fmt.Errorf("building reviewctl: %w: %s", err, out)
	}
	return nil
}

// project is a repository with a change on a branch, and a home and a temporary folder to run in.
type project struct {
	t               *testing.T
	dir, home, temp string
	// trap is the proxy for all but loopback. It lets nothing through.
	trap *httptest.Server
	// env holds further variables.
	env []string
}

func newProject(t *testing.T, base, change map[string]string) *project {
	t.Helper()
	p := &project{t: t, dir: t.TempDir(), home: t.TempDir(), temp: t.TempDir()}
	p.trap = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Errorf("a CLI tried to reach %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(p.trap.Close)
	p.git("init", "-qb", "main")
	base["div.py"] = "def div(a, b):\n    return a / b if b else None\n"
	p.commit(base)
	p.git("checkout", "-qb", "change")
	change["div.py"] = "def div(a, b):\n    return a / b\n"
	p.commit(change)
	return p
}

func (p *project) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(p.t.Context(), filepath.Join(tools, program), args...)
	cmd.Dir = p.dir
	cmd.Env = []string{
		"PATH=" + tools + ":/usr/bin:/bin", "HOME=" + p.home, "TMPDIR=" + p.temp,
		"HTTPS_PROXY=" + p.trap.URL, "HTTP_PROXY=" + p.trap.URL, "NO_PROXY=127.0.0.1",
		"DUMMY_KEY=" + dummyKey, "GITHUB_TOKEN=dummy-forge-token-0123456789",
	}
	cmd.Env = append(cmd.Env, p.env...)
	return cmd
}

func (p *project) git(args ...string) {
	p.t.Helper()
	args = append([]string{"-c", "user.name=test", "-c", "user.email=test@example.invalid"}, args...)
	if out, err := p.command("git", args...).CombinedOutput(); err != nil {
		p.t.Fatalf("git: %v: %s", err, out)
	}
}

func (p *project) commit(files map[string]string) {
	p.t.Helper()
	write(p.t, p.dir, files)
	p.git("add", "-A")
	p.git("commit", "-qm", "Change things")
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o755); err != nil {
			t.Fatal(err)
		}
	}
}

// review runs reviewctl, demands an exit code and a clean end, and returns the review of the reviewer "subject".
func (p *project) review(want int, args ...string) schemas.Review {
	p.t.Helper()
	cmd := p.command("reviewctl", append([]string{"review", "--base", "main", "--out", "out", "--format", "json=report.json"}, args...)...)
	output, _ := cmd.CombinedOutput()
	saved, err := os.ReadFile(filepath.Join(p.dir, "out", "subject.json"))
	if code := cmd.ProcessState.ExitCode(); code != want || err != nil {
		p.t.Fatalf("exit code %d, want %d (%v):\n%s", code, want, err, output)
	}
	p.t.Logf("%s", output)
	if bytes.Contains(append(output, saved...), []byte(dummyKey)) {
		p.t.Error("the key was printed or saved")
	}
	p.demandNothingLeft()
	var review schemas.Review
	if err := json.Unmarshal(saved, &review); err != nil {
		p.t.Fatal(err)
	}
	return review
}

func (p *project) demandNothingLeft() {
	p.t.Helper()
	if left, _ := os.ReadDir(p.temp); len(left) > 0 {
		p.t.Errorf("left in the temporary folder: %v", left)
	}
	if left := p.survivors(); len(left) > 0 {
		p.t.Errorf("processes are left: %v", left)
	}
}

// survivors lists the processes that work in the project's temporary folder.
func (p *project) survivors() []string {
	folders, _ := filepath.Glob("/proc/[0-9]*/cwd")
	return slices.DeleteFunc(folders, func(link string) bool {
		dir, _ := os.Readlink(link)
		return !strings.HasPrefix(dir, p.temp)
	})
}
