//go:build e2e && linux

package bot

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/internal/giteatest"
)

// instance is one reviewd. It reaches the forge through a proxy of its own, which counts its writes.
type instance struct {
	cluster     *cluster
	config, log string
	writes      atomic.Int32

	mu        sync.Mutex
	cmd       *exec.Cmd
	exited    chan struct{}
	name, url string
}

// trap holds back the forge's answer to one request, after the forge has acted on it.
type trap struct {
	request *regexp.Regexp
	sprung  chan *instance
	open    chan struct{}
}

func (c *cluster) newInstance(t testing.TB) *instance {
	dir := t.TempDir()
	in := &instance{cluster: c, config: filepath.Join(dir, "reviewd.yaml"), log: filepath.Join(dir, "log")}
	target, err := url.Parse(c.forgeURL)
	check(t, err)
	forward := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
		ModifyResponse: func(answer *http.Response) error {
			r := answer.Request
			if r.Method != http.MethodGet && strings.HasPrefix(r.URL.Path, "/api/") {
				in.writes.Add(1)
			}
			if trap := c.trap.Load(); trap != nil && trap.request.MatchString(r.Method+" "+r.URL.Path) && c.trap.CompareAndSwap(trap, nil) {
				trap.sprung <- in
				<-trap.open
			}
			return nil
		},
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c.forgeDown.Load() {
			http.Error(w, "down for maintenance", http.StatusServiceUnavailable)
			return
		}
		forward.ServeHTTP(w, r)
	}))
	t.Cleanup(proxy.Close)

	self, err := os.Executable()
	check(t, err)
	// Instances reuse each other's reviews only if their reviewers are the same, so all look for one config.
	first := in
	if len(c.instances) > 0 {
		first = c.instances[0]
	}
	var reviewers []object
	for _, name := range []string{"main", "quick"} {
		reviewers = append(reviewers, object{
			"name": name, "adapter": "command", "command": []string{self, "reviewer", name, "file:" + first.config, c.forgeURL},
			"base_url": c.model.url, "api_key_env": "MODEL_KEY",
		})
	}
	c.settings["forge"].(object)["url"], c.settings["reviewers"] = proxy.URL, reviewers
	config, err := json.Marshal(c.settings)
	check(t, err)
	check(t, os.WriteFile(in.config, config, 0o600))
	t.Cleanup(func() {
		in.stop(syscall.SIGKILL)
		if t.Failed() {
			t.Logf("the log of %s:\n%s", in.name, in.logs())
		}
	})
	return in
}

func (in *instance) command(t testing.TB, args ...string) *exec.Cmd {
	binary := os.Getenv("REVIEWD_TEST_BINARY")
	if binary == "" {
		t.Fatal("run this test through make, which builds reviewd")
	}
	cmd := exec.CommandContext(in.cluster.ctx, binary, append(args, "--config", in.config)...)
	cmd.Env = append([]string{"PATH=" + os.Getenv("PATH")}, in.cluster.env...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// start returns when the instance listens.
func (in *instance) start(t testing.TB) {
	before := len(in.records("listening"))
	log, err := os.OpenFile(in.log, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	check(t, err)
	defer log.Close()
	cmd, exited := in.command(t), make(chan struct{})
	cmd.Stdout, cmd.Stderr = log, log
	check(t, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	giteatest.Eventually(t, "reviewd to start", func() bool {
		select {
		case <-exited:
			t.Fatalf("reviewd exited:\n%s", in.logs())
		default:
		}
		return len(in.records("listening")) > before
	})
	record := in.records("listening")[before]
	in.mu.Lock()
	defer in.mu.Unlock()
	in.cmd, in.exited, in.name, in.url = cmd, exited, fmt.Sprint(record["instance"]), fmt.Sprint("http://", record["address"])
}

// address is "" while the instance should be sent nothing.
func (in *instance) address() string {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.url
}

// signal takes the instance out of the balancer, and sends the signal to it alone, not to its children.
func (in *instance) signal(signal syscall.Signal) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.url = ""
	_ = in.cmd.Process.Signal(signal)
}

func (in *instance) stop(signal syscall.Signal) (exitCode int) {
	if in.cmd == nil {
		return 0
	}
	in.signal(signal)
	<-in.exited
	return in.cmd.ProcessState.ExitCode()
}

func (in *instance) logs() string {
	data, _ := os.ReadFile(in.log)
	return string(data)
}

// records returns the log's records with this message.
func (in *instance) records(message string) (found []object) {
	for line := range strings.Lines(in.logs()) {
		var record object
		if strings.Contains(line, message) && json.Unmarshal([]byte(line), &record) == nil && record["msg"] == message {
			found = append(found, record)
		}
	}
	return found
}
