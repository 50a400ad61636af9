//go:build e2e && unix

// Package giteatest runs a real Gitea on loopback for tests.
package giteatest

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

const (
	password = "test-password-1"
	settings = `RUN_MODE = prod
WORK_PATH = %[1]s
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = %[2]d
ROOT_URL = http://127.0.0.1:%[2]d/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2$1000$32
[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false
[federation]
ENABLED = false
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
; The default, on disk, is polled with waits of up to two seconds.
TYPE = channel
[log]
LEVEL = Warn
[webhook]
ALLOWED_HOST_LIST = loopback
[git.config]
core.hooksPath = %[1]s/hooks
receive.autogc = false
`
	// Each of Gitea's own hooks starts its whole program, six times for a push to a pull request. Only this one
	// tells the server of a push; the others refuse pushes that no test makes.
	postReceive = `#!/bin/sh
[ "$GITEA_INTERNAL_PUSH" = true ] && exec cat >/dev/null
exec '%s' hook --config='%s' post-receive
`
	// tied runs the server beside a watcher of standard input, which closes however the test's process ends.
	// The watcher keeps the process group alive, so the server's id cannot have gone to another process.
	tied = `exec 3<&0 </dev/null
(read -r _ <&3; kill -KILL $$; while kill -0 $$ && [ $((n += 1)) -lt 5 ]; do sleep 1; done; rm -rf "$HOME") >/dev/null 2>&1 &
exec "$@" 3<&-`
)

// Server is a running Gitea.
type Server struct {
	URL string

	dir, program string
	account      *user.User
	credential   *syscall.Credential
	admin        *User
}

// Start runs the Gitea that REVIEWCTL_TEST_GITEA names, as make sets it, or the one on the PATH,
// until the test ends.
func Start(t testing.TB) *Server {
	t.Helper()
	s, stop := StartShared(t)
	t.Cleanup(stop)
	return s
}

// StartShared is Start for a server that outlives the test. The caller stops it.
func StartShared(t testing.TB) (s *Server, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	s = &Server{}
	watched, lifeline, err := os.Pipe()
	check(t, err)
	defer watched.Close()
	stop = func() {
		cancel()
		running.Wait()
		_ = lifeline.Close()
		_ = os.RemoveAll(s.dir)
	}
	started := false
	defer func() {
		if !started {
			stop()
		}
	}()
	port := s.prepare(t)
	s.installHook(t)
	s.run(t, "migrate")
	s.run(t, "admin", "user", "create", "--admin", "--username", "operator", "--password", password,
		"--email", "operator@example.invalid", "--must-change-password=false")
	s.URL = "http://127.0.0.1:" + strconv.Itoa(port)
	s.admin = &User{Name: "operator", server: s}

	log, err := os.Create(filepath.Join(s.dir, "web.log"))
	check(t, err)
	defer log.Close()
	web := s.command(ctx, "web")
	web.Path, web.Args, web.SysProcAttr.Setpgid = "/bin/sh", append([]string{"sh", "-c", tied, "sh"}, web.Args...), true
	web.Stdin, web.Stdout, web.Stderr = watched, log, log
	check(t, web.Start())
	exited := make(chan struct{})
	running.Go(func() {
		_ = web.Wait()
		close(exited)
	})
	Eventually(t, "Gitea to start", func() bool {
		select {
		case <-exited:
			output, _ := os.ReadFile(log.Name())
			t.Fatalf("Gitea exited:\n%s", output)
		default:
		}
		status, _ := send(t, http.DefaultClient, request(t, http.MethodGet, s.URL+"/api/healthz", nil))
		return status == http.StatusOK
	})
	started = true
	return s, stop
}

// prepare makes the server's folder and picks its port. Gitea refuses to run as root, so root runs it as
// nobody, from a copy, because that account may not be able to reach the clone.
func (s *Server) prepare(t testing.TB) (port int) {
	program := os.Getenv("REVIEWCTL_TEST_GITEA")
	if program == "" {
		program = "gitea"
	}
	var err error
	if s.program, err = exec.LookPath(program); err != nil {
		t.Fatalf("%v; run this test through make, which installs Gitea", err)
	}
	parent := ""
	if os.Geteuid() == 0 {
		parent = "/tmp" // root's TMPDIR may be closed to others
	}
	s.dir, err = os.MkdirTemp(parent, "giteatest-")
	check(t, err)

	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	port = listener.Addr().(*net.TCPAddr).Port
	check(t, listener.Close())
	ini := filepath.Join(s.dir, "app.ini")
	check(t, os.WriteFile(ini, fmt.Appendf(nil, settings, s.dir, port), 0o600))

	if os.Geteuid() != 0 {
		s.account, err = user.Current()
		check(t, err)
		return port
	}
	s.account, err = user.Lookup("nobody")
	check(t, err)
	uid, _ := strconv.Atoi(s.account.Uid)
	gid, _ := strconv.Atoi(s.account.Gid)
	s.credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	s.program = copyProgram(t, s.program, filepath.Join(s.dir, "gitea"))
	check(t, os.Chown(s.dir, uid, gid))
	check(t, os.Chown(ini, uid, gid))
	return port
}

func (s *Server) installHook(t testing.TB) {
	source, hooks := filepath.Join(s.dir, "post-receive.sh"), filepath.Join(s.dir, "hooks")
	check(t, os.WriteFile(source, fmt.Appendf(nil, postReceive, s.program, filepath.Join(s.dir, "app.ini")), 0o600))
	check(t, os.Mkdir(hooks, 0o755))
	check(t, os.Chmod(hooks, 0o755)) // whatever the umask
	copyProgram(t, source, filepath.Join(hooks, "post-receive"))
	if s.credential != nil { // so that the watcher can empty it
		check(t, os.Chown(hooks, int(s.credential.Uid), int(s.credential.Gid)))
	}
}

func copyProgram(t testing.TB, from, to string) string {
	// A file that this process wrote could still be open in a child that another test is forking.
	output, err := exec.CommandContext(t.Context(), "install", "-m", "755", from, to).CombinedOutput()
	if err != nil {
		t.Fatalf("copying %s: %v\n%s", from, err, output)
	}
	return to
}

func (s *Server) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.program, append([]string{"-c", filepath.Join(s.dir, "app.ini")}, args...)...)
	cmd.Dir = s.dir
	cmd.Env = []string{"HOME=" + s.dir, "USER=" + s.account.Username, "PATH=" + os.Getenv("PATH")}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: s.credential}
	return cmd
}

func (s *Server) run(t testing.TB, args ...string) {
	t.Helper()
	if output, err := s.command(t.Context(), args...).CombinedOutput(); err != nil {
		t.Fatalf("gitea %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

// Eventually waits for something that the server does in the background, and fails the test if it never happens.
func Eventually(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func request(t testing.TB, method, address string, body io.Reader) *http.Request {
	req, err := http.NewRequestWithContext(t.Context(), method, address, body)
	check(t, err)
	return req
}

// send returns the status 0, with the error as the body, if no answer came.
func send(t testing.TB, client *http.Client, req *http.Request) (int, []byte) {
	resp, err := client.Do(req)
	if err != nil {
		return 0, []byte(err.Error())
	}
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	check(t, err)
	return resp.StatusCode, body
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
