package session

import (
	"strings"

	"github.com/tidwall/gjson"
)

func claudeFormat() format {
	return format{
		agent: "claude", name: "Claude Code (JSON Lines)",
		identify: identifyClaude, list: listClaude, complete: completeClaude, settle: settleClaude, inherit: inheritClaude,
		newDecoder: func(opts Options) decoder { return &claudeDecoder{opts: opts, awaited: map[string]bool{}} },
	}
}

type claudeDecoder struct {
	opts    Options
	awaited map[string]bool // tool calls whose output is wanted
}

// claudeRecord holds the top-level fields of a line, found in one pass.
type claudeRecord struct {
	kind, subtype, id, parent, turn, origin, source, operation     string
	sidechain, meta, summary, partial                              bool
	time, message, attachment, result, content, compaction, prLink gjson.Result
}

func readClaudeRecord(record gjson.Result) (r claudeRecord) {
	record.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "type":
			r.kind = value.Str
		case "subtype":
			r.subtype = value.Str
		case "uuid":
			r.id = value.Str
		case "parentUuid":
			r.parent = value.Str
		case "promptId":
			r.turn = value.Str
		case "origin":
			r.origin = value.Get("kind").Str
		case "promptSource":
			r.source = value.Str
		case "operation":
			r.operation = value.Str
		case "isSidechain":
			r.sidechain = value.Bool()
		case "isMeta":
			r.meta = value.Bool()
		case "isCompactSummary":
			r.summary = value.Bool()
		case "summarizeMetadata":
			r.partial = value.IsObject()
		case "timestamp":
			r.time = value
		case "message":
			r.message = value
		case "attachment":
			r.attachment = value
		case "toolUseResult":
			r.result = value
		case "content":
			r.content = value
		case "compactMetadata":
			r.compaction = value
		case "prUrl":
			r.prLink = value
		}
		return true
	})
	return r
}

func (d *claudeDecoder) decode(line string, emit func(Event)) error {
	if len(d.awaited) == 0 && isBulkOutput(line) {
		return nil
	}
	record, err := wholeRecord(line)
	if err != nil {
		return err
	}
	r := readClaudeRecord(record)
	if r.sidechain {
		return nil
	}
	at := parseTime(r.time)
	stamped := func(e Event) {
		e.Time, e.Turn = at, r.turn
		emit(e)
	}
	switch r.kind {
	case "user":
		d.user(r, stamped)
	case "assistant":
		d.assistant(r, stamped)
	case "attachment":
		claudeAttachment(r, stamped)
	case "queue-operation":
		claudeQueue(r, stamped)
	case "pr-link":
		stamped(Event{Kind: Link, Text: r.prLink.Str})
	case "system":
		if r.subtype == "compact_boundary" {
			stamped(Event{Kind: boundary, Auto: r.compaction.Get("trigger").Str != "manual"})
		}
	}
	return nil
}

// isBulkOutput spots, without parsing it, a long tool result that holds no
// words of the user's. Such lines are most of a transcript's bytes.
func isBulkOutput(line string) bool {
	const head = 1500
	if len(line) < 2*head || line[len(line)-1] != '}' {
		return false
	}
	at := strings.Index(line[:head], `_result"`)
	if at < 0 || !strings.HasSuffix(line[:at], `"tool`) {
		return false
	}
	opening := line[at : at+400]
	// Inside a JSON string a quote is escaped, so `xt"` can only end a string
	// such as "text". Starting at the rare letter makes the search fast.
	return !strings.Contains(opening, "ser ") && !strings.Contains(opening, "Your q") && !strings.Contains(line[at:], `xt"`)
}

func (d *claudeDecoder) assistant(r claudeRecord, emit func(Event)) {
	var id, model string
	var content, usage gjson.Result
	r.message.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "id":
			id = value.Str
		case "model":
			model = value.Str
		case "content":
			content = value
		case "usage":
			usage = value
		}
		return true
	})
	if model == "<synthetic>" { // the client's own error messages
		return
	}
	if u := claudeUsage(usage); u.Context() > 0 {
		emit(Event{Kind: Call, ID: id, Usage: u})
	}
	content.ForEach(func(_, block gjson.Result) bool {
		switch kind := block.Get("type").Str; {
		case kind == "tool_use":
			d.toolUse(block, emit)
		case kind == "text", block.Type == gjson.String:
			if text := strings.TrimSpace(block.Str + block.Get("text").Str); text != "" {
				emit(Event{Kind: Reply, Text: text})
			}
		}
		return true
	})
}

func claudeUsage(usage gjson.Result) (u Usage) {
	usage.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "input_tokens":
			u.Input = int(value.Int())
		case "cache_creation_input_tokens":
			u.CacheWrite = int(value.Int())
		case "cache_creation":
			u.CacheWriteHour = int(value.Get("ephemeral_1h_input_tokens").Int())
		case "cache_read_input_tokens":
			u.CacheRead = int(value.Int())
		case "output_tokens":
			u.Output = int(value.Int())
		}
		return true
	})
	u.CacheWrite = max(u.CacheWrite-u.CacheWriteHour, 0)
	return u
}

func (d *claudeDecoder) toolUse(block gjson.Result, emit func(Event)) {
	if !d.opts.Work {
		return
	}
	var id, name string
	var input gjson.Result
	block.ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "id":
			id = value.Str
		case "name":
			name = value.Str
		case "input":
			input = value
		}
		return true
	})
	e := Event{Kind: Tool, Text: name}
	switch name {
	case "Bash", "PowerShell":
		command := input.Get("command").Str
		e = ran(d.opts, command, "", Unknown)
		if d.opts.wants(command) && !input.Get("run_in_background").Bool() {
			d.awaited[strings.Clone(id)] = true
		}
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		e = Event{Kind: Edit, Text: input.Get("file_path").Str + input.Get("notebook_path").Str}
	case "Read":
		e = Event{Kind: Read, Text: input.Get("file_path").Str}
	case "TodoWrite":
		for _, task := range taskList(input.Get("todos"), "content") {
			emit(task)
		}
	case "TaskUpdate":
		if task := input.Get("taskId").String(); task != "" {
			emit(Event{Kind: Task, ID: task, Text: input.Get("subject").Str, Status: taskStatus(input.Get("status").Str)})
		}
	}
	e.ID = id
	emit(e)
}
