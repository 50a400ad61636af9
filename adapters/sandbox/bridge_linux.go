package sandbox

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"

	"golang.org/x/net/netutil"
)

// proxySocket is where the sandbox sees the proxy's socket.
const proxySocket = "/.proxy"

// loopback lists the allowed addresses on the host's own loopback. Clients use no proxy for those.
func (all hosts) loopback() []string {
	var addresses []string
	for _, h := range all {
		if h.port != "" && (h.name == "localhost" || net.ParseIP(h.name).IsLoopback()) {
			addresses = append(addresses, net.JoinHostPort(h.name, h.port))
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// bridge serves the proxy's socket on the sandbox's loopback, and names it in the environment.
func bridge(forward []string) error {
	for _, address := range forward {
		// A failure leaves the address to the proxy; localhost and 127.0.0.1 may both be listed.
		_, _ = relay(address, address)
	}
	address, err := relay("127.0.0.1:0", "")
	if err != nil {
		return err
	}
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"} {
		os.Setenv(name, "http://"+address)
	}
	for _, name := range []string{"NO_PROXY", "no_proxy"} {
		os.Setenv(name, "localhost,127.0.0.1,::1")
	}
	return os.Setenv("NODE_USE_ENV_PROXY", "1")
}

// relay listens at an address, and hands each connection to the proxy: as it is, or as a tunnel to target.
func relay(address, target string) (string, error) {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", address)
	if err != nil {
		return "", err
	}
	go func() {
		limited := netutil.LimitListener(listener, maxConnections)
		for {
			near, err := limited.Accept()
			if err != nil {
				return
			}
			go forwardConnection(near, target)
		}
	}()
	return listener.Addr().String(), nil
}

func forwardConnection(near net.Conn, target string) {
	defer near.Close()
	far, err := new(net.Dialer).DialContext(context.Background(), "unix", proxySocket)
	if err != nil {
		return
	}
	defer far.Close()
	reader := bufio.NewReader(far)
	if target != "" {
		if status, err := connect(far, reader, target); err != nil || status != http.StatusOK {
			return
		}
	}
	splice(near, near, far, reader)
}

// connect asks the proxy for a tunnel, and returns the status of its answer.
func connect(proxy net.Conn, reader *bufio.Reader, target string) (int, error) {
	fmt.Fprintf(proxy, "CONNECT %s HTTP/1.1\r\nHost: %[1]s\r\n\r\n", target)
	answer, err := http.ReadResponse(reader, nil) //nolint:bodyclose // closing would drain the tunnel
	if err != nil {
		return 0, err
	}
	return answer.StatusCode, nil
}
