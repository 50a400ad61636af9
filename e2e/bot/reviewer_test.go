//go:build e2e && linux

package bot

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// The test binary is the scripted reviewer too. In the sandbox it tells the model what it sees, and prints the answer.
func TestMain(m *testing.M) {
	switch os.Args[min(1, len(os.Args)-1)] {
	case "reviewer":
		if err := review(os.Args[2], os.Args[3], os.Args[4]); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	case "straggler":
		time.Sleep(10 * time.Minute)
	default:
		m.Run()
	}
}

// call is what one run of the reviewer saw.
type call struct {
	Reviewer, Head, Prompt, Code string
	Env                          []string
	UID                          int
	SawConfig, ReachedForge      bool
}

func review(name, config, forge string) error {
	model := os.Getenv("REVIEWCTL_BASE_URL")
	straggler := exec.CommandContext(context.Background(), os.Args[0], "straggler", model)
	straggler.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := straggler.Start(); err != nil {
		return err
	}
	prompt, _ := io.ReadAll(os.Stdin)
	code, _ := os.ReadFile("app.txt")
	_, hidden := os.Stat(strings.TrimPrefix(config, "file:")) // a bare path would be mounted
	if strings.Contains(string(code), "GREEDY") {
		hoard := bytes.Repeat([]byte("x"), 400<<20)
		time.Sleep(time.Minute)
		runtime.KeepAlive(hoard)
	}
	direct, _ := send(context.Background(), http.MethodGet, forge+"/api/healthz", nil, nil)
	// Go never sends a loopback address through the proxy of its own accord.
	http.DefaultTransport.(*http.Transport).Proxy = func(*http.Request) (*url.URL, error) { return url.Parse(os.Getenv("HTTP_PROXY")) }
	proxied, _ := send(context.Background(), http.MethodGet, forge+"/api/healthz", nil, nil)
	body, _ := json.Marshal(call{
		Reviewer: name, Head: os.Getenv("REVIEWCTL_HEAD"), Prompt: string(prompt), Code: string(code), Env: os.Environ(),
		UID: os.Getuid(), SawConfig: hidden == nil, ReachedForge: direct != 0 || proxied != http.StatusForbidden,
	})
	status, answer := send(context.Background(), http.MethodPost, model, nil, body)
	if status != http.StatusOK {
		return fmt.Errorf("the model answered %d: %s", status, answer)
	}
	_, err := fmt.Print(answer)
	return err
}

// model answers reviewers. A line with BUG is a blocker. The reviewer "main" waits while its code has a line
// that is being held.
type model struct {
	url string

	mu    sync.Mutex
	calls []call
	held  map[string]chan struct{}
}

func startModel(t testing.TB) *model {
	m := &model{held: map[string]chan struct{}{}}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var c call
	body, _ := io.ReadAll(r.Body)
	_ = json.Unmarshal(body, &c)
	m.mu.Lock()
	m.calls = append(m.calls, c)
	held := m.held[c.Code]
	m.mu.Unlock()
	if held != nil && c.Reviewer == "main" {
		select {
		case <-held:
		case <-r.Context().Done():
		}
	}
	findings := []object{}
	for i, line := range strings.Split(c.Code, "\n") {
		if strings.Contains(line, "BUG") && c.Reviewer == "main" {
			findings = append(findings, object{
				"title": "The total is wrong", "body": "My key is " + modelKey + ".", "severity": "important",
				"locations": []object{{"path": "app.txt", "line": i + 1, "quote": line}},
			})
		}
	}
	_ = json.NewEncoder(w).Encode(object{"reviewer": object{"name": c.Reviewer}, "findings": findings})
}

// hold keeps reviews of this code waiting until release is called.
func (m *model) hold(t testing.TB, code string) (release func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	held := make(chan struct{})
	m.held[code] = held
	release = sync.OnceFunc(func() { close(held) })
	t.Cleanup(release)
	return release
}

func (m *model) callsOf(reviewer, head string) []call {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(m.calls), func(c call) bool { return c.Reviewer != reviewer || c.Head != head })
}

// stragglers counts the detached processes that this model's reviewers have running.
func (m *model) stragglers() (count int) {
	lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range lines {
		if line, _ := os.ReadFile(path); bytes.HasSuffix(line, []byte("straggler\x00"+m.url+"\x00")) {
			count++
		}
	}
	return count
}
