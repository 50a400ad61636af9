package model

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

const openaiURL = "https://api.openai.com/v1"

// openai speaks Chat Completions or Responses, to OpenAI or any compatible server.
type openai struct{}

func init() { Register("openai", openai{}) }

func (openai) Describe(c schemas.RunConfig) (Needs, error) {
	return Needs{Keys: []string{"OPENAI_API_KEY"}, URLVariable: "OPENAI_BASE_URL", DefaultURL: openaiURL}, needsModel(c)
}

func (a openai) Ask(ctx context.Context, c *Call) (Answer, error) {
	if c.Settings.API == "responses" {
		return a.askResponses(ctx, c)
	}
	request := a.chatRequest(c)
	response, err := c.post(ctx, "/chat/completions", a.header(c), request, readChat,
		fallback{schemaWords("response_format", "json_schema"), without(request, "response_format")},
		fallback{[]string{"stream_options"}, without(request, "stream_options")},
		// OpenAI streams some models only to verified organisations.
		fallback{[]string{"stream"}, without(request, "stream", "stream_options")},
	)
	if err != nil && c.Settings.API == "" && response.status/100 == 4 && response.says("v1/responses", "not a chat model") {
		return a.askResponses(ctx, c)
	}
	if err != nil {
		return Answer{}, err
	}
	return readChat(c, response)
}

type chatMessage struct {
	Content chatContent
	Refusal string
}

type chatUsage struct {
	Input  int `json:"prompt_tokens"`
	Output int `json:"completion_tokens"`
	Total  int `json:"total_tokens"`
	Cost   any
}

// chatEvent is an event of a stream, or else a whole completion.
type chatEvent struct {
	Choices []struct {
		Message, Delta chatMessage
		FinishReason   string `json:"finish_reason"`
	}
	Usage       *chatUsage
	Fingerprint any `json:"system_fingerprint"`
}

func readChat(c *Call, r response) (Answer, error) {
	var said, refusal strings.Builder
	var whole chatMessage
	var finish string
	var answered, ollama bool
	usage := new(chatUsage)
	err := eachEvent(r, func(event chatEvent) {
		usage, ollama = cmp.Or(event.Usage, usage), ollama || event.Fingerprint == "fp_ollama"
		if len(event.Choices) > 0 {
			choice := event.Choices[0]
			said.WriteString(string(choice.Delta.Content))
			refusal.WriteString(choice.Delta.Refusal)
			whole, finish, answered = cmp.Or(choice.Message, whole), cmp.Or(choice.FinishReason, finish), true
		}
	})
	// Some servers count reasoning only in the total.
	got := Answer{Usage: schemas.Usage{InputTokens: usage.Input, OutputTokens: max(usage.Output, usage.Total-usage.Input), CostUSD: dollars(usage.Cost)}}
	// Some servers stream the message so far beside each piece.
	got.Text = withoutThinking(cmp.Or(said.String(), string(whole.Content)))
	switch refused := cmp.Or(refusal.String(), whole.Refusal); {
	case err != nil:
		return got, err
	case !answered:
		return got, c.refused(0, r.message())
	case refused != "":
		return got, stopped("it refused: "+refused, false)
	case !slices.Contains(naturalEnds, strings.ToLower(finish)):
		return got, stopped(finish, finish == "length")
	// Ollama drops the start of a prompt that is over its context, and only its count of tokens shows that.
	case ollama && usage.Input > 0 && usage.Input < leastTokens(c.Prompt):
		return got, fmt.Errorf("the server read only %d tokens of the prompt; raise its OLLAMA_CONTEXT_LENGTH, or lower context_tokens", usage.Input)
	}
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

// tokenEnd matches a word, and a sign before a space. Tokens seldom reach across either.
var tokenEnd = regexp.MustCompile(`[\pL\pM\pN]+|[\pP\pS](\s|$)`)

// leastTokens is fewer than a model makes of a text.
func leastTokens(text string) int { return len(tokenEnd.FindAllStringIndex(text, -1)) * 9 / 10 }

// naturalEnds are the words of compatible servers for "stop". Where there is none, JSON that was cut does not parse.
var naturalEnds = []string{"stop", "eos", "eos_token", "end_turn", ""}

// chatContent is a string, or the text of a list of blocks, as Mistral's reasoning models send it.
type chatContent string

func (c *chatContent) UnmarshalJSON(data []byte) error {
	var blocks []struct{ Type, Text string }
	if json.Unmarshal(data, &blocks) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, block := range blocks {
		if block.Type == "text" {
			*c += chatContent(block.Text)
		}
	}
	return nil
}

// withoutThinking drops the reasoning that a server without a parser for it leaves before the answer.
func withoutThinking(content string) string {
	if _, after, ok := strings.Cut(content, "</think>"); ok && strings.HasPrefix(strings.TrimSpace(content), "<think>") {
		return after
	}
	return content
}

func (openai) header(c *Call) http.Header {
	// Azure's own header takes the place of a key that was meant for OpenAI.
	if c.Key == "" || c.Header.Get("Api-Key") != "" && c.Settings.APIKeyEnv == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + c.Key}}
}

// isOpenAI is also true of its regions, such as eu.
func isOpenAI(endpoint string) bool { return strings.HasSuffix(endpoint, "api.openai.com/v1") }

// request holds what both APIs take.
func (openai) request(c *Call) object {
	request := object{"model": c.Settings.Model, "stream": true}
	// OpenAI caches a prompt's start by itself, and this sends those with one start to one cache. Other servers may refuse it.
	if isOpenAI(c.Endpoint) {
		request["prompt_cache_key"] = "reviewctl-" + hash(c.job.instructions)[:32]
	}
	return request
}

func (a openai) chatRequest(c *Call) object {
	request := a.request(c)
	request["messages"], request["stream_options"] = []object{{"role": "user", "content": c.Prompt}}, object{"include_usage": true}
	request["response_format"] = object{"type": "json_schema", "json_schema": object{"name": "review", "strict": true, "schema": c.Schema}}
	if c.Settings.Effort != "" {
		request["reasoning_effort"] = c.Settings.Effort
	}
	if c.Settings.MaxOutputTokens > 0 {
		field := "max_tokens"
		if isOpenAI(c.Endpoint) {
			field = "max_completion_tokens"
		}
		request[cmp.Or(c.Settings.MaxTokensField, field)] = c.Settings.MaxOutputTokens
	}
	return request
}
