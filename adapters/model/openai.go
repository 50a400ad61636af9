package model

import (
	"bytes"
	"cmp"
	"context"
	"net/http"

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
			Message      struct{ Content, Refusal string }
			FinishReason string `json:"finish_reason"`
		}
		Usage struct {
			Input  int `json:"prompt_tokens"`
			Output int `json:"completion_tokens"`
			Cost   float64
		}
	}
	request := a.request(c)
	post := func() (response, error) {
		return c.post(ctx, c.endpoint()+"/chat/completions", header, request, "insufficient_quota", &reply)
	}
	response, err := post()
	// Some compatible servers have no structured output. The prompt holds the schema too.
	if response.status == http.StatusBadRequest && (bytes.Contains(response.body, []byte("response_format")) || bytes.Contains(response.body, []byte("json_schema"))) {
		delete(request, "response_format")
		response, err = post()
	}
	if err != nil {
		return answer{}, err
	}
	got := answer{usage: schemas.Usage{InputTokens: reply.Usage.Input, OutputTokens: reply.Usage.Output, CostUSD: reply.Usage.Cost}}
	if len(reply.Choices) == 0 {
		return got, c.refused(0, errorMessage(response.body))
	}
	choice := reply.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return got, stopped("it refused: "+choice.Message.Refusal, false)
	case choice.FinishReason != "stop":
		return got, stopped(cmp.Or(choice.FinishReason, "no finish_reason"), choice.FinishReason == "length")
	}
	got.text = choice.Message.Content
	return got, nil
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
