package sandbox

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
)

// withShortPath names a socket through its open folder, because a socket's address holds only 107 bytes and
// the temporary folder may be deep.
func withShortPath[T any](socket string, use func(path string) (T, error)) (T, error) {
	dir, err := os.Open(filepath.Dir(socket))
	if err != nil {
		var none T
		return none, err
	}
	defer dir.Close()
	return use(fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), filepath.Base(socket)))
}

func listenAt(ctx context.Context, socket string) (net.Listener, error) {
	return withShortPath(socket, func(path string) (net.Listener, error) {
		listener, err := new(net.ListenConfig).Listen(ctx, "unix", path)
		if unix, ok := listener.(*net.UnixListener); ok {
			unix.SetUnlinkOnClose(false) // By then the short path names something else.
		}
		return listener, err
	})
}

func dialAt(ctx context.Context, socket string) (net.Conn, error) {
	return withShortPath(socket, func(path string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, "unix", path)
	})
}
