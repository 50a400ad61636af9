//go:build e2e && linux

package bot

import (
	"cmp"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
)

// startPostgres runs a server until the test ends, and returns its URL.
func startPostgres(t testing.TB) string {
	initdb, err := exec.LookPath(cmp.Or(os.Getenv("REVIEWD_TEST_INITDB"), "initdb"))
	if err == nil {
		initdb, err = filepath.EvalSymlinks(initdb)
	}
	if err != nil {
		t.Fatalf("%v; run this test through make, which installs PostgreSQL", err)
	}
	dir := t.TempDir()
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.CommandContext(t.Context(), filepath.Join(filepath.Dir(initdb), program), append(args, "-D", dir)...)
		cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGQUIT) }
		cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
		// PostgreSQL refuses to run as root. In a user namespace it is nobody, and can still reach the clone.
		if os.Geteuid() == 0 {
			nobody := []syscall.SysProcIDMap{{ContainerID: 65534, HostID: 0, Size: 1}}
			cmd.SysProcAttr.Cloneflags, cmd.SysProcAttr.UidMappings, cmd.SysProcAttr.GidMappings = syscall.CLONE_NEWUSER, nobody, nobody
		}
		return cmd
	}
	password := filepath.Join(t.TempDir(), "password")
	check(t, os.WriteFile(password, []byte(databasePassword), 0o600))
	if out, err := command("initdb", "--no-sync", "--locale=C", "-E", "UTF8", "-U", "bot", "-A", "scram-sha-256", "--pwfile", password).CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	port := fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
	check(t, listener.Close())

	server := command("postgres", "-h", "127.0.0.1", "-p", port, "-k", "")
	check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	address := "postgres://bot:" + databasePassword + "@127.0.0.1:" + port + "/postgres?sslmode=disable"
	giteatest.Eventually(t, "PostgreSQL to start", func() bool {
		conn, err := pgx.Connect(t.Context(), address)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return address
}

func TestStoreOnPostgreSQL(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "go", "test", "-count=1", "-vet=off", "../../cmd/reviewd/internal/store", "../../cmd/reviewd/internal/bot")
	cmd.Env = append(os.Environ(), "REVIEWD_TEST_POSTGRES="+startPostgres(t))
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
