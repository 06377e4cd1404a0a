package session

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

func geminiFormat() format {
	return format{
		agent: "gemini", name: "Gemini CLI (JSON Lines)",
		identify: identifyGemini, list: listGemini, complete: completeGemini, locate: locateGemini, settle: settleGemini,
		newDecoder: func(opts Options) decoder { return geminiDecoder{opts} },
	}
}

// geminiDecoder reads the log of operations without replaying it: a compaction deletes the user's early words.
type geminiDecoder struct{ opts Options }

func (d geminiDecoder) decode(line string, emit func(Event)) error {
	record, err := wholeRecord(line)
	if err != nil {
		return err
	}
	switch {
	case record.Get("id").Exists():
		d.message(record, emit)
	case record.Get("$rewindTo").Exists():
		emit(Event{Kind: rewound, ID: record.Get("$rewindTo").Str})
	case record.Get("$patch.removeIds.0").Exists():
		emit(Event{Kind: closed})
	case record.Get("$set.messages").IsArray():
		emit(Event{Kind: opened})
		for _, message := range record.Get("$set.messages").Array() {
			d.message(message, emit)
		}
		emit(Event{Kind: closed})
	case record.Get("kind").Str == "subagent":
		emit(Event{Kind: delegated})
	}
	return nil
}

func (d geminiDecoder) message(message gjson.Result, emit func(Event)) {
	id, at, content := message.Get("id").Str, parseTime(message.Get("timestamp")), message.Get("content")
	stamped := func(e Event) {
		e.Time = at
		if e.Kind == Typed || e.Kind == Summary || e.Kind == Reply || e.Kind == Call {
			e.ID = id
		}
		emit(e)
	}
	switch message.Get("type").Str {
	case "user":
		geminiUser(content, message.Get("displayContent"), stamped)
	case "info":
		if strings.HasPrefix(content.Str, "Context compressed from") {
			stamped(Event{Kind: closed, Auto: true})
		}
	case "gemini":
		text := geminiText(content)
		if strings.HasPrefix(text, "Got it. Thanks for the additional context") && !message.Get("model").Exists() {
			stamped(Event{Kind: boundary}) // the client's own answer to a summary
			return
		}
		if tokens := message.Get("tokens"); tokens.Get("input").Int() > 0 {
			cached := int(tokens.Get("cached").Int())
			stamped(Event{Kind: Call, Usage: Usage{
				Input: max(int(tokens.Get("input").Int())-cached, 0), CacheRead: cached,
				Output: int(tokens.Get("output").Int() + tokens.Get("thoughts").Int()),
			}})
		}
		emitReply(text, stamped)
		if d.opts.Work {
			for _, call := range message.Get("toolCalls").Array() {
				d.tool(call, stamped)
			}
		}
	}
}

// geminiText returns a message's text without thoughts or attached files. A tool's response has none.
func geminiText(content gjson.Result) string {
	var parts []string
	for _, part := range content.Array() {
		text := cmp.Or(part.Str, part.Get("text").Str)
		if part.Get("functionResponse").Exists() {
			return ""
		}
		if strings.HasPrefix(text, "\n--- Content from referenced files") {
			break
		}
		if text != "" && !part.Get("thought").Bool() {
			parts = append(parts, text)
		}
	}
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}

func geminiUser(content, display gjson.Result, emit func(Event)) {
	if display.Get("0.functionResponse").Exists() {
		return // a hook sent the agent back after a tool's result, which is shown in place of its text
	}
	sent := geminiText(content)
	if hasAnyPrefix(sent, "<session_context>", "This is the Gemini CLI. We are setting up",
		"I ran the following shell command:", "System: ") && !display.Exists() {
		return
	}
	if _, snapshot, ok := strings.Cut(sent, "<state_snapshot>"); ok && !display.Exists() {
		if text, _, whole := strings.Cut(snapshot, "</state_snapshot>"); whole || strings.HasPrefix(sent, "<state_snapshot>") {
			emit(Event{Kind: Summary, Text: strings.TrimSpace(text)})
			return
		}
	}
	e := Event{Kind: Typed, Text: ownWords(sent)}
	if shown := ownWords(geminiText(display)); shown != "" && shown != e.Text {
		if e.Text, e.Output = shown, keepEnds(cmp.Or(e.Text, sent), maxBody-len(cutMark)); isCommand(shown) {
			e.About = strings.Fields(shown)[0]
			e.Via, e.Text = Command, strings.TrimSpace(shown[len(e.About):])
		}
	}
	if e.Text+e.About != "" {
		emit(e)
	}
}

// isCommand reports whether text opens with a slash command rather than a path.
func isCommand(text string) bool {
	return strings.HasPrefix(text, "/") && !strings.Contains(strings.Fields(text)[0][1:], "/")
}

// tool is called again each time that the call's state changes.
func (d geminiDecoder) tool(call gjson.Result, emit func(Event)) {
	name, args := call.Get("name").Str, call.Get("args")
	e := Event{Kind: Tool, Text: name}
	switch call.Get("status").Str {
	case "success":
		e.Status = Done
	case "error", "cancelled":
		e.Status = Refused
	}
	switch name {
	case "run_shell_command":
		output, status := "", e.Status
		if status == Done {
			output, status = geminiOutcome(call.Get("result.0.functionResponse.response.output").Str)
		}
		if args.Get("is_background").Bool() && status == Done {
			status = Unknown
		}
		e = ran(d.opts, args.Get("command").Str, output, status)
	case "replace", "write_file":
		e.Kind, e.Text = Edit, cmp.Or(call.Get("resultDisplay.filePath").Str, args.Get("file_path").Str)
	case "read_file":
		e.Kind, e.Text = Read, cmp.Or(args.Get("file_path").Str, args.Get("absolute_path").Str)
	case "write_todos":
		if e.Status == Done {
			for _, task := range taskList(args.Get("todos"), "description") {
				emit(task)
			}
		}
	}
	// An edit's full path comes only with its outcome.
	if e.ID = call.Get("id").Str; e.Status != Unknown || e.Kind != Edit {
		emit(e)
		emit(Event{Kind: result, ID: e.ID, Output: e.Output, Status: e.Status})
	}
}

// geminiOutcome splits a command's response. Its last lines give the exit code, unless that is 0.
func geminiOutcome(response string) (output string, status Status) {
	response, _, _ = strings.Cut(response, "\n</untrusted_context>")
	output, status = strings.TrimSpace(strings.TrimPrefix(response, "<untrusted_context>")), Done
	if hasAnyPrefix(output, "Command was cancelled", "Command was automatically cancelled", "Command moved to background") {
		return "", Unknown
	}
	for {
		at := strings.LastIndexByte(output, '\n')
		label, value, _ := strings.Cut(output[at+1:], ": ")
		if at < 0 || label != "Exit Code" && label != "Signal" && label != "Background PIDs" && label != "Process Group PGID" {
			return strings.TrimPrefix(output, "Output: "), status
		}
		if (label == "Exit Code" || label == "Signal") && value != "0" && value != "(none)" {
			status = Failed
		}
		output = output[:at]
	}
}
