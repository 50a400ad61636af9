package sandbox

import (
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestASocketWorksInADeepFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("deep", 40))
	if err := os.Mkdir(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	listener, err := listenAt(filepath.Join(dir, "s"))
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	t.Chdir(dir)
	conn, err := new(net.Dialer).DialContext(t.Context(), "unix", "s")
	if err != nil {
		t.Fatal(err)
	}
	conn.Close()
}
