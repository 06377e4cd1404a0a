package sessiontest

import (
	"path/filepath"
	"time"
)

// Codex builds a rollout. Each method appends records and returns its receiver.
type Codex struct {
	Lines
	start  time.Time
	tokens int
}

// NewCodex returns a rollout with its first record, to which meta adds fields.
func NewCodex(id, dir string, start time.Time, meta Fields) *Codex {
	c := &Codex{Lines: Lines{ID: id, Dir: dir, Now: start}, start: start}
	return c.Record("session_meta", with(Fields{"id": id, "cwd": dir, "source": "cli"}, meta))
}

// Path returns where the client keeps this rollout under a home folder.
func (c *Codex) Path(home string) string {
	return filepath.Join(home, ".codex", "sessions",
		filepath.FromSlash(c.start.Format("2006/01/02")), "rollout-"+c.start.Format("2006-01-02T15-04-05-")+c.ID+".jsonl")
}

// Record appends a record with a payload.
func (c *Codex) Record(kind string, payload Fields) *Codex {
	c.Line(Fields{"timestamp": c.stamp(), "ordinal": c.records, "type": kind, "payload": payload})
	return c
}

// Event appends one of the client's events.
func (c *Codex) Event(kind string, fields Fields) *Codex {
	return c.Record("event_msg", with(Fields{"type": kind}, fields))
}

// History appends an entry of the model's history.
func (c *Codex) History(kind string, fields Fields) *Codex {
	return c.Record("response_item", with(Fields{"type": kind}, fields))
}

// Item appends a completed item.
func (c *Codex) Item(kind string, fields Fields) *Codex {
	return c.Event("item_completed", Fields{"item": with(Fields{"type": kind, "id": c.next()}, fields)})
}

// Start starts a turn.
func (c *Codex) Start() *Codex { return c.Event("task_started", Fields{"turn_id": c.next()}) }

// End ends a turn.
func (c *Codex) End() *Codex { return c.Event("task_complete", nil) }

// Injected appends text that has the user's role in the model's history alone.
func (c *Codex) Injected(text string) *Codex {
	return c.History("message", Fields{"role": "user", "content": []Fields{{"type": "input_text", "text": text}}})
}

// Typed appends the user's words.
func (c *Codex) Typed(text string) *Codex {
	return c.Injected(text).Item("UserMessage", Fields{"content": []Fields{Text(text)}})
}

// Says appends the agent's message.
func (c *Codex) Says(text string) *Codex {
	return c.Item("AgentMessage", Fields{"content": []Fields{{"type": "Text", "text": text}}})
}

// Calls appends a call of a function.
func (c *Codex) Calls(id, name string, args Fields) *Codex {
	return c.History("function_call", Fields{"call_id": id, "name": name, "arguments": encode(args)})
}

// Output appends what a call returned.
func (c *Codex) Output(id, text string) *Codex {
	return c.History("function_call_output", Fields{"call_id": id, "output": text})
}

// Used appends the count of a request's tokens twice, as the client may.
func (c *Codex) Used(input, cached, output int) *Codex {
	c.tokens += input + output
	count := Fields{"info": Fields{
		"model_context_window": 200_000, "total_token_usage": Fields{"total_tokens": c.tokens},
		"last_token_usage": Fields{"input_tokens": input, "cached_input_tokens": cached, "output_tokens": output},
	}}
	return c.Event("token_count", count).Event("token_count", count)
}

// Compacted appends a compaction. One without a summary is encrypted.
func (c *Codex) Compacted(summary string) *Codex {
	if summary != "" {
		summary = "Another language model started on this:\n" + summary
	}
	return c.Record("compacted", Fields{"message": summary}).Used(0, 0, 0)
}
