package e2e

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// messagesAPI is Anthropic's Messages API.
func messagesAPI(w http.ResponseWriter, r *http.Request, body gjson.Result, ask func(purpose) reply) {
	if r.Method != http.MethodPost || r.URL.Path != "/v1/messages" {
		http.NotFound(w, r)
		return
	}
	p := messagesPurpose(body)
	next := ask(p)
	if p == summary {
		next.text = "<summary>\n" + next.text + "\n</summary>"
	}
	stop, block, delta := "end_turn", object{"type": "text", "text": ""}, object{"type": "text_delta", "text": next.text}
	if next.tool != "" {
		stop = "tool_use"
		block = object{"type": "tool_use", "id": "toolu_" + rand.Text(), "name": next.tool, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": encode(next.input)}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range []object{
		{"type": "message_start", "message": object{
			"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": body.Get("model").Str, "content": []object{},
			"usage": object{"input_tokens": cmp.Or(next.tokens, 5000), "output_tokens": 1},
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 20}},
		{"type": "message_stop"},
	} {
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event["type"], encode(event)) // a client that has gone fails its test
	}
}

func messagesPurpose(body gjson.Result) purpose {
	var sinceReply string
	for _, message := range body.Get("messages").Array() {
		if sinceReply += allText(message); message.Get("role").Str == "assistant" {
			sinceReply = ""
		}
	}
	switch {
	case strings.Contains(sinceReply, "<summary> block"):
		return summary
	case body.Get("tools.#").Int() > 0:
		return working
	}
	return aside
}

func encode(value object) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
