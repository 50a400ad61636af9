package model

import (
	"cmp"
	"context"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const (
	anthropicURL = "https://api.anthropic.com"
	// The API requires a limit on the answer, and thinking counts against it. The lower one is for a model that
	// refuses the default and does not say what it allows.
	anthropicOutput, anthropicLowOutput = 64_000, 16_000
)

// anthropic speaks the Messages API.
type anthropic struct{}

func init() { Register("anthropic", anthropic{}) }

func (anthropic) Describe(c schemas.RunConfig) (Needs, error) {
	return Needs{Keys: []string{"ANTHROPIC_API_KEY"}, URLVariable: "ANTHROPIC_BASE_URL", DefaultURL: anthropicURL}, needsModel(c)
}

// allowedOutput finds the limit in "max_tokens: 64000 > 32000, which is the maximum".
var allowedOutput = regexp.MustCompile(`max_tokens: \d+ > (\d{1,7})`)

func (anthropic) Ask(ctx context.Context, c *Call) (Answer, error) {
	output := object{"format": object{"type": "json_schema", "schema": c.Schema}}
	if c.Settings.Effort != "" {
		output["effort"] = c.Settings.Effort
	}
	// Only the instructions recur, and to write the rest to the cache would cost extra.
	message := object{"role": "user", "content": c.Prompt}
	if material, ok := strings.CutPrefix(c.Prompt, c.job.instructions); ok && strings.TrimSpace(material) != "" {
		message["content"] = []object{
			{"type": "text", "text": c.job.instructions, "cache_control": object{"type": "ephemeral"}}, {"type": "text", "text": material},
		}
	}
	request := object{
		"model": c.Settings.Model, "max_tokens": cmp.Or(c.Settings.MaxOutputTokens, anthropicOutput), "output_config": output,
		"messages": []object{message}, "stream": true,
	}
	header := http.Header{"Anthropic-Version": {"2023-06-01"}}
	if c.Key != "" {
		header.Set("X-Api-Key", c.Key)
	}
	fallbacks := []fallback{
		{schemaWords("output format", "output_config"), func(response) {
			if delete(output, "format"); len(output) == 0 {
				delete(request, "output_config")
			}
		}},
		{[]string{"cache_control"}, func(response) { message["content"] = c.Prompt }},
	}
	if c.Settings.MaxOutputTokens == 0 {
		fallbacks = append(fallbacks, fallback{[]string{"max_tokens"}, func(refusal response) {
			request["max_tokens"] = anthropicLowOutput
			if match := allowedOutput.FindStringSubmatch(refusal.message()); match != nil {
				request["max_tokens"], _ = strconv.Atoi(match[1])
			}
		}})
	}
	response, err := c.post(ctx, "/v1/messages", header, request, readMessage, fallbacks...)
	if err != nil {
		return Answer{}, err
	}
	return readMessage(c, response)
}

type anthropicBlock struct{ Type, Text string }

type anthropicStop struct {
	Reason  string                       `json:"stop_reason"`
	Details struct{ Explanation string } `json:"stop_details"`
}

// anthropicEvent is an event of a stream, or else a whole message.
type anthropicEvent struct {
	anthropicStop
	Content []anthropicBlock
	Usage   anthropicUsage
	Message struct{ Usage anthropicUsage }
	Block   anthropicBlock `json:"content_block"`
	Delta   struct {
		anthropicBlock
		anthropicStop
	}
}

func readMessage(_ *Call, r response) (Answer, error) {
	var said strings.Builder
	var stop anthropicStop
	var usage anthropicUsage
	err := eachEvent(r, func(event anthropicEvent) {
		for _, block := range append(event.Content, event.Block, event.Delta.anthropicBlock) {
			if block.Type == "text" || block.Type == "text_delta" {
				said.WriteString(block.Text)
			}
		}
		stop = cmp.Or(event.anthropicStop, event.Delta.anthropicStop, stop)
		usage = usage.updated(event.Message.Usage).updated(event.Usage)
	})
	got := Answer{Text: said.String(), Usage: usage.total()}
	if err != nil {
		return got, err
	}
	if reason := stop.Reason; reason != "end_turn" {
		if stop.Details.Explanation != "" {
			reason += ": " + stop.Details.Explanation
		}
		return got, stopped(cmp.Or(reason, "no stop_reason"), stop.Reason == "max_tokens" || stop.Reason == "model_context_window_exceeded")
	}
	return got, nil
}

type anthropicUsage struct {
	Input      int `json:"input_tokens"`
	Output     int `json:"output_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
}

// updated takes the counts that a later event states. Each is a total so far.
func (u anthropicUsage) updated(later anthropicUsage) anthropicUsage {
	return anthropicUsage{
		cmp.Or(later.Input, u.Input), cmp.Or(later.Output, u.Output), cmp.Or(later.CacheRead, u.CacheRead), cmp.Or(later.CacheWrite, u.CacheWrite),
	}
}

func (u anthropicUsage) total() schemas.Usage {
	return schemas.Usage{InputTokens: u.Input + u.CacheRead + u.CacheWrite, OutputTokens: u.Output}
}
