package session

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

func codexFormat() format {
	return format{
		agent: "codex", name: "Codex (a rollout)",
		identify: identifyCodex, list: listCodex, complete: completeCodex, locate: locateCodex, settle: settleCodex, inherit: inheritCodex,
		newDecoder: func(opts Options) decoder {
			return &codexDecoder{opts: opts, pending: map[string]codexCall{}, running: map[string]codexCall{}}
		},
	}
}

// codexDecoder takes the talk from the client's events. The model's history
// repeats it, mixed with hooks' text and instructions, so that gives only tool calls.
type codexDecoder struct {
	opts    Options
	pending map[string]codexCall // by call id, until the output comes
	running map[string]codexCall // by process, for commands that outlast their call
}

func (d *codexDecoder) decode(line string, emit func(Event)) error {
	kind := gjson.Get(line, "type").Str
	if strings.HasSuffix(line, "}") && d.ignores(kind, line) {
		return nil
	}
	record, err := wholeRecord(line)
	if err != nil || d.opts.before > 0 && record.Get("ordinal").Int() >= d.opts.before {
		return err
	}
	payload, at := record.Get("payload"), record.Get("timestamp")
	stamped := func(e Event) {
		e.Time = parseTime(at)
		emit(e)
	}
	switch kind {
	case "session_meta":
		if isCodexSubagent(payload) {
			emit(Event{Kind: delegated})
		} else if base := payload.Get("history_base"); base.IsObject() {
			emit(Event{Kind: ancestor, Text: base.Get("thread_id").Str, ID: base.Get("end_ordinal_exclusive").String()})
		}
	case "event_msg":
		d.event(payload, stamped)
	case "response_item":
		d.tool(payload, stamped)
	case "compacted":
		text := payload.Get("message").Str
		if strings.HasPrefix(text, "Another language model started") {
			_, text, _ = strings.Cut(text, "\n")
		}
		stamped(Event{Kind: Summary, ID: at.Str + record.Get("ordinal").Raw, Text: strings.TrimSpace(text)})
	case "message": // the first rollouts hold the model's history alone, with no envelope
		codexBareMessage(record, emit)
	default:
		d.tool(record, stamped)
	}
	return nil
}

// ignores spots, from its first fields, a line that can give nothing. Such lines are most of a rollout's bytes.
func (d *codexDecoder) ignores(kind, line string) bool {
	switch kind {
	case "turn_context", "world_state", "token_usage_record":
		return true
	case "response_item":
		inner := gjson.Get(line, "payload.type").Str
		return !d.opts.Work || inner == "message" || inner == "reasoning"
	case "event_msg":
		return !d.opts.Work && gjson.Get(line, "payload.item.type").Str == "CommandExecution"
	}
	return false
}

func (d *codexDecoder) event(payload gjson.Result, emit func(Event)) {
	switch payload.Get("type").Str {
	case "task_started", "turn_started":
		emit(Event{Kind: opened, Turn: payload.Get("turn_id").Str})
	case "task_complete", "turn_complete", "turn_aborted":
		emit(Event{Kind: closed})
	case "thread_rolled_back":
		emit(Event{Kind: rewound, Text: payload.Get("num_turns").Raw})
	case "user_message":
		if kind := payload.Get("kind").Str; kind == "" || kind == "plain" {
			emit(codexTyped(payload.Get("message").Str))
		}
	case "agent_message":
		emitReply(payload.Get("message").Str, emit)
	case "token_count":
		codexUsage(payload.Get("info"), emit)
	case "patch_apply_end":
		d.changes(payload.Get("call_id").Str, payload, emit)
	case "item_completed":
		switch item := payload.Get("item"); item.Get("type").Str {
		case "UserMessage":
			e := codexTyped(joinText(item.Get("content")))
			e.ID, e.Turn = item.Get("id").Str, payload.Get("turn_id").Str
			emit(e)
		case "AgentMessage":
			emitReply(joinText(item.Get("content")), emit)
		case "Plan": // proposed, not approved
			emitReply(item.Get("text").Str, emit)
		case "CommandExecution":
			d.execution(item, emit)
		case "FileChange":
			d.changes(item.Get("id").Str, item, emit)
		}
	}
}

func emitReply(text string, emit func(Event)) {
	if text = strings.TrimSpace(text); text != "" {
		emit(Event{Kind: Reply, Text: text})
	}
}

// codexTyped returns a prompt without what an editor put before it.
func codexTyped(text string) Event {
	if _, request, ok := strings.Cut(text, "\n## My request for Codex:"); ok && strings.HasPrefix(strings.TrimSpace(text), "# ") {
		text = request
	}
	return Event{Kind: Typed, Text: ownWords(text)}
}

func codexBareMessage(message gjson.Result, emit func(Event)) {
	text := joinText(message.Get("content"))
	switch message.Get("role").Str {
	case "assistant":
		emitReply(text, emit)
	case "user":
		if e := codexTyped(text); e.Text != "" && !strings.HasPrefix(e.Text, "# AGENTS.md instructions") {
			emit(e)
		}
	}
}

func codexUsage(info gjson.Result, emit func(Event)) {
	last := info.Get("last_token_usage")
	u := Usage{
		CacheRead: int(last.Get("cached_input_tokens").Int()), CacheWrite: int(last.Get("cache_write_input_tokens").Int()),
		Output: int(last.Get("output_tokens").Int()), Window: int(info.Get("model_context_window").Int()),
	}
	// The estimate after a compaction has no input, and is no request.
	if input := int(last.Get("input_tokens").Int()); input > 0 {
		u.Input = max(input-u.CacheRead-u.CacheWrite, 0)
		// The event repeats, but the running total moves only with a request.
		emit(Event{Kind: Call, ID: info.Get("total_token_usage.total_tokens").Raw, Usage: u})
	}
}

// settleCodex follows the turns. The records do not say whether a message came
// in the middle of one, or whether the user asked for a compaction, which then has a turn to itself.
func settleCodex(events []Event) []Event {
	out := events[:0] // no event gives more than one
	start, prompted, turn := -1, false, ""
	for _, e := range events {
		switch e.Kind {
		case opened:
			start, prompted, turn = len(out), false, e.Turn
			e.Kind = Notice // until a prompt takes its place
		case closed:
			start, prompted, turn = -1, false, ""
		case rewound:
			turns, _ := strconv.Atoi(e.Text) // no number, no rewind
			for i := len(out) - 1; i >= 0 && turns > 0; i-- {
				if out[i].Kind == Typed && out[i].OpensTurn() {
					out, turns = abandon(out, i), turns-1
				}
			}
			start, prompted, turn = -1, false, ""
		case Summary:
			e.Auto = prompted
		case Typed:
			if e.Turn != "" && turn != "" && e.Turn != turn {
				start, prompted, turn = -1, false, ""
			}
			if prompted && e.Via == Prompt {
				e.Via = MidTurn
			} else if !prompted && start >= 0 {
				out, prompted = takeOverTurn(out, start), true
			}
		}
		e.Turn = cmp.Or(e.Turn, turn)
		out = append(out, e)
	}
	return out
}

// takeOverTurn gives the turn that a notice opened at start to the prompt that comes next.
func takeOverTurn(events []Event, start int) []Event {
	for i := start; i < len(events); i++ {
		if events[i].Kind == Summary {
			events[i].Auto = true
		}
	}
	if slices.ContainsFunc(events[start:], func(e Event) bool { return e.Kind == Reply }) {
		return events
	}
	return slices.Delete(events, start, start+1)
}
