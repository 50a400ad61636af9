package model

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/reviewctl/reviewctl/e2e/modeltest"
	"github.com/reviewctl/reviewctl/schemas"
)

var apis = map[string]schemas.RunConfig{
	"messages": {Adapter: "anthropic"}, "chat": {Adapter: "openai"}, "responses": {Adapter: "openai", API: "responses"},
}

func streamed(events ...string) reply {
	return reply{Body: ": wait\r\n\r\ndata: " + strings.Join(events, "\r\n\r\ndata:") + "\r\n\r\n", Header: http.Header{"Retry-After": {"0"}}}
}

func TestStreamsAreReadToTheirEnd(t *testing.T) {
	start, rest := compact(blocker[:9]), compact(blocker[9:])
	delta := func(kind, text string) string {
		return `{"type":"content_block_delta","delta":{"type":"` + kind + `","text":` + text + `}}`
	}
	chunk := func(text string) string { return `{"choices":[{"delta":{"content":` + text + `}}]}` }
	message := func(part string) string {
		return `"output":[{"type":"reasoning"},{"type":"message","content":[` + part + `]}]`
	}
	output := message(`{"type":"output_text","text":` + compact(blocker) + `}`)
	for name, c := range map[string]struct {
		first       reply
		want, cause string // want is the status, and the numbers of findings, requests, input and output tokens
	}{
		"messages/pieces": {want: "complete 1 1 12 9", first: streamed(
			`{"type":"message_start","message":{"usage":{"input_tokens":5,"cache_read_input_tokens":7,"output_tokens":1}}}`, `{"type":"ping"}`,
			delta("thinking_delta", compact(clean)), delta("text_delta", start), delta("text_delta", rest),
			`{"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":9}}`, `{"type":"message_stop"}`)},
		"messages/broken off":  {want: "complete 1 2 100 20", first: streamed(delta("text_delta", compact(clean)))},
		"messages/overloaded":  {want: "complete 1 2 100 20", first: streamed(`{"type":"error","error":{"type":"overloaded_error","message":"Busy"}}`)},
		"messages/other error": {want: "failed 0 1 0 0", cause: "No good", first: streamed(delta("text_delta", compact(clean)), `{"type":"error","error":{"type":"invalid_request_error","message":"No good"}}`)},
		"messages/no stream":   {want: "complete 1 1 0 0", first: reply{Body: `{"stop_reason":"end_turn","content":[{"type":"text","text":` + compact(blocker) + `}]}`}},
		"chat/pieces": {want: "complete 1 1 5 9", first: streamed(`{"choices":[]}`, `{"choices":[{"delta":{"content":null,"reasoning_content":"Hm"}}],"usage":null}`,
			chunk(start), chunk(rest), `{"choices":[{"delta":{},"finish_reason":"stop"}]}`, `{"choices":[],"usage":{"prompt_tokens":5,"completion_tokens":9}}`, "[DONE]")},
		"chat/pieces and whole": {want: "complete 1 1 0 0", first: streamed(`{"choices":[{"delta":{"content":`+compact(blocker)+`}}]}`,
			`{"choices":[{"delta":{},"message":{"content":`+compact(blocker)+`},"finish_reason":"stop"}]}`)},
		"chat/broken off":       {want: "complete 1 2 100 20", first: streamed(chunk(compact(clean)))},
		"chat/half an event":    {want: "complete 1 2 100 20", first: streamed(chunk(compact(clean)), `{"choi`)},
		"chat/refusal":          {want: "failed 0 1 0 0", cause: "refused: No", first: streamed(`{"choices":[{"delta":{"refusal":"No"},"finish_reason":"stop"}]}`)},
		"chat/a gateway's word": {want: "complete 1 1 0 0", first: reply{Body: `{"message":"success","choices":[{"message":{"content":` + compact(blocker) + `}}]}`}},
		"chat/a page":           {want: "failed 0 1 0 0", cause: "check base_url", first: reply{Body: "<html>"}},
		"responses/whole":       {want: "complete 1 1 5 9", first: streamed(`{"type":"response.completed","response":{"status":"completed","error":null,` + output + `,"usage":{"input_tokens":5,"output_tokens":9}}}`)},
		"responses/only pieces": {want: "complete 1 1 0 0", first: streamed(`{"type":"response.output_text.delta","delta":`+start+`}`,
			`{"type":"response.output_text.delta","delta":`+rest+`}`, `{"type":"response.completed","response":{"output":[]}}`)},
		"responses/no stream":  {want: "complete 1 1 0 0", first: reply{Body: `{"status":"completed",` + output + `}`}},
		"responses/failed":     {want: "complete 1 2 100 20", first: streamed(`{"type":"response.failed","response":{"error":{"code":"server_error","message":"Oops"}}}`)},
		"responses/error":      {want: "failed 0 1 0 0", cause: "lower its context_tokens", first: streamed(`{"type":"error","code":"context_length_exceeded","message":"Over the context window"}`)},
		"responses/refusal":    {want: "failed 0 1 0 0", cause: "refused: No", first: reply{Body: `{"status":"completed",` + message(`{"type":"refusal","refusal":"No"}`) + `}`}},
		"responses/broken off": {want: "complete 1 2 100 20", first: streamed(`{"type":"response.created"}`)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			api, _, _ := strings.Cut(name, "/")
			server := modeltest.Start(t, c.first, reply{Text: blocker})
			review, _ := ask(t, apis[api], server, smallTask())
			got := fmt.Sprint(review.Status, " ", len(review.Findings), len(server.Requests()), review.Usage.InputTokens, review.Usage.OutputTokens)
			if got != c.want || !strings.Contains(review.Problems.Error(), c.cause) || !strings.Contains(server.Requests()[0].Body, `"stream":true`) {
				t.Errorf("got %s, want %s: %v", got, c.want, review.Problems)
			}
		})
	}
}

func TestAFindingThatWasBegunIsNotForgotten(t *testing.T) {
	begun := blocker[:60]
	piece := map[string]string{
		"messages":  `{"type":"content_block_delta","delta":{"type":"text_delta","text":` + compact(begun) + `}}`,
		"chat":      `{"choices":[{"delta":{"content":` + compact(begun) + `}}]}`,
		"responses": `{"type":"response.output_text.delta","delta":` + compact(begun) + `}`,
	}
	for api, config := range apis {
		broken := streamed(piece[api])
		for name, c := range map[string]struct {
			replies []reply
			lost    bool
		}{
			"cut off":                  {[]reply{{Text: begun, Truncated: true}}, true},
			"cut off before a finding": {[]reply{{Text: blocker[:12], Truncated: true}}, false},
			"broken on every try":      {[]reply{broken}, true},
			"an error after it":        {[]reply{streamed(piece[api], `{"type":"error","error":{"message":"No good"}}`)}, true},
			"broken, then clean":       {[]reply{broken, {Text: clean}}, true},
			"broken, then lower":       {[]reply{broken, {Text: nit}}, true},
			"broken, then whole":       {[]reply{broken, {Text: blocker}}, false},
		} {
			t.Run(api+"/"+name, func(t *testing.T) {
				t.Parallel()
				review, _ := ask(t, config, modeltest.Start(t, c.replies...), smallTask())
				if (len(lostFindings(review)) > 0) != c.lost || c.lost && review.Status != schemas.Failed {
					t.Errorf("got %+v", review)
				}
			})
		}
	}
}

func TestServerIsAskedForLessOfWhatItRefuses(t *testing.T) {
	for _, c := range []struct {
		api, refusal  string
		status        int
		first, second string // what only that request holds
	}{
		{"messages", "max_tokens: 64000 > 32000, which is the maximum", 400, `"max_tokens":64000`, `"max_tokens":32000`},
		{"messages", "max_tokens is too large", 400, `"max_tokens":64000`, `"max_tokens":16000`},
		{"messages", "unknown field cache_control", 400, `"cache_control":{"type":"ephemeral"}`, `"content":"You`},
		{"chat", "stream_options is not permitted", 422, "stream_options", `"stream":true}`},
		{"chat", "You must be verified to stream this model", 400, `"stream":true`, `"json_schema"}}`},
		{"chat", "This model is only supported in v1/responses", 404, `"messages":`, `"store":false`},
		{"responses", "text.format is not supported", 400, "json_schema", `"stream":true}`},
	} {
		server := modeltest.Start(t, reply{Status: c.status, Text: c.refusal}, reply{Text: clean})
		review, _ := ask(t, apis[c.api], server, smallTask())
		sent := server.Requests()
		if review.Status != schemas.Complete || len(sent) != 2 || !strings.Contains(sent[0].Body, c.first) || strings.Contains(sent[1].Body, c.first) ||
			!strings.Contains(sent[1].Body, c.second) {
			t.Errorf("%s: got %s after %d requests: %v", c.refusal, review.Status, len(sent), review.Problems)
		}
	}
}

func TestHeadersAndQueryReachTheServer(t *testing.T) {
	for name, config := range apis {
		server := modeltest.Start(t, reply{Status: 401, Text: "bad key " + dummyKey})
		config.Model, config.BaseURL = "m", server.URL+"/v1/?api-version=preview"
		config.Headers = map[string]string{"api-key": "${KEY}", "workspace": "ours"}
		review, _ := run(t, config, smallTask())
		sent := server.Requests()[0]
		if sent.Header.Get("Api-Key") != dummyKey || sent.Header.Get("Workspace") != "ours" || sent.Query != "api-version=preview" ||
			strings.Count(sent.Path, "v1") != 1 || sent.Header.Get("Authorization") != "" {
			t.Errorf("%s sent %s?%s with %v", name, sent.Path, sent.Query, sent.Header)
		}
		if review.Status != schemas.Failed {
			t.Errorf("%s: got %+v", name, review)
		}
	}
}

func TestFaultyHeadersAreNamed(t *testing.T) {
	for want, headers := range map[string]map[string]string{
		"set UNSET": {"a": "${UNSET}"}, "is a forge token": {"a": "Bearer $GITHUB_TOKEN"}, "needs a name": {"a b": "c"}, "of one line": {"a": "b\nc: d"},
	} {
		config := schemas.RunConfig{Adapter: "openai", Model: "m", APIKeyEnv: "KEY", Headers: headers}
		reviewer, err := New(schemas.ReviewerConfig{Name: "me", RunConfig: config}, getenv, time.Minute)
		if err == nil {
			_, err = reviewer.Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v", headers, err)
		}
	}
}
