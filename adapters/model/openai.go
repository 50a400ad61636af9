package model

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reviewctl/reviewctl/schemas"
)

const openaiURL = "https://api.openai.com/v1"

// openai speaks Chat Completions, to OpenAI or any compatible server.
type openai struct{}

func init() { Register("openai", openai{}) }

func (openai) Describe(c schemas.RunConfig) (Needs, error) {
	return Needs{Keys: []string{"OPENAI_API_KEY"}, URLVariable: "OPENAI_BASE_URL", DefaultURL: openaiURL}, needsModel(c)
}

func (a openai) Ask(ctx context.Context, c *Call) (Answer, error) {
	header := http.Header{}
	if c.Key != "" {
		header.Set("Authorization", "Bearer "+c.Key)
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
			Cost   any
		}
		Fingerprint any `json:"system_fingerprint"`
	}
	url, request := c.Endpoint+"/chat/completions", a.request(c)
	response, err := c.post(ctx, url, header, request, &reply)
	// Some compatible servers have no structured output. The prompt holds the schema too.
	if response.rejectsSchema("response_format", "json_schema") {
		delete(request, "response_format")
		response, err = c.post(ctx, url, header, request, &reply)
	}
	if err != nil {
		return Answer{}, err
	}
	// Some servers count reasoning only in the total.
	output := max(reply.Usage.Output, reply.Usage.Total-reply.Usage.Input)
	got := Answer{Usage: schemas.Usage{InputTokens: reply.Usage.Input, OutputTokens: output, CostUSD: dollars(reply.Usage.Cost)}}
	if len(reply.Choices) == 0 || response.fault().Message != "" {
		return got, c.refused(0, response.message())
	}
	choice := reply.Choices[0]
	switch {
	case choice.Message.Refusal != "":
		return got, stopped("it refused: "+choice.Message.Refusal, false)
	case !slices.Contains(naturalEnds, strings.ToLower(choice.FinishReason)):
		return got, stopped(choice.FinishReason, choice.FinishReason == "length")
	// Ollama drops the start of a prompt that is over its context, and only its count of tokens shows that.
	case reply.Fingerprint == "fp_ollama" && reply.Usage.Input > 0 && reply.Usage.Input < leastTokens(c.Prompt):
		return got, fmt.Errorf("the server read only %d tokens of the prompt; raise its OLLAMA_CONTEXT_LENGTH, or lower context_tokens", reply.Usage.Input)
	}
	got.Text = withoutThinking(string(choice.Message.Content))
	return got, nil
}

// dollars reads a cost: OpenRouter's number, or the total of Perplexity's object.
func dollars(cost any) float64 {
	if items, ok := cost.(map[string]any); ok {
		cost = items["total_cost"]
	}
	number, _ := cost.(float64)
	return number
}

// leastTokens is fewer than a model makes of a text, since tokens seldom reach across a word's end.
func leastTokens(text string) (count int) {
	inWord := false
	for _, r := range text {
		letter := unicode.In(r, unicode.L, unicode.M, unicode.N)
		if letter && !inWord {
			count++
		}
		inWord = letter
	}
	for field := range strings.FieldsSeq(text) {
		if last, _ := utf8.DecodeLastRuneInString(field); unicode.In(last, unicode.P, unicode.S) {
			count++
		}
	}
	return count * 9 / 10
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

func (openai) request(c *Call) object {
	request := object{
		"model":           c.Settings.Model,
		"messages":        []object{{"role": "user", "content": c.Prompt}},
		"response_format": object{"type": "json_schema", "json_schema": object{"name": "review", "strict": true, "schema": c.Schema}},
	}
	if c.Settings.Effort != "" {
		request["reasoning_effort"] = c.Settings.Effort
	}
	if c.Settings.MaxOutputTokens > 0 {
		field := "max_tokens"
		if strings.HasSuffix(c.Endpoint, "api.openai.com/v1") { // with its regions, such as eu.
			field = "max_completion_tokens"
		}
		request[cmp.Or(c.Settings.MaxTokensField, field)] = c.Settings.MaxOutputTokens
	}
	return request
}
