package model

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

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
	env, err := a.configure(c)
	if err != nil {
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

//go:embed codex.toml.tmpl
var codexSettings string

// configure writes the CLI's settings, and gives its variables.
func (codex) configure(c *Call) (env []string, err error) {
	// The headers' values stay out of the settings, which the agent's commands can read.
	variables := map[string]string{}
	for name := range c.Header {
		variables[name] = fmt.Sprint("REVIEWCTL_HEADER_", len(env))
		env = append(env, variables[name]+"="+c.Header.Get(name))
	}
	endpoint, query := splitQuery(c.Endpoint)
	var out strings.Builder
	err = template.Must(template.New("codex").Funcs(template.FuncMap{"json": compact}).Parse(codexSettings)).Execute(&out, object{
		"Repo": c.job.workspace.repo, "Effort": c.Settings.Effort, "Login": c.Settings.Login, "BaseURL": c.job.baseURL,
		"Endpoint": endpoint, "Query": query, "HeaderVariables": variables, "Retries": c.job.retries(), "MCPServer": c.mcpServer(),
	})
	return append(env, set("OPENAI_API_KEY", c.Key)...), cmp.Or(err, c.job.workspace.write("home/.codex/config.toml", out.String()))
}
