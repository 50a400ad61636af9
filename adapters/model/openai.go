package model

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const openaiURL = "https://api.openai.com/v1"

// openai speaks Chat Completions, to OpenAI or any compatible server.
type openai struct{}

func (openai) describe(c schemas.RunConfig) (needs, error) {
	return needs{keys: []string{"OPENAI_API_KEY"}, urlVariable: "OPENAI_BASE_URL", defaultURL: openaiURL}, needsModel(c)
}

func (a openai) ask(ctx context.Context, c *call) (answer, error) {
	header := http.Header{}
	if c.key != "" {
		header.Set("Authorization", "Bearer "+c.key)
	}
	var reply struct {
		Choices []struct {
			Message struct {
				Content chatContent
				Refusal string
			}
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
			Total  int `json:"total_tokens"`
			Cost   float64
		}
	}
	request := a.request(c)
	post := func() (response, error) {
		return c.post(ctx, c.endpoint()+"/chat/completions", header, request, "insufficient_quota", &reply)
	}
	response, err := post()
	// Some compatible servers have no structured output. The prompt holds the schema too.
	if response.rejects("response_format", "json_schema") {
		delete(request, "response_format")
		response, err = post()
	}
	if err != nil {
		return answer{}, err
	}
	// Some servers count reasoning only in the total.
	output := max(reply.Usage.Output, reply.Usage.Total-reply.Usage.Input)
	got := answer{usage: schemas.Usage{InputTokens: reply.Usage.Input, OutputTokens: output, CostUSD: reply.Usage.Cost}}
	if len(reply.Choices) == 0 {
		return got, c.refused(0, response.message())
	}
	choice := reply.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return got, stopped("it refused: "+choice.Message.Refusal, false)
	case !slices.Contains(naturalEnds, strings.ToLower(choice.FinishReason)):
		return got, stopped(choice.FinishReason, choice.FinishReason == "length")
	}
	got.text = withoutThinking(string(choice.Message.Content))
	return got, nil
}

// naturalEnds are the words of compatible servers for "stop". Where there is none, JSON that was cut does not parse.
var naturalEnds = []string{"stop", "eos", "eos_token", "end_turn", ""}

// chatContent is a string, or the text of a list of blocks, as Mistral's reasoning models send it.
type chatContent string

func (c *chatContent) UnmarshalJSON(data []byte) error {
	var blocks []struct{ Type, Text string }
	if json.Unmarshal(data, &blocks) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	var all strings.Builder
	for _, block := range blocks {
		if block.Type == "text" {
			all.WriteString(block.Text)
		}
	}
	*c = chatContent(all.String())
	return nil
}

// withoutThinking drops the reasoning that a server without a parser for it leaves before the answer.
func withoutThinking(content string) string {
	if _, after, ok := strings.Cut(content, "</think>"); ok && strings.HasPrefix(strings.TrimSpace(content), "<think>") {
		return after
	}
	return content
}

func (openai) request(c *call) object {
	request := object{
		"model":           c.config.Model,
		"messages":        []object{{"role": "user", "content": c.prompt}},
		"response_format": object{"type": "json_schema", "json_schema": object{"name": "review", "strict": true, "schema": c.schema}},
	}
	if c.config.Effort != "" {
		request["reasoning_effort"] = c.config.Effort
	}
	if c.config.MaxOutputTokens > 0 {
		field := "max_tokens"
		if c.endpoint() == openaiURL {
			field = "max_completion_tokens"
		}
		request[cmp.Or(c.config.MaxTokensField, field)] = c.config.MaxOutputTokens
	}
	return request
}
