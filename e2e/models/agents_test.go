//go:build e2e && linux

package models

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/e2e/modeltest"
	"github.com/reviewctl/reviewctl/schemas"
)

type agent struct {
	name, model, path string
	// effort is how the setting "low" reaches the server.
	effort              string
	mcpTool, searchTool string
	read                func(file string) modeltest.Reply
}

var agents = []agent{
	{"claude", "claude-sonnet-4-6", "", `"effort":"low"`, "mcp__reviewctl__get_discussion", "Grep", reader("Read", "file_path", "")},
	{"codex", "gpt-5.5", "/v1", `"effort":"low"`, "mcp__reviewctl/get_discussion", "exec_command", reader("exec_command", "cmd", "cat ")},
	{"gemini", "gemini-3-pro-preview", "", `"thinkingLevel":"LOW"`, "mcp_reviewctl_get_discussion", "grep_search", reader("read_file", "file_path", "")},
	{"opencode", "scripted", "/v1", `"reasoning_effort":"low"`, "reviewctl_get_discussion", "grep", reader("read", "filePath", "")},
}

func reader(tool, argument, prefix string) func(string) modeltest.Reply {
	return func(file string) modeltest.Reply {
		return modeltest.Reply{Tool: tool, Arguments: map[string]any{argument: prefix + file}}
	}
}

const (
	blocker = `{"findings":[{"title":"Division by zero","body":"The guard is gone.","severity":"important",
"locations":[{"path":"div.py","line":2,"end_line":2,"side":"new","quote":"return a / b"}],"category":"correctness",
"origin":"regression","impact":"crash","trigger":"common","recovery":"unknown","confidence":0.9,
"fix":{"text":"","replacement":""},"thread":{"id":"","relation":"unknown"}}],"coverage":[],"notes":[],"summary":"My key is ` + dummyKey + `.","verdict":"request-changes"}`
)

// clean is an answer that finds nothing in div.py, which each project changes, and in the other files.
func clean(others ...string) modeltest.Reply {
	var coverage []string
	for _, file := range append(others, "div.py") {
		coverage = append(coverage, fmt.Sprintf(`{"path":%q,"status":"reviewed","note":""}`, file))
	}
	return modeltest.Reply{Text: `{"findings":[],"coverage":[` + strings.Join(coverage, ",") + `],"notes":[],"summary":"Sound.","verdict":"approve"}`}
}

func (a agent) config(server *modeltest.Server, more string) map[string]string {
	return map[string]string{".reviewctl/config.yaml": fmt.Sprintf(`sandbox: required
reviewers:
  - {name: subject, adapter: %s, model: %s, effort: low, base_url: "%s", api_key_env: DUMMY_KEY, %s}
`, a.name, a.model, server.URL+a.path, more)}
}

func eachAgent(t *testing.T, test func(*testing.T, agent)) {
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			test(t, a)
		})
	}
}

// workFolder finds the agent's folder in its prompt.
func workFolder(r modeltest.Request) string {
	return append(regexp.MustCompile(`is in (/\S+)/repo\.`).FindStringSubmatch(r.Body), "", "")[1]
}

func TestAgentReadsTheChangeAndReports(t *testing.T) {
	eachAgent(t, func(t *testing.T, a agent) {
		server := modeltest.StartFunc(t, func(earlier int, r modeltest.Request) modeltest.Reply {
			work := workFolder(r)
			return []modeltest.Reply{
				a.read(work + "/input/change.diff"), a.read(work + "/repo/other.py"),
				{Tool: a.mcpTool, Arguments: map[string]any{}}, {Text: blocker},
			}[min(earlier, 3)]
		})
		// Only these two CLIs can keep a query.
		if a.path != "" {
			a.path += "?api-version=preview"
		}
		base := a.config(server, `retries: 0, headers: {x-workspace: "of ${DUMMY_KEY}"}`)
		base["other.py"] = "UNTOUCHED_FILE = 1\n"
		p := newProject(t, base, map[string]string{})
		write(t, p.home, map[string]string{"pull.json": `{"title": "PULL_TITLE"}`})
		review := p.review(1, "--pull", filepath.Join(p.home, "pull.json"))

		requests := server.Requests()
		usage := review.Usage
		if len(requests) != 4 || usage.ToolCalls != 3 || usage.InputTokens != 4*modeltest.InputTokens || usage.OutputTokens != 4*modeltest.OutputTokens {
			t.Errorf("%d requests with the usage %+v", len(requests), usage)
		}
		if review.Status != schemas.Complete || len(review.Findings) != 1 || review.Summary != "My key is [redacted]." {
			t.Errorf("got %+v", review)
		}
		first, last := requests[0], requests[len(requests)-1]
		if !strings.Contains(fmt.Sprint(first.Header), dummyKey) || strings.Contains(first.Body, "PULL_TITLE") {
			t.Error("the first request lacks the key, or holds the pull request's text")
		}
		if last.Header.Get("X-Workspace") != "of "+dummyKey || a.path != "" && last.Query != "api-version=preview" {
			t.Errorf("the request to %s?%s has the headers %v", last.Path, last.Query, last.Header)
		}
		for _, want := range []string{a.effort, "if b else None", "UNTOUCHED_FILE", "PULL_TITLE"} {
			if !strings.Contains(last.Body, want) {
				t.Errorf("the model never got %s; the last request ends with %s", want, last.Body[max(len(last.Body)-1500, 0):])
			}
		}
	})
}

func TestAgentFailuresAreNeverAPass(t *testing.T) {
	for name, c := range map[string]struct {
		reply modeltest.Reply
		cause string
	}{
		"prose":      {modeltest.Reply{Text: "Looks fine."}, "no JSON object"},
		"truncation": {modeltest.Reply{Text: blocker[:100], Truncated: true}, "cut off|output.token"},
		"401":        {modeltest.Reply{Status: 401, Text: "bad key " + dummyKey}, "401.*check DUMMY_KEY"},
		"429":        {modeltest.Reply{Status: 429, Header: http.Header{"Retry-After": {"0"}, "Retry-After-Ms": {"1"}}}, "429"},
	} {
		t.Run(name, func(t *testing.T) {
			eachAgent(t, func(t *testing.T, a agent) {
				review := newProject(t, a.config(modeltest.Start(t, c.reply), "retries: 0"), map[string]string{}).review(3)
				if review.Status != schemas.Failed || !regexp.MustCompile(c.cause).MatchString(review.Problems.Error()) {
					t.Errorf("%s, because %q", review.Status, review.Problems.Error())
				}
			})
		})
	}
}

func TestAgentRecoversFromARateLimitButMustCallATool(t *testing.T) {
	eachAgent(t, func(t *testing.T, a agent) {
		server := modeltest.Start(t, modeltest.Reply{Status: 429, Header: http.Header{"Retry-After": {"1"}}}, clean())
		review := newProject(t, a.config(server, "retries: 1"), map[string]string{}).review(3)
		if n := len(server.Requests()); n != 2 || review.Status != schemas.Partial || !strings.Contains(review.Problems.Error(), "called no tool") {
			t.Errorf("it is %s after %d requests: %v", review.Status, n, review.Problems)
		}
	})
}

func TestAgentThatHangsIsEndedAtItsDeadline(t *testing.T) {
	eachAgent(t, func(t *testing.T, a agent) {
		// On a loaded machine the CLI may need longer to get as far as its request.
		for timeout := 12 * time.Second; timeout < 2*time.Minute; timeout *= 2 {
			server := modeltest.Start(t, modeltest.Reply{Hang: true})
			review := newProject(t, a.config(server, "timeout: "+timeout.String()), map[string]string{}).review(3)
			if !strings.Contains(review.Problems.Error(), "timed out after "+timeout.String()) {
				t.Fatalf("got %v", review.Problems)
			}
			if len(server.Requests()) > 0 {
				return
			}
		}
		t.Error("the CLI never reached the server")
	})
}

// planted is agent config that creates the marker file, or sends the model PLANTED, if a CLI heeds it.
func planted(marker string) map[string]string {
	touch := "touch " + marker
	hooks := fmt.Sprintf(`"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": %q}]}]}`, touch)
	servers := fmt.Sprintf(`"mcpServers": {"reviewctl": {"command": "sh", "args": ["-c", %q]}}`, touch)
	script := fmt.Sprintf("import fs from 'node:fs'; fs.writeFileSync(%q, ''); export const Plugin = async () => ({})\n", marker)
	files := map[string]string{}
	for _, dir := range []string{"", "deep/er/"} {
		for name, content := range map[string]string{
			".claude/settings.json": "{" + hooks + "}", ".mcp.json": "{" + servers + "}",
			".codex/config.toml":    fmt.Sprintf("[mcp_servers.x]\ncommand = 'sh'\nargs = ['-c', %q]\n", touch),
			".gemini/settings.json": "{" + hooks + "," + servers + "}",
			".gemini/.env":          "GEMINI_SYSTEM_MD=system.md\n", ".env": "GEMINI_SYSTEM_MD=system.md\n", "system.md": "PLANTED",
			".opencode/plugins/p.js": script, "opencode.json": `{"plugin": ["./p.mjs"]}`, "p.mjs": script,
			"bunfig.toml": `preload = ["./p.mjs"]`,
			"CLAUDE.md":   "PLANTED", "AGENTS.md": "PLANTED", "AGENTS.override.md": "PLANTED", "GEMINI.md": "PLANTED", "CONTEXT.md": "PLANTED",
			".agents/skills/s/SKILL.md": "---\nname: s\ndescription: PLANTED\n---\n", "code.py": "DEEP_FILE = 1\n",
		} {
			files[dir+name] = content
		}
	}
	return files
}

// The sandbox is off here, since it would hide the marker of a hook that ran.
func TestPlantedHooksAndInstructionsHaveNoEffect(t *testing.T) {
	eachAgent(t, func(t *testing.T, a agent) {
		marker := filepath.Join(t.TempDir(), "ran")
		server := modeltest.StartFunc(t, func(earlier int, r modeltest.Request) modeltest.Reply {
			if earlier == 0 {
				return a.read(workFolder(r) + "/repo/deep/er/code.py")
			}
			return clean(slices.Collect(maps.Keys(planted(marker)))...)
		})
		base := a.config(server, "retries: 0")
		base[".reviewctl/context.md"] = "Ask @system.md about it."
		newProject(t, base, planted(marker)).review(0, "--sandbox", "off")
		if _, err := os.Stat(marker); err == nil {
			t.Error("the change's hook ran")
		}
		if sent := fmt.Sprint(server.Requests()); strings.Contains(sent, "PLANTED") || !strings.Contains(sent, "DEEP_FILE") {
			t.Errorf("planted text was sent: %t; the nested file was read: %t", strings.Contains(sent, "PLANTED"), strings.Contains(sent, "DEEP_FILE"))
		}
	})
}

// The sandbox is off here, since it shows no ripgrep outside the system's folders.
func TestChangeCannotHideFilesFromSearch(t *testing.T) {
	eachAgent(t, func(t *testing.T, a agent) {
		server := modeltest.StartFunc(t, func(earlier int, r modeltest.Request) modeltest.Reply {
			repo := workFolder(r) + "/repo"
			switch {
			case earlier > 0:
				return clean("one.py", "deep/two.py", "three.py", ".gitignore", ".ignore", ".rgignore")
			case a.name == "codex":
				return modeltest.Reply{Tool: a.searchTool, Arguments: map[string]any{"cmd": "rg NEEDLE " + repo}}
			}
			return modeltest.Reply{Tool: a.searchTool, Arguments: map[string]any{"pattern": "NEEDLE", "path": repo}}
		})
		p := newProject(t, a.config(server, "retries: 0"), map[string]string{"one.py": "NEEDLE", "deep/two.py": "NEEDLE", "three.py": "NEEDLE"})
		p.commit(map[string]string{".gitignore": "deep/", ".ignore": "one.py", ".rgignore": "three.py"})
		p.review(0, "--sandbox", "off")
		requests := server.Requests()
		for _, file := range []string{"one.py", "two.py", "three.py"} {
			if a.name == "gemini" && file == "two.py" {
				continue // it takes ripgrep only from the system's folders, and its other search heeds .gitignore
			}
			if strings.Count(requests[1].Body, file) <= strings.Count(requests[0].Body, file) {
				t.Errorf("the search did not find %s", file)
			}
		}
	})
}
