//go:build e2e && linux

// Package llama runs the HTTP adapters against a real llama.cpp server on loopback, with a model of random weights.
package llama

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/schemas"
)

const contextTokens = 8192

func start(t *testing.T) *url.URL {
	program := os.Getenv("E2E_LLAMA_SERVER")
	if program == "" {
		t.Fatal("llama.cpp is not installed; run 'make e2e-llama'")
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "tiny.gguf"), tinyModel(), 0o600))
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	address := &url.URL{Scheme: "http", Host: free.Addr().String()}
	check(t, free.Close())

	var log bytes.Buffer
	server := exec.CommandContext(t.Context(), program, "--model", "tiny.gguf", "--host", "127.0.0.1", "--port", address.Port(), "--offline",
		"--ctx-size", fmt.Sprint(contextTokens), "--parallel", "1", "--threads", "1", "--temp", "0", "--chat-template", "chatml")
	server.Dir, server.Env, server.Stderr = dir, []string{"HOME=" + dir}, &log
	server.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(t, server.Start())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = server.Wait()
	}()
	t.Cleanup(func() {
		if <-ended; t.Failed() {
			t.Logf("the server's log ends with:\n%s", log.Bytes()[max(log.Len()-3000, 0):])
		}
	})
	for !healthy(t, address) {
		select {
		case <-ended:
			t.Fatal("the server ended")
		case <-time.After(50 * time.Millisecond):
		}
	}
	return address
}

func healthy(t *testing.T, server *url.URL) bool {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.JoinPath("health").String(), nil)
	check(t, err)
	answer, err := http.DefaultClient.Do(request)
	return err == nil && answer.Body.Close() == nil && answer.StatusCode == http.StatusOK
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ask has the model review a new file of so many lines. It also returns the server's answers, each after its type.
func ask(t *testing.T, server *url.URL, config schemas.RunConfig, lines int) (review schemas.Review, answers []string) {
	proxy := httputil.NewSingleHostReverseProxy(server)
	proxy.Transport = &http.Transport{DisableKeepAlives: true}
	proxy.ModifyResponse = func(answer *http.Response) error {
		body, err := io.ReadAll(answer.Body)
		answers, answer.Body = append(answers, answer.Header.Get("Content-Type")+"\n"+string(body)), io.NopCloser(bytes.NewReader(body))
		return err
	}
	recorder := httptest.NewServer(proxy)
	config.Model, config.BaseURL = "tiny", recorder.URL+"/v1"
	reviewer, err := model.New(schemas.ReviewerConfig{Name: "tiny", RunConfig: config}, func(string) string { return "" }, 5*time.Minute)
	check(t, err)
	hunk := schemas.Hunk{Span: schemas.Span{NewStart: 1, NewLines: lines}}
	for range lines {
		hunk.Lines = append(hunk.Lines, "+total = total / count")
	}
	job, err := reviewer.Plan(model.Task{
		Change: &schemas.Change{Files: []schemas.File{{Path: "a.py", Status: schemas.FileAdded, Hunks: []schemas.Hunk{hunk}}}}, Redact: redact.New(),
	})
	check(t, err)
	review, _ = job.Run(t.Context())
	recorder.Close()
	return review, answers
}

func TestAdaptersUnderstandTheServer(t *testing.T) {
	server := start(t)
	for name, config := range map[string]schemas.RunConfig{
		"chat": {Adapter: "openai"}, "responses": {Adapter: "openai", API: "responses"}, "messages": {Adapter: "anthropic"},
	} {
		t.Run(name+"/a streamed answer that covers nothing is no pass", func(t *testing.T) {
			review, answers := ask(t, server, config, 1)
			if !strings.HasPrefix(answers[0], "text/event-stream") || review.Usage.InputTokens == 0 || review.Usage.OutputTokens == 0 {
				t.Errorf("the usage is %+v, from %.500s", review.Usage, answers[0])
			}
			// The second answer is the repair.
			failed(t, review, len(answers), 2, "coverage: .* leaves out a.py")
			// The model recites no verdict, so only our schema can have made it give one.
			if name == "chat" && review.Verdict != schemas.Approve {
				t.Errorf("the server did not hold the model to the schema: %+v", review)
			}
		})
		t.Run(name+"/cut off", func(t *testing.T) {
			config := config
			config.MaxOutputTokens = 2
			review, answers := ask(t, server, config, 1)
			failed(t, review, len(answers), 1, "cut off")
		})
		t.Run(name+"/over the context", func(t *testing.T) {
			review, answers := ask(t, server, config, contextTokens/10)
			failed(t, review, len(answers), 1, "exceeds the available context size.*lower its context_tokens")
		})
	}
}

func failed(t *testing.T, review schemas.Review, requests, want int, cause string) {
	t.Helper()
	if review.Status != schemas.Failed || requests != want || !regexp.MustCompile(cause).MatchString(review.Problems.Error()) {
		t.Errorf("it is %s after %d requests, because: %v", review.Status, requests, review.Problems)
	}
}
