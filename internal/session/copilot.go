package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
)

func copilotFormat() format {
	return format{
		agent: "copilot", name: "Copilot CLI",
		identify: identifyCopilot, list: listCopilot, complete: completeCopilot, locate: locateCopilot, settle: settleCopilot,
		newDecoder: func(opts Options) decoder { return copilotDecoder{opts, map[string]bool{}} },
	}
}

func identifyCopilot(head []byte) (Ref, bool) {
	for record := range headRecords(head) {
		if id := record.Get("data.sessionId").Str; id != "" && record.Get("type").Str == "session.start" {
			return Ref{ID: id, Dir: record.Get("data.context.cwd").Str}, true
		}
	}
	return Ref{}, false
}

func copilotSessions(env agents.Env) string {
	return filepath.Join(agents.Copilot.Home(env), "session-state")
}

// locateCopilot needs no hint, and most hooks are given none.
func locateCopilot(env agents.Env, id, _ string) string {
	if !filepath.IsLocal(id) {
		return ""
	}
	return filepath.Join(copilotSessions(env), id, "events.jsonl")
}

func listCopilot(env agents.Env, _ string) (refs []Ref) {
	folders, _ := os.ReadDir(copilotSessions(env)) // no folder, no sessions
	for _, folder := range folders {
		path := locateCopilot(env, folder.Name(), "")
		if info, err := os.Stat(path); err == nil {
			refs = append(refs, Ref{ID: folder.Name(), Path: path, Modified: info.ModTime()})
		}
	}
	return refs
}

func completeCopilot(ref Ref) Ref {
	head, _, _ := readHead(ref.Path, 8<<10) // what cannot be read has no format
	own, ok := identifyCopilot(head)
	ref.Dir, ref.unlisted = own.Dir, !ok
	return ref
}

type copilotDecoder struct {
	opts   Options
	wanted map[string]bool // the running commands whose output is to be kept
}

func (d copilotDecoder) decode(line string, emit func(Event)) error {
	record, err := wholeRecord(line)
	if err != nil || record.Get("agentId").Exists() { // subagents write to the same file
		return err
	}
	data, id, at := record.Get("data"), record.Get("id").Str, parseTime(record.Get("timestamp"))
	stamped := func(e Event) {
		if e.Time = at; !e.isWork() {
			e.ID = id
		}
		emit(e)
	}
	switch record.Get("type").Str {
	case "user.message":
		copilotUser(data, stamped)
	case "hook.end":
		if data.Get("hookType").Str == "agentStop" && data.Get("output.decision").Str == "block" {
			stamped(Event{Kind: Notice, Text: OwnWords(data.Get("output.reason").Str)})
		}
	case "assistant.message":
		emitReply(data.Get("content").Str, stamped)
	case "session.usage_record":
		if u := data.Get("usage"); u.Get("inputTokens").Int() > 0 {
			read, written := int(u.Get("cacheReadTokens").Int()), int(u.Get("cacheWriteTokens").Int())
			stamped(Event{Kind: Call, Usage: Usage{
				Input: max(int(u.Get("inputTokens").Int())-read-written, 0), CacheRead: read, CacheWrite: written,
				Output: int(u.Get("outputTokens").Int()), Window: int(u.Get("maxPromptTokens").Int()),
			}})
		}
	case "session.compaction_complete":
		if data.Get("success").Bool() {
			stamped(Event{Kind: Summary, Text: data.Get("summaryContent").Str, Auto: data.Get("trigger").Str != "manual"})
		}
	case "tool.execution_start":
		d.tool(data, stamped)
	case "tool.execution_complete":
		d.outcome(data, stamped)
	}
	return nil
}

// copilotUser reads content. What hooks added is only in transformedContent.
func copilotUser(data gjson.Result, emit func(Event)) {
	e, source := Event{Kind: Typed, Text: OwnWords(data.Get("content").Str)}, data.Get("source").Str
	switch isMidTurn := data.Get("delivery").Str == "steering"; {
	case source != "" && source != "user" || data.Get("isAutopilotContinuation").Bool() || e.Text == "":
		if isMidTurn || strings.HasPrefix(source, "skill-") {
			return
		}
		e = Event{Kind: Notice}
	case isMidTurn:
		e.Via = MidTurn
	case isCommand(e.Text):
		e.Via, e.About = Command, strings.Fields(e.Text)[0]
		e.Text = strings.TrimSpace(e.Text[len(e.About):])
	}
	emit(e)
}

// settleCopilot drops the text of a stop hook, which the client queues as if the user had typed it.
func settleCopilot(events []Event) []Event {
	var queued []string
	return slices.DeleteFunc(events, func(e Event) bool {
		if e.Kind == Notice && e.Text != "" {
			queued = append(queued, e.Text)
		}
		if e.Kind != Typed {
			return false
		}
		i := slices.IndexFunc(queued, func(text string) bool { return strings.TrimSpace(strings.TrimPrefix(text, e.About)) == e.Text })
		if i >= 0 {
			queued = slices.Delete(queued, i, i+1)
		}
		return i >= 0
	})
}

func (d copilotDecoder) tool(data gjson.Result, emit func(Event)) {
	id, args := data.Get("toolCallId").Str, data.Get("arguments")
	e := Event{Kind: Tool, Text: data.Get("toolName").Str}
	switch e.Text {
	case "bash", "powershell":
		e = ran(d.opts, args.Get("command").Str, "", Unknown)
		if d.opts.wants(args.Get("command").Str) {
			d.wanted[strings.Clone(id)] = true
		}
	case "view":
		e.Kind, e.Text = Read, args.Get("path").Str
	case "edit", "create", "apply_patch":
		return // its outcome names the files
	}
	if server := data.Get("mcpServerName").Str; server != "" {
		e = Event{Kind: Tool, Text: "mcp__" + server + "__" + data.Get("mcpToolName").Str}
	}
	e.ID = id
	emit(e)
}

func (d copilotDecoder) outcome(data gjson.Result, emit func(Event)) {
	e := Event{Kind: result, ID: data.Get("toolCallId").Str, Status: Done}
	if shell := data.Get("shellExecution"); shell.Exists() || d.wanted[e.ID] {
		e.Status = exitStatus(shell.Get("exitCode"))
	}
	if !data.Get("success").Bool() && e.Status != Failed {
		e.Status = Refused
	}
	if d.wanted[e.ID] {
		// Unlike content, this has nothing from hooks. The client's line on how the command ended follows the output.
		output, _, _ := strings.Cut(data.Get("result.detailedContent").Str, "<shellId: ")
		e.Output = keepEnds(strings.TrimSpace(output), maxOutput)
		delete(d.wanted, e.ID)
	}
	emit(e)
	for _, path := range data.Get("fileEdits.#.path").Array() {
		emit(Event{Kind: Edit, Text: path.Str, Status: e.Status})
	}
}
