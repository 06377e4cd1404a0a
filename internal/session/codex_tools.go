package session

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

// codexCall is a command or a patch whose outcome is not yet known.
type codexCall struct {
	id     string
	wanted bool     // the command's output
	files  []string // of a patch
}

// tool reads a tool call, or its output, from the model's history.
func (d *codexDecoder) tool(item gjson.Result, emit func(Event)) {
	if !d.opts.Work {
		return
	}
	switch item.Get("type").Str {
	case "function_call":
		d.call(item, gjson.Parse(item.Get("arguments").Str), emit)
	case "custom_tool_call":
		d.call(item, item, emit)
	case "local_shell_call":
		d.call(item, item.Get("action"), emit)
	case "function_call_output", "custom_tool_call_output":
		if call, ok := d.pending[item.Get("call_id").Str]; ok {
			delete(d.pending, item.Get("call_id").Str)
			d.output(call, joinText(item.Get("output")), emit)
		}
	}
}

func (d *codexDecoder) call(item, args gjson.Result, emit func(Event)) {
	id, name := strings.Clone(item.Get("call_id").Str), cmp.Or(item.Get("name").Str, "shell")
	switch name {
	case "exec_command", "shell", "shell_command":
		if args.Get("command.0").Str == "apply_patch" {
			d.pending[id] = codexCall{id: id, files: patchedFiles(args.Get("command.1").Str)}
			return
		}
		command := cmp.Or(args.Get("cmd").Str, codexCommand(args.Get("command")))
		d.pending[id] = codexCall{id: id, wanted: d.opts.wants(command)}
		e := ran(d.opts, command, "", Unknown)
		e.ID = id
		emit(e)
		return
	case "apply_patch":
		d.pending[id] = codexCall{id: id, files: patchedFiles(args.Get("input").Str)}
		return
	case "write_stdin":
		if call, ok := d.running[args.Get("session_id").String()]; ok {
			d.pending[id] = call
		}
	case "update_plan":
		if plan := args.Get("plan"); plan.IsArray() {
			for _, task := range taskList(plan, "step") {
				emit(task)
			}
		}
	}
	// In code mode the call is a script, and what it does comes as items.
	emit(Event{Kind: Tool, ID: id, Text: name})
}

// codexCommand returns a command line without the shell that ran it.
func codexCommand(argv gjson.Result) string {
	var words []string
	for _, word := range argv.Array() {
		words = append(words, word.Str)
	}
	if n := len(words); n >= 3 && (words[n-2] == "-lc" || words[n-2] == "-Command" || words[n-2] == "-c" && strings.HasSuffix(words[0], "sh")) {
		return words[n-1]
	}
	return strings.Join(words, " ")
}

func patchedFiles(patch string) (files []string) {
	for line := range strings.Lines(patch) {
		if hasAnyPrefix(line, "*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ") {
			_, path, _ := strings.Cut(line, ": ")
			files = append(files, strings.Clone(strings.TrimSpace(path)))
		}
	}
	return files
}

// output settles a call for which the client recorded no item: it was blocked, or the client is old.
func (d *codexDecoder) output(call codexCall, text string, emit func(Event)) {
	header, body, _ := strings.Cut(text, "\nOutput:\n")
	status := exitStatus(gjson.Parse(cmp.Or(lineAfter(header, "Process exited with code "), lineAfter(header, "Exit code: "))))
	switch process := lineAfter(header, "Process running with session ID "); {
	case strings.HasPrefix(text, "{"):
		status, body = exitStatus(gjson.Get(text, "metadata.exit_code")), gjson.Get(text, "output").Str
	case process != "":
		d.running[strings.Clone(process)] = call
	case strings.HasPrefix(text, "Success"):
		status = Done
	case status == Unknown && !hasAnyPrefix(header, "Command: ", "Chunk ID: ", "Wall time: "):
		status = Refused
	}
	for _, path := range call.files {
		emit(Event{Kind: Edit, Text: path, Status: status})
	}
	e := Event{Kind: result, ID: call.id, Status: status}
	if call.wanted {
		e.Output = keepEnds(body, maxOutput)
	}
	if status != Unknown {
		emit(e)
	}
}

// lineAfter returns the rest of the first line of text that starts with a label.
func lineAfter(text, label string) string {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, label); ok {
			return strings.TrimSpace(rest)
		}
	}
	return ""
}

func (d *codexDecoder) execution(item gjson.Result, emit func(Event)) {
	if !d.opts.Work {
		return
	}
	e := ran(d.opts, codexCommand(item.Get("command")), item.Get("aggregated_output").Str, exitStatus(item.Get("exit_code")))
	if e.ID = item.Get("id").Str; item.Get("status").Str == "declined" {
		e.Status = Refused
	}
	delete(d.pending, e.ID)
	emit(e)
	emit(Event{Kind: result, ID: e.ID, Output: e.Output, Status: e.Status}) // the call itself may have come first
}

func (d *codexDecoder) changes(id string, item gjson.Result, emit func(Event)) {
	if !d.opts.Work {
		return
	}
	delete(d.pending, id)
	status := Done
	if state := item.Get("status").Str; state == "failed" || state == "declined" || item.Get("success").Type == gjson.False {
		status = Failed
	}
	item.Get("changes").ForEach(func(path, change gjson.Result) bool {
		emit(Event{Kind: Edit, Text: cmp.Or(change.Get("move_path").Str, path.Str), Status: status})
		return true
	})
}
