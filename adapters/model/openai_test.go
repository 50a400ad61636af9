package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/reviewctl/reviewctl/e2e/modeltest"
	"github.com/reviewctl/reviewctl/schemas"
)

func chat(content, finish any) reply {
	return reply{Body: compact(object{
		"choices": []object{{"message": object{"content": content}, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 40},
	})}
}

const brokenChoice = `{"choices":[{"message":{"content":"{\"findings\":[]}"},"error":{"code":502,"message":"The provider is down"}}]}`

func TestCompatibleServersDiffer(t *testing.T) {
	quota := func(detail string) reply {
		return reply{Status: 429, Body: `[{"error":{"code":429,"message":"Slow down","details":[` + detail + `]}}]`}
	}
	for name, c := range map[string]struct {
		replies     []reply
		want, cause string // want is the status, and the numbers of findings, requests and output tokens
	}{
		"eos":                     {replies: []reply{chat(blocker, "eos")}, want: "complete 1 1 30"},
		"no finish_reason":        {replies: []reply{chat(blocker, nil)}, want: "complete 1 1 30"},
		"cut without a reason":    {replies: []reply{chat(clean[:13], nil)}, want: "failed 0 2 60", cause: "cut off"},
		"a filter":                {replies: []reply{chat(clean, "content_filter")}, want: "failed 0 1 30", cause: "content_filter"},
		"no content":              {replies: []reply{chat(nil, "stop")}, want: "failed 0 2 60", cause: "no JSON"},
		"blocks":                  {replies: []reply{chat([]object{{"type": "thinking", "text": clean}, {"type": "text", "text": blocker}}, "stop")}, want: "complete 1 1 30"},
		"thinking":                {replies: []reply{chat("<think>Maybe "+clean+"</think>"+blocker, "stop")}, want: "complete 1 1 30"},
		"only thinking":           {replies: []reply{chat("<think>"+clean+"</think>", "stop")}, want: "failed 0 2 60", cause: "no JSON"},
		"an error under 200":      {replies: []reply{{Body: `{"error":{"code":502,"message":"down"}}`}, chat(clean, "stop")}, want: "complete 0 2 30"},
		"a delay in the body":     {replies: []reply{quota(`{"retryDelay":"3600s"}`)}, want: "failed 0 1 0", cause: "429: Slow down; the timeout leaves no time"},
		"no credit":               {replies: []reply{{Status: 429, Body: `{"error":{"code":"credit_balance_exhausted","message":"Pay"}}`}}, want: "failed 0 1 0", cause: "429: Pay"},
		"an error in the choice":  {replies: []reply{{Body: brokenChoice}, chat(blocker, "stop")}, want: "complete 1 2 30"},
		"a choice without a code": {replies: []reply{{Body: strings.Replace(brokenChoice, "502", "null", 1)}}, want: "failed 0 1 0", cause: "provider is down"},
		"an itemised cost":        {replies: []reply{{Body: strings.Replace(chat(clean, "stop").Body, `"usage":{`, `"usage":{"cost":{"total_cost":1},`, 1)}}, want: "complete 0 1 30"},
		"a daily quota":           {replies: []reply{quota(`{"violations":[{"quotaId":"RequestsPerDay"}]}`)}, want: "failed 0 1 0", cause: "429: Slow down"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := modeltest.Start(t, c.replies...)
			review, _ := ask(t, schemas.RunConfig{Adapter: "openai"}, server, smallTask())
			got := fmt.Sprintf("%s %d %d %d", review.Status, len(review.Findings), len(server.Requests()), review.Usage.OutputTokens)
			if got != c.want || !strings.Contains(review.Problems.Error(), c.cause) {
				t.Errorf("got %s, want %s: %v", got, c.want, review.Problems)
			}
		})
	}
}

func TestPromptThatOllamaCutIsNoReview(t *testing.T) {
	task := smallTask()
	task.Change.Files = []schemas.File{edit("a.go", slices.Repeat([]string{"+\ttotal := add(total, next)"}, 1000)...)}
	// The diff alone has about 9,000 tokens. Ollama keeps half of its context.
	for read, want := range map[int]schemas.ReviewStatus{4098: schemas.Failed, 11_000: schemas.Complete, 0: schemas.Complete} {
		server := modeltest.Start(t, reply{Body: compact(object{
			"system_fingerprint": "fp_ollama", "choices": []object{{"message": object{"content": clean}}}, "usage": object{"prompt_tokens": read},
		})})
		review, _ := ask(t, schemas.RunConfig{Adapter: "openai"}, server, task)
		if review.Status != want || strings.Contains(review.Problems.Error(), "context_tokens") != (want == schemas.Failed) {
			t.Errorf("%d tokens: got %s, %v", read, review.Status, review.Problems)
		}
	}
}

func TestOpenAIsOwnHostsGetItsNewerFields(t *testing.T) {
	for endpoint, want := range map[string]string{
		openaiURL: "max_completion_tokens", "https://eu.api.openai.com/v1": "max_completion_tokens", "http://localhost:11434/v1": "max_tokens",
	} {
		request := openai{}.chatRequest(&Call{Endpoint: endpoint, Settings: schemas.RunConfig{MaxOutputTokens: 5}, job: new(Job)})
		if request[want] != 5 || (request["prompt_cache_key"] == nil) != (want == "max_tokens") {
			t.Errorf("%s: got %v", endpoint, request)
		}
	}
}
