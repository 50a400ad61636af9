package model

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// opencode runs OpenCode. With a base_url its model is one of an OpenAI-compatible server; otherwise it is
// provider/model, for a provider that OpenCode knows.
type opencode struct{}

func init() { Register("opencode", opencode{}) }

func (opencode) Describe(c schemas.RunConfig) (Needs, error) {
	n := Needs{Program: "opencode", install: "opencode-ai", login: ".local/share/opencode/auth.json"}
	provider, _, named := strings.Cut(c.Model, "/")
	switch {
	case c.BaseURL != "" && c.Model != "":
		n.Keys, n.KeyOptional = []string{"OPENAI_API_KEY"}, true
	case !named:
		return n, errors.New("it needs a model written as provider/model, as in --with opencode:openai/gpt-5.5")
	case provider == "google":
		n.Keys, n.DefaultURL = []string{"GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"}, "https://generativelanguage.googleapis.com"
	default:
		prefix := strings.ToUpper(strings.ReplaceAll(provider, "-", "_"))
		n.Keys, n.URLVariable = []string{prefix + "_API_KEY"}, prefix+"_BASE_URL"
		n.DefaultURL = map[string]string{"anthropic": anthropicURL, "openai": openaiURL, "openrouter": "https://openrouter.ai"}[provider]
	}
	return n, nil
}

func (a opencode) Ask(ctx context.Context, c *Call) (Answer, error) {
	model, settings := a.settings(c)
	env := slices.Concat(set("REVIEWCTL_MODEL_KEY", c.Key), set("OPENCODE_CONFIG_CONTENT", compact(settings)), set("npm_config_offline", "true"))
	for name := range strings.FieldsSeq("PROJECT_CONFIG CLAUDE_CODE EXTERNAL_SKILLS MODELS_FETCH AUTOUPDATE LSP_DOWNLOAD DEFAULT_PLUGINS SHARE") {
		if name != "DEFAULT_PLUGINS" || !c.Settings.Login { // logins are handled by those plugins
			env = append(env, "OPENCODE_DISABLE_"+name+"=1")
		}
	}
	// No flag keeps it from running the plugins of the folder that it starts in, so that is not the checkout.
	args := slices.Concat([]string{"run", "--format=json", "--pure", "--title=review", "--dir=" + c.job.workspace.input, "--model=" + model},
		set("--variant", c.Settings.Effort))
	result, err := c.runIn(ctx, c.job.workspace.input, env, args...)

	var got Answer
	var said, reason string
	for event := range events[opencodeEvent](result.Stdout) {
		switch part := event.Part; event.Type {
		case "text":
			said = part.Text
		case "tool_use":
			got.Usage.ToolCalls++
		case "step_finish":
			reason = part.Reason
			got.Usage = got.Usage.Plus(schemas.Usage{
				InputTokens:  part.Tokens.Input + part.Tokens.Cache.Read + part.Tokens.Cache.Write,
				OutputTokens: part.Tokens.Output + part.Tokens.Reasoning, CostUSD: part.Cost,
			})
		case "error":
			err = cmp.Or(err, c.refused(event.Error.Data.StatusCode, cmp.Or(event.Error.Data.Message, event.Error.Name)))
		}
	}
	switch {
	case err != nil:
		return got, err
	case result.ExitCode != 0 || reason == "":
		return got, exited(result)
	case reason != "stop":
		return got, stopped(reason, reason == "length")
	}
	got.Text = said
	return got, nil
}

type opencodeEvent struct {
	Type string
	Part struct {
		Text, Reason string
		Cost         float64
		Tokens       struct {
			Input, Output, Reasoning int
			Cache                    struct{ Read, Write int }
		}
	}
	Error struct {
		Name string
		Data struct {
			Message    string
			StatusCode int
		}
	}
}

func (opencode) settings(c *Call) (model string, settings object) {
	options := object{}
	provider := object{"options": options}
	name, _, _ := strings.Cut(c.Settings.Model, "/")
	model = c.Settings.Model
	if c.Key != "" {
		options["apiKey"] = "{env:REVIEWCTL_MODEL_KEY}"
	}
	headers := map[string]string{}
	for name := range c.Header {
		headers[name], options["headers"] = c.Header.Get(name), headers
	}
	switch {
	case c.Settings.BaseURL != "":
		name, model = "compatible", "compatible/"+model
		about := object{}
		if effort := c.Settings.Effort; effort != "" {
			about["variants"] = object{effort: object{"reasoningEffort": effort}}
		}
		provider["npm"], provider["models"] = "@ai-sdk/openai-compatible", object{c.Settings.Model: about}
		options["baseURL"], options["queryParams"] = splitQuery(c.job.baseURL)
	case c.job.baseURL != "" && name == "anthropic":
		options["baseURL"] = strings.TrimSuffix(c.job.baseURL, "/v1") + "/v1"
	case c.job.baseURL != "":
		options["baseURL"] = c.job.baseURL
	}
	// Its rules apply in order, and "*" sorts first.
	permission := object{
		"*": "deny", "read": "allow", "grep": "allow", "glob": "allow", mcpName + "_*": "allow",
		"external_directory": object{c.job.workspace.repo + "/*": "allow"},
	}
	settings = object{
		"share": "disabled", "lsp": false, "formatter": false, "snapshot": false, "permission": permission,
		"enabled_providers": []string{name}, "provider": object{name: provider},
	}
	if server := c.mcpServer(); server != nil {
		settings["mcp"] = object{mcpName: object{"type": "local", "command": server}}
	}
	return model, settings
}
