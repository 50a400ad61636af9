package model

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// gemini runs the Gemini CLI.
type gemini struct{}

func init() { Register("gemini", gemini{}) }

func (gemini) Describe(schemas.RunConfig) (Needs, error) {
	return Needs{
		Program: "gemini", install: "@google/gemini-cli", login: ".gemini/oauth_creds.json",
		Keys:        []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
		URLVariable: "GOOGLE_GEMINI_BASE_URL", DefaultURL: "https://generativelanguage.googleapis.com",
	}, nil
}

func (a gemini) Ask(ctx context.Context, c *Call) (Answer, error) {
	if err := c.job.workspace.write("home/.gemini/settings.json", compact(a.settings(c))); err != nil {
		return Answer{}, err
	}
	// The CLI would send the model each file that the prompt names as @path.
	c.Prompt = strings.ReplaceAll(c.Prompt, "@", `\@`)
	env := slices.Concat(set("GEMINI_API_KEY", c.Key), set(c.job.needs.URLVariable, c.job.baseURL),
		set("GEMINI_CLI_CUSTOM_HEADERS", c.headerList(", ")), set("GEMINI_CLI_NO_RELAUNCH", "true"))
	args := slices.Concat([]string{
		"--output-format=json", "--skip-trust", "--include-directories=" + c.job.workspace.input, "--allowed-mcp-server-names=" + mcpName,
	}, set("--model", c.Settings.Model))
	result, err := c.Run(ctx, env, args...)
	if err != nil {
		return Answer{}, err
	}
	// A failed request is reported at the end of standard error.
	report, ok := lastReport(result.Stdout)
	if !ok {
		report, ok = lastReport(result.Stderr)
	}
	got := Answer{Usage: schemas.Usage{ToolCalls: report.Stats.Tools.TotalCalls}}
	for _, name := range slices.Sorted(maps.Keys(report.Stats.Models)) {
		tokens := report.Stats.Models[name].Tokens
		got.Usage = got.Usage.Plus(schemas.Usage{InputTokens: tokens.Prompt, OutputTokens: tokens.Candidates + tokens.Thoughts})
		got.Model = name
	}
	switch {
	case report.Error != nil:
		status, _ := report.Error.Code.(float64)
		return got, c.refused(int(status), report.Error.Message)
	case !ok || result.ExitCode != 0:
		return got, exited(result)
	}
	got.Text = report.Response
	return got, nil
}

type geminiReport struct {
	Response string
	Error    *struct {
		Message string
		Code    any
	}
	Stats struct {
		Models map[string]struct {
			Tokens struct{ Prompt, Candidates, Thoughts int }
		}
		Tools struct{ TotalCalls int }
	}
}

// lastReport reads the last JSON object that starts a line.
func lastReport(output []byte) (report geminiReport, ok bool) {
	start := bytes.LastIndex(output, []byte("\n{")) + 1
	err := json.NewDecoder(bytes.NewReader(output[start:])).Decode(&report)
	return report, err == nil
}

func (gemini) settings(c *Call) object {
	auth := "gemini-api-key"
	if c.Settings.Login {
		auth = "oauth-personal"
	} else if c.job.cloud != nil {
		auth = "vertex-ai"
	}
	tools := []string{"read_file", "grep_search", "glob", "list_directory"}
	settings := object{
		"security":    object{"auth": object{"selectedType": auth}},
		"privacy":     object{"usageStatisticsEnabled": false},
		"general":     object{"enableAutoUpdate": false, "maxAttempts": c.job.retries() + 1},
		"skills":      object{"enabled": false},
		"hooksConfig": object{"enabled": false},
		// The change must not hide its files by ignoring them.
		"context": object{"fileFiltering": object{"respectGitIgnore": false}},
	}
	if server := c.mcpServer(); server != nil {
		settings["mcpServers"] = object{mcpName: object{"command": server[0], "args": server[1:], "trust": true}}
		tools = append(tools, "mcp_"+mcpName+"_*")
	}
	settings["tools"] = object{"core": tools}
	if c.Settings.Effort != "" {
		thinking := object{"thinkingConfig": object{"thinkingLevel": strings.ToUpper(c.Settings.Effort)}}
		// A match by model would miss the names that the CLI maps to others.
		settings["modelConfigs"] = object{"overrides": []object{{
			"match": object{"overrideScope": "core"}, "modelConfig": object{"generateContentConfig": thinking},
		}}}
	}
	return settings
}
