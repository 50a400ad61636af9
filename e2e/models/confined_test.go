//go:build e2e && linux

package models

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/adapters/checkout"
	"github.com/reviewctl/reviewctl/adapters/model"
	"github.com/reviewctl/reviewctl/adapters/model/redact"
	"github.com/reviewctl/reviewctl/adapters/sandbox"
	"github.com/reviewctl/reviewctl/e2e/modeltest"
	"github.com/reviewctl/reviewctl/schemas"
)

// This is how the bot runs agents.
func TestAgentWorksUnderLimitsAndBehindTheProxy(t *testing.T) {
	eachAgent(t, func(t *testing.T, a agent) {
		server := modeltest.StartFunc(t, func(earlier int, r modeltest.Request) modeltest.Reply {
			if earlier == 0 {
				return a.read(workFolder(r) + "/repo/code.py")
			}
			return clean()
		})
		config := schemas.RunConfig{
			Adapter: a.name, Model: a.model, Command: []string{filepath.Join(tools, a.name)}, BaseURL: server.URL + a.path, APIKeyEnv: "DUMMY_KEY",
		}
		getenv := func(name string) string { return map[string]string{"DUMMY_KEY": dummyKey}[name] }
		reviewer, err := model.New(schemas.ReviewerConfig{Name: a.name, RunConfig: config}, getenv, 5*time.Minute)
		if err != nil {
			t.Fatal(err)
		}
		dir, change := t.TempDir(), &schemas.Change{}
		write(t, dir, map[string]string{"code.py": "THE_CODE = 1\n"})
		job, err := reviewer.Plan(model.Task{
			Change: change, Checkouts: checkout.FromFolder(dir, []string{"code.py"}, change), Redact: redact.New(),
			Reviewctl: filepath.Join(tools, "reviewctl"),
			Sandbox:   confined(t, sandbox.Options{Proxy: true, Limits: sandbox.Limits{Memory: 2 << 30, Processes: 512, Disk: 256 << 20}}),
		})
		if err != nil {
			t.Fatal(err)
		}
		if review, _ := job.Run(t.Context()); review.Status != schemas.Complete || !strings.Contains(fmt.Sprint(server.Requests()), "THE_CODE") {
			t.Errorf("got %+v", review)
		}
	})
}

func TestCodexCommandsDoNotSeeTheKey(t *testing.T) {
	server := modeltest.Start(t, modeltest.Reply{Tool: "exec_command", Arguments: map[string]any{"cmd": "env"}}, clean())
	newProject(t, agents[1].config(server, ""), map[string]string{}).review(0)
	if output := server.Requests()[1].Body; !strings.Contains(output, "HOME=") || strings.Contains(output, "dummy-") {
		t.Errorf("got %s", output)
	}
}

func TestSignalEndsEveryReviewerAndLeavesNoPass(t *testing.T) {
	for _, mode := range []string{"required", "off"} {
		for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGKILL} {
			t.Run(mode+"/"+signal.String(), func(t *testing.T) {
				p := newProject(t, map[string]string{".reviewctl/config.yaml": `reviewers:
  - {name: quick, adapter: command, command: [echo, '{"findings": []}']}
  - {name: slow, adapter: command, command: [sh, -c, "setsid sleep 600 & touch started; sleep 600"]}
`}, map[string]string{})
				cmd := p.command("reviewctl", "review", "--base", "main", "--out", "out", "--sandbox", mode)
				if err := cmd.Start(); err != nil {
					t.Fatal(err)
				}
				eventually(t, "the reviewers start", func() bool {
					started, _ := filepath.Glob(filepath.Join(p.temp, "*", "repo", "started"))
					quick, _ := os.ReadFile(filepath.Join(p.dir, "out", "quick.json"))
					return len(started) > 0 && strings.Contains(string(quick), `"complete"`)
				})
				if err := cmd.Process.Signal(signal); err != nil || cmd.Wait() == nil {
					t.Fatalf("reviewctl passed: %v", err)
				}
				if signal == syscall.SIGINT {
					p.demandNothingLeft()
				}
				eventually(t, "the reviewers end", func() bool { return len(p.survivors()) == 0 })
				eval := p.command("reviewctl", "eval", "--base", "main", "out")
				if output, _ := eval.CombinedOutput(); eval.ProcessState.ExitCode() != 3 {
					t.Errorf("eval says: %s", output)
				}
			})
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}
