package session

import (
	"cmp"
	"strconv"
	"strings"
)

func claudeFormat() format {
	return format{
		agent: "claude", name: "Claude Code (JSON Lines)",
		identify: identifyClaude, list: listClaude, complete: completeClaude, settle: settleClaude, inherit: inheritClaude,
		newDecoder: newClaudeDecoder,
	}
}

// claudeItself stands for the model in the client's own error messages.
const claudeItself = "<synthetic>"

type claudeDecoder struct {
	outliner
	opts    Options
	awaited map[string]bool // tool calls whose output is wanted
}

func newClaudeDecoder(opts Options) decoder {
	d := &claudeDecoder{opts: opts, awaited: map[string]bool{}}
	d.enough = d.isBulkOutput
	return d
}

// claudeRecord holds the top-level fields of a line.
type claudeRecord struct {
	kind, subtype, id, parent, turn, origin, source, operation     string
	sidechain, meta, summary, partial                              bool
	time, message, attachment, result, content, compaction, prLink outline
}

func (r *claudeRecord) read(record outline) {
	for value := range record.members() {
		switch value[0].key {
		case "type":
			r.kind = value.text()
		case "subtype":
			r.subtype = value.text()
		case "uuid":
			r.id = value.text()
		case "parentUuid":
			r.parent = value.text()
		case "promptId":
			r.turn = value.text()
		case "origin":
			r.origin = value.get("kind").text()
		case "promptSource":
			r.source = value.text()
		case "operation":
			r.operation = value.text()
		case "isSidechain":
			r.sidechain = value.isTrue()
		case "isMeta":
			r.meta = value.isTrue()
		case "isCompactSummary":
			r.summary = value.isTrue()
		case "summarizeMetadata":
			r.partial = value.parsed().IsObject()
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
	}
}

func (d *claudeDecoder) decode(line string, emit func(Event)) error {
	record, err := d.read(line)
	var r claudeRecord
	if r.read(record); record == nil || r.sidechain {
		return err
	}
	at := parseTime(r.time.parsed())
	stamped := func(e Event) {
		e.Time, e.Turn = at, r.turn
		emit(e)
	}
	switch r.kind {
	case "user":
		d.user(&r, stamped)
	case "assistant":
		d.assistant(r.message, stamped)
	case "attachment":
		claudeAttachment(&r, stamped)
	case "queue-operation":
		claudeQueue(&r, stamped)
	case "pr-link":
		stamped(Event{Kind: Link, Text: r.prLink.text()})
	case "system":
		if r.subtype == "compact_boundary" {
			stamped(Event{Kind: boundary, Auto: r.compaction.get("trigger").text() != "manual"})
		}
	}
	return nil
}

// isBulkOutput spots a message that holds only tool results that nobody wants.
// The rest of such a record repeats them, and is half of a transcript's bytes.
func (d *claudeDecoder) isBulkOutput(field outline, unread string) bool {
	const long = 1000
	if field[0].key != "message" || len(unread) < long || !strings.HasSuffix(unread, "}") {
		return false
	}
	content := field.get("content")
	for block := range content.members() {
		if block.get("type").text() != "tool_result" || d.matters(block) {
			return false
		}
	}
	return len(content) > 1
}

func (d *claudeDecoder) assistant(message outline, emit func(Event)) {
	if message.get("model").text() == claudeItself {
		return
	}
	if u := claudeUsage(message.get("usage")); u.Context() > 0 {
		emit(Event{Kind: Call, ID: message.get("id").text(), Usage: u})
	}
	reply := func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			emit(Event{Kind: Reply, Text: text})
		}
	}
	content := message.get("content")
	reply(content.text())
	for block := range content.members() {
		switch block.get("type").text() {
		case "tool_use":
			d.toolUse(block, emit)
		case "text":
			reply(block.get("text").text())
		default:
			reply(block.text())
		}
	}
}

func claudeUsage(usage outline) Usage {
	count := func(in outline, key string) int {
		if n, err := strconv.Atoi(cmp.Or(in.get(key).raw(), "0")); err == nil {
			return n
		}
		return int(in.get(key).parsed().Int())
	}
	hour := count(usage.get("cache_creation"), "ephemeral_1h_input_tokens")
	return Usage{
		Input: count(usage, "input_tokens"), Output: count(usage, "output_tokens"), CacheRead: count(usage, "cache_read_input_tokens"),
		CacheWrite: max(count(usage, "cache_creation_input_tokens")-hour, 0), CacheWriteHour: hour,
	}
}

func (d *claudeDecoder) toolUse(block outline, emit func(Event)) {
	if !d.opts.Work {
		return
	}
	id, name, input := block.get("id").text(), block.get("name").text(), block.get("input")
	e := Event{Kind: Tool, Text: name}
	switch name {
	case "Bash", "PowerShell":
		command := input.get("command").text()
		e = ran(d.opts, command, "", Unknown)
		if d.opts.wants(command) && !input.get("run_in_background").parsed().Bool() {
			d.awaited[strings.Clone(id)] = true
		}
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		e = Event{Kind: Edit, Text: input.get("file_path").text() + input.get("notebook_path").text()}
	case "Read":
		e = Event{Kind: Read, Text: input.get("file_path").text()}
	case "TodoWrite":
		for _, task := range taskList(input.get("todos").parsed(), "content") {
			emit(task)
		}
	case "TaskUpdate":
		if task := input.get("taskId").parsed().String(); task != "" {
			emit(Event{Kind: Task, ID: task, Text: input.get("subject").text(), Status: taskStatus(input.get("status").text())})
		}
	}
	e.ID = id
	emit(e)
}
