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

func (claude) describe(schemas.RunConfig) (needs, error) {
	return needs{
		program: "claude", install: "@anthropic-ai/claude-code", login: ".claude/.credentials.json",
		keys:        []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"},
		urlVariable: "ANTHROPIC_BASE_URL", defaultURL: anthropicURL,
	}, nil
}

func (a claude) ask(ctx context.Context, c *call) (answer, error) {
	// The CLI treats a key by the variable that it comes in.
	keyVariable := "ANTHROPIC_API_KEY"
	if c.keyVariable == "ANTHROPIC_AUTH_TOKEN" || c.keyVariable == "CLAUDE_CODE_OAUTH_TOKEN" {
		keyVariable = c.keyVariable
	}
	env := slices.Concat(set(keyVariable, c.key), set("ANTHROPIC_BASE_URL", strings.TrimSuffix(c.baseURL, "/v1")), []string{
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "CLAUDE_CODE_DISABLE_ATTACHMENTS=1",
		"CLAUDE_CODE_MAX_RETRIES=" + strconv.Itoa(c.retries()),
	})
	args := slices.Concat([]string{
		"-p", "--output-format", "stream-json", "--verbose", "--no-session-persistence",
		"--setting-sources", "user", "--strict-mcp-config", "--disable-slash-commands", "--permission-mode", "dontAsk",
		"--tools", "Read,Grep,Glob", "--add-dir", c.desk.input, "--json-schema", string(c.schema),
	}, set("--model", c.config.Model), set("--effort", c.config.Effort))
	if server := c.mcpServer(); server != nil {
		servers := object{"mcpServers": object{mcpName: object{"command": server[0], "args": server[1:]}}}
		args = append(args, "--mcp-config", compact(servers), "--allowedTools", "mcp__"+mcpName)
	}
	if budget := c.config.Budget.USD; budget > 0 {
		args = append(args, "--max-budget-usd", strconv.FormatFloat(budget-c.spent.CostUSD, 'f', -1, 64))
	}
	result, err := c.start(ctx, c.desk.repo, env, args...)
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
	if got.text = string(last.Output); got.text == "" || got.text == "null" {
		got.text = last.Result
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

func (claude) read(output []byte) (got answer, last claudeEvent) {
	calls := 0
	for event := range events[claudeEvent](output) {
		got.model = cmp.Or(got.model, event.Model)
		for _, block := range event.Message.Content {
			if block.Type == "tool_use" && block.Name != "StructuredOutput" {
				calls++
			}
		}
		if event.Type == "result" {
			last = event
		}
	}
	got.usage = last.Usage.total().Plus(schemas.Usage{ToolCalls: calls, CostUSD: last.Cost})
	return got, last
}
