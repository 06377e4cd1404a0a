package session

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

func openCodeFormat() format {
	return format{
		agent: "opencode", name: "OpenCode (its SQLite store, or an export)",
		identify: identifyOpenCode, list: listOpenCode, locate: locateOpenCode, sessionsIn: openCodeSessions, read: readOpenCode,
	}
}

const sqliteMagic = "SQLite format 3\x00"

// identifyOpenCode gives no id for a store, which holds many sessions.
func identifyOpenCode(head []byte) (Ref, bool) {
	if bytes.HasPrefix(head, []byte(sqliteMagic)) {
		return Ref{}, true
	}
	info := gjson.GetBytes(head, "info")
	return Ref{ID: info.Get("id").Str, Dir: info.Get("directory").Str}, strings.HasPrefix(info.Get("id").Str, "ses")
}

func readOpenCode(ref Ref, opts Options) (Ref, []Event, error) {
	head, _, err := readHead(ref.Path, int64(len(sqliteMagic)))
	if err != nil {
		return ref, nil, err
	}
	r := openCodeReader{opts: opts}
	if string(head) == sqliteMagic {
		ref, err = r.readStore(ref)
	} else {
		err = r.readExport(ref.Path)
	}
	return ref, r.kept.events, err
}

// openCodeReader turns a session's messages, in order, into events.
type openCodeReader struct {
	opts   Options
	kept   progress
	undone string // the first message that the user has undone; it stays stored until the next prompt
	ended  bool   // that message was reached
	auto   bool   // of the compaction under way

	busyUntil time.Time // the end of the agent's last step, if that asked for another
}

func (r *openCodeReader) readExport(path string) error {
	data, _, err := readHead(path, maxLine)
	if err != nil {
		return err
	}
	// A redirect may have caught the client's messages before the export.
	export, err := wholeRecord(string(data[max(0, bytes.IndexByte(data, '{')):]))
	if err != nil {
		return fmt.Errorf("the export %s is cut short or over 128 MiB; export it again, or name OpenCode's store", path)
	}
	if export.Get("info.parentID").Str != "" {
		r.kept.add(Event{Kind: delegated}, r.opts)
	}
	r.undone = export.Get("info.revert.messageID").Str
	for _, message := range export.Get("messages").Array() {
		r.message(message.Get("info.id").Str, message.Get("info"), message.Get("parts").Array())
	}
	return nil
}

func (r *openCodeReader) message(id string, info gjson.Result, parts []gjson.Result) {
	if r.ended = r.ended || id != "" && id == r.undone; r.ended {
		return
	}
	at := millis(info.Get("time.created").Int())
	emit := func(e Event) {
		e.Time = cmp.Or(e.Time, at)
		// There is no cache here, so no summary may lose its text to one.
		r.kept.add(e, Options{Work: r.opts.Work})
	}
	switch info.Get("role").Str {
	case "user":
		r.user(id, at, parts, emit)
	case "assistant":
		r.assistant(id, info, parts, emit)
	}
}

func millis(n int64) time.Time {
	if n <= 0 {
		return time.Time{}
	}
	return time.UnixMilli(n).UTC()
}

// spoken returns the text parts that neither the client nor a plugin made up.
func spoken(parts []gjson.Result) string {
	var texts []string
	for _, part := range parts {
		if part.Get("type").Str == "text" && !part.Get("synthetic").Bool() && !part.Get("ignored").Bool() {
			texts = append(texts, part.Get("text").Str)
		}
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n"))
}

func (r *openCodeReader) user(id string, at time.Time, parts []gjson.Result, emit func(Event)) {
	for _, part := range parts {
		if part.Get("type").Str == "compaction" {
			r.auto = part.Get("auto").Bool()
			return
		}
	}
	if text := ownWords(unquoteRun(spoken(parts))); text != "" {
		e := Event{Kind: Typed, ID: id, Text: text}
		if at.Before(r.busyUntil) {
			e.Via = MidTurn
		}
		emit(e)
	}
}

// unquoteRun undoes `opencode run`, which puts an argument that has a space in quotes, and escapes those within it.
func unquoteRun(text string) string {
	inner, opens := strings.CutPrefix(text, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || !strings.Contains(inner, " ") || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return text
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}

func (r *openCodeReader) assistant(id string, info gjson.Result, parts []gjson.Result, emit func(Event)) {
	tokens, failed := info.Get("tokens"), info.Get("error").IsObject()
	u := Usage{
		Input: int(tokens.Get("input").Int()), CacheRead: int(tokens.Get("cache.read").Int()), CacheWrite: int(tokens.Get("cache.write").Int()),
		Output: int(tokens.Get("output").Int() + tokens.Get("reasoning").Int()),
	}
	if u.Context() > 0 {
		emit(Event{Kind: Call, ID: id, Usage: u})
	}
	if info.Get("summary").Type == gjson.True {
		// One that failed, or is still being written, has replaced nothing.
		if !failed && (info.Get("finish").Exists() || info.Get("time.completed").Exists()) {
			emit(Event{Kind: Summary, ID: id, Text: spoken(parts), Auto: r.auto})
		}
		return
	}
	if r.busyUntil = (time.Time{}); !failed && info.Get("finish").Str == "tool-calls" {
		r.busyUntil = millis(info.Get("time.completed").Int())
	}
	shell := false
	for i, part := range parts {
		switch part.Get("type").Str {
		case "text":
			emitReply(spoken(parts[i:i+1]), emit)
		case "tool":
			shell = shell || part.Get("tool").Str == "bash"
			r.tool(part.Get("tool").Str, part.Get("state"), emit)
		case "patch": // what the step changed, which only a shell command does unnamed
			for _, path := range part.Get("files").Array() {
				if shell {
					emit(Event{Kind: Edit, Text: path.Str, Status: Done})
				}
			}
		}
	}
}

func (r *openCodeReader) tool(name string, state gjson.Result, emit func(Event)) {
	if name == "question" {
		defer openCodeAnswers(state, emit)
	}
	if !r.opts.Work {
		return
	}
	input, e := state.Get("input"), Event{Kind: Tool, Text: name}
	switch state.Get("status").Str {
	case "completed":
		e.Status = Done
	case "error":
		e.Status = Refused
	}
	switch name {
	case "bash":
		if e.Status == Done { // which says only that it ran
			e.Status = exitStatus(state.Get("metadata.exit"))
		}
		e = ran(r.opts, input.Get("command").Str, state.Get("output").Str, e.Status)
	case "edit", "multiedit", "write":
		e.Kind, e.Text = Edit, input.Get("filePath").Str
	case "read":
		e.Kind, e.Text = Read, input.Get("filePath").Str
	case "apply_patch", "patch":
		for _, path := range patchedFiles(input.Get("patchText").Str) {
			emit(Event{Kind: Edit, Text: path, Status: e.Status})
		}
	case "todowrite":
		if e.Status == Done {
			for _, task := range taskList(input.Get("todos"), "content") {
				emit(task)
			}
		}
	}
	emit(e)
}

func openCodeAnswers(state gjson.Result, emit func(Event)) {
	questions, answers := state.Get("input.questions").Array(), state.Get("metadata.answers").Array()
	for i, question := range questions[:min(len(questions), len(answers))] {
		labels := question.Get("options.#.label").Array()
		for _, answer := range answers[i].Array() {
			e := Event{Kind: Typed, Via: Answer, Time: millis(state.Get("time.end").Int()), About: question.Get("question").Str, Text: ownWords(answer.Str)}
			if slices.ContainsFunc(labels, func(label gjson.Result) bool { return label.Str == answer.Str }) {
				e.Via = Choice
			}
			emit(e)
		}
	}
}
