//go:build e2e && linux

package models

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/modeltest"
)

// blockedProject has an uncommitted file that the base's policy forbids, and a reply in which Claude Code mends it.
func blockedProject(t *testing.T, base map[string]string) (*project, modeltest.Reply) {
	base[".reviewctl/config.yaml"] = "quorum: {min: 0}\nconventions: [{id: debug, message: NO_DEBUGGING, forbid: breakpoint}]\n"
	p := newProject(t, base, map[string]string{})
	write(t, p.dir, map[string]string{"new.py": "breakpoint()\n"})
	return p, modeltest.Reply{Tool: "Bash", Arguments: map[string]any{"command": "rm new.py"}}
}

// claude runs Claude Code as a user would, and returns what it sent to the model in each request.
func (p *project) claude(server *modeltest.Server, args ...string) (sent []string) {
	p.t.Helper()
	cmd := p.command("claude", append([]string{"-p", "Finish the change.", "--allowedTools", "mcp__reviewctl,Bash(rm new.py)"}, args...)...)
	cmd.Env = append(cmd.Env, "ANTHROPIC_API_KEY="+dummyKey, "ANTHROPIC_BASE_URL="+server.URL, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	if output, err := cmd.CombinedOutput(); err != nil {
		p.t.Fatalf("claude: %v: %s", err, output)
	}
	for _, request := range server.Requests() {
		sent = append(sent, request.Body)
	}
	return sent
}

// demandNews checks that each request is the first to hold its text.
func demandNews(t *testing.T, sent []string, news ...string) {
	t.Helper()
	if len(sent) != len(news) {
		t.Fatalf("%d requests, want %d", len(sent), len(news))
	}
	for i, want := range news {
		if !strings.Contains(sent[i], want) || i > 0 && strings.Contains(sent[i-1], want) {
			t.Errorf("%q is not new in request %d, which ends with %s", want, i, sent[i][max(len(sent[i])-1500, 0):])
		}
	}
}

func TestACodingAgentCallsTheJudge(t *testing.T) {
	t.Parallel()
	p, mend := blockedProject(t, map[string]string{})
	call := func(tool string, arguments map[string]any) modeltest.Reply {
		return modeltest.Reply{Tool: "mcp__reviewctl__" + tool, Arguments: arguments}
	}
	judge := call("judge", map[string]any{})
	server := modeltest.Start(t, judge, call("explain_finding", map[string]any{"id": "I1"}), mend, judge, modeltest.Reply{Text: "Done."})
	sent := p.claude(server, "--mcp-config", `{"mcpServers": {"reviewctl": {"command": "reviewctl", "args": ["mcp", "--judge", "--remember"]}}}`)
	demandNews(t, sent, "mcp__reviewctl__list_blockers", "| new.py:1: NO_DEBUGGING", "What the rules did", `"command":"rm new.py"`, "Verdict: merge. Nothing blocks")
}

func TestTheStopHookSendsAnAgentBackOnce(t *testing.T) {
	t.Parallel()
	base := map[string]string{}
	for _, name := range []string{"settings.json", "stop-hook.sh"} {
		content, err := os.ReadFile(filepath.Join("../../examples/agents", name))
		if err != nil {
			t.Fatal(err)
		}
		base[".claude/"+name] = string(content)
	}
	p, mend := blockedProject(t, base)
	done := modeltest.Reply{Text: "Done."}
	demandNews(t, p.claude(modeltest.Start(t, done)), "Finish the change.", "| new.py:1: NO_DEBUGGING")
	demandNews(t, p.claude(modeltest.Start(t, done, mend, done)), "Finish the change.", "| new.py:1: NO_DEBUGGING", `"command":"rm new.py"`)
	demandNews(t, p.claude(modeltest.Start(t, done)), "Finish the change.")
}
