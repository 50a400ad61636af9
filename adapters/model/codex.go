package model

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// codex runs the Codex CLI.
type codex struct{}

func init() { Register("codex", codex{}) }

func (codex) Describe(c schemas.RunConfig) (Needs, error) {
	if c.Login && len(c.Headers) > 0 {
		return Needs{}, errors.New("with a login, Codex sends no headers of yours; use a key")
	}
	return Needs{
		Program: "codex", install: "@openai/codex", login: ".codex/auth.json",
		Keys: []string{"OPENAI_API_KEY", "CODEX_API_KEY"}, URLVariable: "OPENAI_BASE_URL", DefaultURL: openaiURL,
	}, nil
}

func (a codex) Ask(ctx context.Context, c *Call) (Answer, error) {
	if err := c.job.workspace.write("home/.codex/config.toml", a.settings(c)); err != nil {
		return Answer{}, err
	}
	mode := "read-only"
	if !c.job.task.Sandbox.Nests() {
		mode = "danger-full-access" // its own sandbox could not start within ours
	}
	args := slices.Concat([]string{
		"exec", "--json", "--ephemeral", "--ignore-rules", "--skip-git-repo-check", "--sandbox", mode,
		"--output-schema", filepath.Join(c.job.workspace.input, "schema.json"),
	}, set("--model", c.Settings.Model), []string{"-"})
	env := set("OPENAI_API_KEY", c.Key)
	for name, variable := range a.headerVariables(c) {
		env = append(env, variable+"="+c.Header.Get(name))
	}
	result, err := c.Run(ctx, env, args...)

	var got Answer
	var said string
	completed := false
	for event := range events[codexEvent](result.Stdout) {
		switch {
		case event.Type == "turn.failed" && err == nil:
			err = c.refused(0, event.Error.Message)
		case event.Type == "turn.completed":
			completed = true
			got.Usage = got.Usage.Plus(event.Usage)
		case event.Type != "item.completed":
		case event.Item.Type == "agent_message":
			said = event.Item.Text
		case event.Item.Type == "command_execution" || event.Item.Type == "mcp_tool_call":
			got.Usage.ToolCalls++
		}
	}
	if err == nil && (!completed || result.ExitCode != 0) {
		err = exited(result)
	}
	if err == nil {
		got.Text = said
	}
	return got, err
}

type codexEvent struct {
	Type  string
	Item  struct{ Type, Text string }
	Error struct{ Message string }
	Usage schemas.Usage
}

// headerVariables keeps the headers' values out of the settings, which the agent's commands can read.
func (codex) headerVariables(c *Call) map[string]string {
	variables := map[string]string{}
	for i, name := range slices.Sorted(maps.Keys(c.Header)) {
		variables[name] = fmt.Sprint("REVIEWCTL_HEADER_", i)
	}
	return variables
}

// settings is TOML, whose strings and lists of strings may be written as in JSON.
func (a codex) settings(c *Call) string {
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
`, compact(c.job.workspace.repo))
	if c.Settings.Effort != "" {
		fmt.Fprintf(&out, "model_reasoning_effort = %s\n", compact(c.Settings.Effort))
	}
	// A login works only with the built-in provider, whose retries cannot be set.
	if !c.Settings.Login {
		base, query := splitQuery(c.Endpoint)
		fmt.Fprintf(&out, `model_provider = "reviewctl"
[model_providers.reviewctl]
name = "reviewctl"
base_url = %s
env_key = "OPENAI_API_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = %d
`, compact(base), c.job.retries())
		for table, members := range map[string]map[string]string{"query_params": query, "env_http_headers": a.headerVariables(c)} {
			for name, value := range members {
				fmt.Fprintf(&out, "%s.%s = %s\n", table, compact(name), compact(value))
			}
		}
	} else if c.job.baseURL != "" {
		fmt.Fprintf(&out, "openai_base_url = %s\n", compact(c.job.baseURL))
	}
	if server := c.mcpServer(); server != nil {
		fmt.Fprintf(&out, "[mcp_servers.%s]\ncommand = %s\nargs = %s\ndefault_tools_approval_mode = \"approve\"\n",
			mcpName, compact(server[0]), compact(server[1:]))
	}
	return out.String()
}
