package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/net/netutil"
)

const maxConnections = 256

// proxy is a sandbox's only way out. It listens on a socket file that the sandbox can see.
type proxy struct {
	socket  string
	allowed hosts
	close   func()
	forward *httputil.ReverseProxy
	dialer  net.Dialer
}

func startProxy(ctx context.Context, entries []string) (*proxy, error) {
	allowed, err := parseHosts(entries)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "rvp")
	if err != nil {
		return nil, err
	}
	p := &proxy{socket: filepath.Join(dir, "s"), allowed: allowed, dialer: net.Dialer{Timeout: 30 * time.Second}}
	listener, err := listenAt(p.socket)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	ctx, stop := context.WithCancel(ctx)
	quiet := log.New(io.Discard, "", 0)
	transport := &http.Transport{DialContext: p.dialer.DialContext}
	p.forward = &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.Out.Host = "" },
		Transport: transport, FlushInterval: -1, ErrorLog: quiet,
	}
	server := &http.Server{
		Handler: p, ErrorLog: quiet, ReadHeaderTimeout: time.Minute,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	go func() { _ = server.Serve(netutil.LimitListener(listener, maxConnections)) }()
	p.close = func() {
		stop()
		server.Close()
		transport.CloseIdleConnections()
		os.RemoveAll(dir)
	}
	return p, nil
}

// listenAt names the socket through its open folder, because a socket's address holds only 107 bytes and the temporary
// folder may be deep.
func listenAt(socket string) (net.Listener, error) {
	dir, err := os.Open(filepath.Dir(socket))
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: fmt.Sprintf("/proc/self/fd/%d/%s", dir.Fd(), filepath.Base(socket))})
	if err != nil {
		return nil, err
	}
	listener.SetUnlinkOnClose(false) // by then that name means something else
	return listener, nil
}

func (p *proxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	address := r.URL.Host
	if r.URL.Port() == "" {
		address = net.JoinHostPort(r.URL.Hostname(), "80")
	}
	switch {
	case !p.allowed.allow(address):
		http.Error(w, "the sandbox does not allow "+address, http.StatusForbidden)
	case r.Method == http.MethodConnect:
		p.tunnel(w, r, address)
	case r.URL.Scheme == "http":
		p.forward.ServeHTTP(w, r)
	default:
		http.Error(w, "use CONNECT", http.StatusBadRequest)
	}
}

func (p *proxy) tunnel(w http.ResponseWriter, r *http.Request, address string) {
	far, err := p.dialer.DialContext(r.Context(), "tcp", address)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	defer far.Close()
	near, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer near.Close()
	if _, err := io.WriteString(near, "HTTP/1.1 200 OK\r\n\r\n"); err == nil {
		splice(near, buffered, far, far)
	}
}

// splice joins two connections, each with the reader that holds its buffered bytes, until either ends.
func splice(a net.Conn, fromA io.Reader, b net.Conn, fromB io.Reader) {
	done := make(chan struct{}, 2)
	pour := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from)
		done <- struct{}{}
	}
	go pour(a, fromB)
	go pour(b, fromA)
	<-done
}
