package model

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/reviewctl/reviewctl/schemas"
)

// responseObject is what OpenAI's Responses API answers.
type responseObject struct {
	Status  string
	Details struct{ Reason string } `json:"incomplete_details"`
	Output  []responseItem
	Usage   schemas.Usage
}

type responseItem struct {
	Type    string
	Content []struct{ Type, Text, Refusal string }
}

// responseEvent is an event of a stream, or else a whole response.
type responseEvent struct {
	responseObject
	Type     string
	Delta    any
	Item     responseItem
	Response responseObject
}

func (a openai) askResponses(ctx context.Context, c *Call) (Answer, error) {
	request := a.request(c)
	request["input"], request["store"] = []object{{"role": "user", "content": c.Prompt}}, false
	request["text"] = object{"format": object{"type": "json_schema", "name": "review", "strict": true, "schema": c.Schema}}
	if c.Settings.Effort != "" {
		request["reasoning"] = object{"effort": c.Settings.Effort}
	}
	if c.Settings.MaxOutputTokens > 0 {
		request["max_output_tokens"] = c.Settings.MaxOutputTokens
	}
	response, err := c.post(ctx, "/responses", a.header(c), request, readResponse,
		fallback{schemaWords("text.format", "json_schema"), without(request, "text")},
		fallback{[]string{"stream"}, without(request, "stream")},
	)
	if err != nil {
		return Answer{}, err
	}
	return readResponse(c, response)
}

func readResponse(c *Call, r response) (Answer, error) {
	var reply responseObject
	var items []responseItem
	var pieces strings.Builder
	err := eachEvent(r, func(event responseEvent) {
		switch event.Type {
		case "":
			reply = event.responseObject
		case "response.output_text.delta":
			fmt.Fprint(&pieces, event.Delta)
		case "response.output_item.done":
			items = append(items, event.Item)
		case "response.completed", "response.incomplete":
			reply = event.Response
			reply.Status = cmp.Or(reply.Status, event.Type[len("response."):])
		}
	})
	if len(reply.Output) > 0 {
		items = reply.Output
	}
	// Some servers send the text only in pieces.
	said, refusal := outputText(items)
	got := Answer{Text: withoutThinking(cmp.Or(said, pieces.String())), Usage: reply.Usage}
	if err != nil {
		return got, err
	}
	// llama.cpp calls such an answer completed.
	if limit := c.Settings.MaxOutputTokens; limit > 0 && reply.Usage.OutputTokens >= limit {
		return got, stopped("max_output_tokens", true)
	}
	if reply.Status != "completed" {
		return got, stopped(cmp.Or(reply.Details.Reason, reply.Status, "no status"), reply.Details.Reason == "max_output_tokens")
	}
	return got, refusal
}

func outputText(items []responseItem) (text string, err error) {
	for _, item := range items {
		for _, part := range item.Content {
			if part.Type == "refusal" {
				return "", stopped("it refused: "+part.Refusal, false)
			}
			if item.Type == "message" {
				text += part.Text
			}
		}
	}
	return text, nil
}
