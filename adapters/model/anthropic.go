package model

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	anthropicURL = "https://api.anthropic.com"
	// anthropicOutput is the default for a limit that the API requires. Thinking counts against it.
	anthropicOutput = 16_000
)

// anthropic speaks the Messages API.
type anthropic struct{}

func init() { Register("anthropic", anthropic{}) }

func (anthropic) Describe(c schemas.RunConfig) (Needs, error) {
	return Needs{Keys: []string{"ANTHROPIC_API_KEY"}, URLVariable: "ANTHROPIC_BASE_URL", DefaultURL: anthropicURL}, needsModel(c)
}

func (anthropic) Ask(ctx context.Context, c *Call) (Answer, error) {
	output := object{"format": object{"type": "json_schema", "schema": c.Schema}}
	if c.Settings.Effort != "" {
		output["effort"] = c.Settings.Effort
	}
	request := object{
		"model": c.Settings.Model, "max_tokens": cmp.Or(c.Settings.MaxOutputTokens, anthropicOutput), "output_config": output,
		"messages": []object{{"role": "user", "content": c.Prompt}},
	}
	header := http.Header{"Anthropic-Version": {"2023-06-01"}}
	if c.Key != "" {
		header.Set("X-Api-Key", c.Key)
	}
	var reply struct {
		Content    []struct{ Type, Text string }
		StopReason string                       `json:"stop_reason"`
		Details    struct{ Explanation string } `json:"stop_details"`
		Usage      anthropicUsage
	}
	url := strings.TrimSuffix(c.Endpoint, "/v1") + "/v1/messages"
	response, err := c.post(ctx, url, header, request, &reply)
	// Older models and some gateways have no structured output. The prompt holds the schema too.
	if response.rejectsSchema("output format", "output_config") {
		if delete(output, "format"); len(output) == 0 {
			delete(request, "output_config")
		}
		_, err = c.post(ctx, url, header, request, &reply)
	}
	if err != nil {
		return Answer{}, err
	}
	got := Answer{Usage: reply.Usage.total()}
	if reason := reply.StopReason; reason != "end_turn" {
		if reply.Details.Explanation != "" {
			reason += ": " + reply.Details.Explanation
		}
		cutOff := reply.StopReason == "max_tokens" || reply.StopReason == "model_context_window_exceeded"
		return got, stopped(cmp.Or(reason, "no stop_reason"), cutOff)
	}
	for _, block := range reply.Content {
		if block.Type == "text" {
			got.Text += block.Text
		}
	}
	return got, nil
}

type anthropicUsage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
}

func (u anthropicUsage) total() schemas.Usage {
	return schemas.Usage{InputTokens: u.Input + u.CacheRead + u.CacheWrite, OutputTokens: u.Output}
}
