package model

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// claude runs Claude Code.
type claude struct{}

func init() { Register("claude", claude{}) }

func (claude) Describe(schemas.RunConfig) (Needs, error) {
	return Needs{
		Program: "claude", install: "@anthropic-ai/claude-code", login: ".claude/.credentials.json",
		Keys:        []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"},
		URLVariable: "ANTHROPIC_BASE_URL", DefaultURL: anthropicURL,
	}, nil
}

func (a claude) Ask(ctx context.Context, c *Call) (Answer, error) {
	// The CLI treats a key by the variable that it comes in.
	keyVariable := "ANTHROPIC_API_KEY"
	if c.job.keyVariable == "ANTHROPIC_AUTH_TOKEN" || c.job.keyVariable == "CLAUDE_CODE_OAUTH_TOKEN" {
		keyVariable = c.job.keyVariable
	}
	env := slices.Concat(set(keyVariable, c.Key), set("ANTHROPIC_CUSTOM_HEADERS", c.headerList("\n")), []string{
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_ATTACHMENTS=1",
		"CLAUDE_CODE_MAX_RETRIES=" + strconv.Itoa(c.job.retries()),
	})
	if c.job.cloud == nil {
		env = append(env, set("ANTHROPIC_BASE_URL", strings.TrimSuffix(c.job.baseURL, "/v1"))...)
	}
	args := slices.Concat([]string{
		"-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence",
		"--setting-sources", "user", "--strict-mcp-config", "--disable-slash-commands", "--permission-mode", "dontAsk",
		"--tools", "Read,Grep,Glob", "--add-dir", c.job.workspace.input, "--json-schema", string(c.Schema),
	}, set("--model", c.Settings.Model), set("--effort", c.Settings.Effort))
	if server := c.mcpServer(); server != nil {
		servers := object{"mcpServers": object{mcpName: object{"command": server[0], "args": server[1:]}}}
		args = append(args, "--mcp-config", compact(servers), "--allowedTools", "mcp__"+mcpName)
	}
	if budget := c.Settings.Budget.USD; budget > 0 {
		args = append(args, "--max-budget-usd", strconv.FormatFloat(budget-c.job.spent.CostUSD, 'f', -1, 64))
	}
	result, err := c.Run(ctx, env, args...)
	got, last := a.read(result.Stdout)
	switch {
	case err != nil:
		return got, err
	case last.Subtype == "error_max_budget_usd":
		return got, errBudget
	// A failed request has the subtype "success".
	case last.IsError:
		return got, c.refused(last.Status, cmp.Or(last.Result, strings.Join(last.Errors, "; "), last.Subtype))
	case last.Type == "" || result.ExitCode != 0:
		return got, exited(result)
	case last.Subtype != "success":
		return got, errors.New("it ended with " + last.Subtype)
	}
	if got.Text = string(last.Output); got.Text == "" || got.Text == "null" {
		got.Text = last.Result
	}
	return got, nil
}

type claudeEvent struct {
	Type, Subtype, Model, Result string
	Errors                       []string
	IsError                      bool            `json:"is_error"`
	Status                       int             `json:"api_error_status"`
	Output                       json.RawMessage `json:"structured_output"`
	Cost                         float64         `json:"total_cost_usd"`
	Usage                        anthropicUsage
	Message                      struct{ Content []struct{ Type, Name string } }
}

func (claude) read(output []byte) (got Answer, last claudeEvent) {
	calls := 0
	for event := range events[claudeEvent](output) {
		got.Model = cmp.Or(got.Model, event.Model)
		for _, block := range event.Message.Content {
			if block.Type == "tool_use" && block.Name != "StructuredOutput" {
				calls++
			}
		}
		if event.Type == "result" {
			last = event
		}
	}
	got.Usage = last.Usage.total().Plus(schemas.Usage{ToolCalls: calls, CostUSD: last.Cost})
	return got, last
}
