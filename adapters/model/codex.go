package model

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// codex runs the Codex CLI.
type codex struct{}

func (codex) describe(schemas.RunConfig) (needs, error) {
	return needs{
		program: "codex", install: "@openai/codex", login: ".codex/auth.json",
		keys: []string{"OPENAI_API_KEY", "CODEX_API_KEY"}, urlVariable: "OPENAI_BASE_URL", defaultURL: openaiURL,
	}, nil
}

func (a codex) ask(ctx context.Context, c *call) (answer, error) {
	if err := c.desk.write("home/.codex/config.toml", a.settings(c)); err != nil {
		return answer{}, err
	}
	mode := "read-only"
	if !c.task.Sandbox.Nests() {
		mode = "danger-full-access" // its own sandbox could not start within ours
	}
	args := slices.Concat([]string{
		"exec", "--json", "--ephemeral", "--ignore-rules", "--skip-git-repo-check", "--sandbox", mode,
		"--output-schema", filepath.Join(c.desk.input, "schema.json"),
	}, set("--model", c.config.Model), []string{"-"})
	result, err := c.start(ctx, c.desk.repo, set("OPENAI_API_KEY", c.key), args...)

	var got answer
	var said string
	completed := false
	for event := range events[codexEvent](result.Stdout) {
		switch {
		case event.Type == "turn.failed" && err == nil:
			err = c.refused(0, event.Error.Message)
		case event.Type == "turn.completed":
			completed = true
			got.usage = got.usage.Plus(event.Usage)
		case event.Type != "item.completed":
		case event.Item.Type == "agent_message":
			said = event.Item.Text
		case event.Item.Type == "command_execution" || event.Item.Type == "mcp_tool_call":
			got.usage.ToolCalls++
		}
	}
	if err == nil && (!completed || result.ExitCode != 0) {
		err = exited(result)
	}
	if err == nil {
		got.text = said
	}
	return got, err
}

type codexEvent struct {
	Type  string
	Item  struct{ Type, Text string }
	Error struct{ Message string }
	Usage schemas.Usage
}

// settings is TOML, whose strings and lists of strings may be written as in JSON.
func (codex) settings(c *call) string {
	var out strings.Builder
	fmt.Fprintf(&out, `approval_policy = "never"
project_doc_max_bytes = 0
web_search = "disabled"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.unbounded_connection_retries = false
shell_environment_policy.inherit = "core"
projects.%s.trust_level = "untrusted"
`, compact(c.desk.repo))
	if c.config.Effort != "" {
		fmt.Fprintf(&out, "model_reasoning_effort = %s\n", compact(c.config.Effort))
	}
	// A login works only with the built-in provider, whose retries cannot be set.
	if !c.config.Login {
		fmt.Fprintf(&out, `model_provider = "reviewctl"
[model_providers.reviewctl]
name = "reviewctl"
base_url = %s
env_key = "OPENAI_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = %d
`, compact(c.endpoint()), c.retries())
	} else if c.baseURL != "" {
		fmt.Fprintf(&out, "openai_base_url = %s\n", compact(c.baseURL))
	}
	if server := c.mcpServer(); server != nil {
		fmt.Fprintf(&out, "[mcp_servers.%s]\ncommand = %s\nargs = %s\ndefault_tools_approval_mode = \"approve\"\n",
			mcpName, compact(server[0]), compact(server[1:]))
	}
	return out.String()
}
