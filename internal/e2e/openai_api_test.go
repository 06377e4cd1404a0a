package e2e

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

func stream(w http.ResponseWriter, events ...string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		_, _ = fmt.Fprintf(w, "data: %s\n\n", event) // a client that has gone fails its test
	}
}

// responsesAPI is OpenAI's Responses API, as Codex uses it.
func responsesAPI(w http.ResponseWriter, r *http.Request, body gjson.Result, ask func(purpose) reply) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/responses" {
		http.NotFound(w, r)
		return
	}
	p := working
	if strings.Contains(allText(body.Get("input.@reverse.0")), "CONTEXT CHECKPOINT COMPACTION") {
		p = summary
	} else if body.Get("text.format").IsObject() {
		p = aside
	}
	next, id := ask(p), rand.Text()
	item := object{"type": "message", "id": "msg_" + id, "role": "assistant", "content": []object{{"type": "output_text", "text": next.text}}}
	if next.input != nil {
		item = object{"type": "function_call", "id": "fc_" + id, "call_id": "call_" + id, "name": next.tool, "arguments": encode(next.input)}
	} else if next.tool != "" {
		item = object{"type": "custom_tool_call", "id": "ctc_" + id, "call_id": "call_" + id, "name": next.tool, "input": next.text}
	}
	tokens := cmp.Or(next.tokens, 5000)
	stream(w,
		encode(object{"type": "response.created", "response": object{"id": "resp_" + id}}),
		encode(object{"type": "response.output_item.done", "item": item}),
		encode(object{"type": "response.completed", "response": object{
			"id": "resp_" + id, "usage": object{"input_tokens": tokens, "output_tokens": 20, "total_tokens": tokens + 20},
		}}))
}

// chatAPI is OpenAI's Chat Completions API, as OpenCode and Copilot use it.
func chatAPI(w http.ResponseWriter, r *http.Request, body gjson.Result, ask func(purpose) reply) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/chat/completions" {
		http.NotFound(w, r)
		return
	}
	p := summary
	if body.Get("tools.#").Int() > 0 && !strings.Contains(allText(body.Get("messages.@reverse.0")), "The history is being compacted") {
		p = working
	} else if strings.Contains(allText(body.Get("messages.0")), "title generator") {
		p = aside
	}
	next, id := ask(p), rand.Text()
	stop, delta := "stop", object{"role": "assistant", "content": next.text}
	if next.tool != "" {
		stop, delta = "tool_calls", object{"role": "assistant", "tool_calls": []object{{
			"index": 0, "id": "call_" + id, "type": "function", "function": object{"name": next.tool, "arguments": encode(next.input)},
		}}}
	}
	tokens := cmp.Or(next.tokens, 5000)
	stream(w, encode(object{
		"id": id, "object": "chat.completion.chunk", "model": body.Get("model").Str,
		"choices": []object{{"index": 0, "delta": delta, "finish_reason": stop}},
		"usage":   object{"prompt_tokens": tokens, "completion_tokens": 20, "total_tokens": tokens + 20},
	}), "[DONE]")
}
