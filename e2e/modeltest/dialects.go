package modeltest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

type dialect struct {
	suffix string
	write  func(http.ResponseWriter, Request, Reply)
}

var dialects = []dialect{
	{"/v1/messages", messages}, {"/responses", responses}, {"/chat/completions", chat}, {":streamGenerateContent", gemini},
}

// callID differs between the requests of one conversation, since each is longer than the last.
func (r Request) callID() string { return fmt.Sprint("call_", len(r.Body)) }

func messages(w http.ResponseWriter, r Request, reply Reply) {
	stop := "end_turn"
	block, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": reply.Text}
	tool, arguments := reply.Tool, encode(reply.Arguments)
	if tool == "" && strings.Contains(r.Body, `"name":"StructuredOutput"`) && json.Valid([]byte(reply.Text)) {
		tool, arguments = "StructuredOutput", reply.Text
	}
	if reply.Truncated {
		stop = "max_tokens"
	} else if tool != "" {
		stop = "tool_use"
		block = object{"type": "tool_use", "id": r.callID(), "name": tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": arguments}
	}
	usage := object{"input_tokens": InputTokens - 30, "cache_read_input_tokens": 30, "output_tokens": OutputTokens}
	message := object{"id": "msg_" + r.callID(), "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage}
	if !r.streams() {
		message["content"], message["stop_reason"] = []object{{"type": "text", "text": reply.Text}}, stop
		plain(w, message)
		return
	}
	stream(w,
		object{"type": "message_start", "message": message},
		object{"type": "content_block_start", "index": 0, "content_block": block},
		object{"type": "content_block_delta", "index": 0, "delta": delta},
		object{"type": "content_block_stop", "index": 0},
		object{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		object{"type": "message_stop"},
	)
}

func responses(w http.ResponseWriter, r Request, reply Reply) {
	item := object{"type": "message", "id": "msg", "role": "assistant", "content": []object{{"type": "output_text", "text": reply.Text}}}
	if reply.Tool != "" {
		item = object{"type": "function_call", "call_id": r.callID(), "name": reply.Tool, "arguments": encode(reply.Arguments)}
		if namespace, name, ok := strings.Cut(reply.Tool, "/"); ok {
			item["namespace"], item["name"] = namespace, name
		}
	}
	response := object{"id": "resp", "usage": object{"input_tokens": InputTokens, "output_tokens": OutputTokens, "total_tokens": InputTokens + OutputTokens}}
	end := "response.completed"
	if reply.Truncated {
		end, response["incomplete_details"] = "response.incomplete", object{"reason": "max_output_tokens"}
	}
	stream(w,
		object{"type": "response.created", "response": object{"id": "resp"}},
		object{"type": "response.output_item.done", "item": item},
		object{"type": end, "response": response},
	)
}

func chat(w http.ResponseWriter, r Request, reply Reply) {
	message, finish := object{"role": "assistant", "content": reply.Text}, "stop"
	if reply.Truncated {
		finish = "length"
	} else if reply.Tool != "" {
		finish = "tool_calls"
		function := object{"name": reply.Tool, "arguments": encode(reply.Arguments)}
		message["tool_calls"] = []object{{"index": 0, "id": r.callID(), "type": "function", "function": function}}
	}
	usage := object{"prompt_tokens": InputTokens, "completion_tokens": OutputTokens}
	if !r.streams() {
		plain(w, object{"choices": []object{{"message": message, "finish_reason": finish}}, "usage": usage})
		return
	}
	stream(w,
		object{"choices": []object{{"index": 0, "delta": message}}},
		object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}}, "usage": usage},
	)
	fmt.Fprint(w, "data: [DONE]\n\n")
}

func gemini(w http.ResponseWriter, _ Request, reply Reply) {
	part, finish := object{"text": reply.Text}, "STOP"
	if reply.Truncated {
		finish = "MAX_TOKENS"
	} else if reply.Tool != "" {
		part = object{"functionCall": object{"name": reply.Tool, "args": reply.Arguments}}
	}
	stream(w, object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": finish}},
		"usageMetadata": object{"promptTokenCount": InputTokens, "candidatesTokenCount": OutputTokens, "totalTokenCount": InputTokens + OutputTokens},
	})
}
