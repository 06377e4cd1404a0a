package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"handoff/internal/sessiontest"
)

// fire calls the hook as Claude Code does for an event in the current chat.
// A key such as tool_input.command is nested.
func fire(ts *testscript.TestScript, negated bool, args []string) {
	usage(ts, negated, args, 1, "fire EVENT [KEY=VALUE…]")
	state := ts.Value(chatsKey{}).(*chats)
	if state.current == nil {
		state.current = startChat(ts, "first", "")
	}
	input := sessiontest.Fields{}
	payload := sessiontest.Fields{
		"hook_event_name": args[0], "session_id": state.current.ID, "cwd": ts.MkAbs("."),
		"transcript_path": state.current.Path(ts.Getenv("HOME")), "tool_input": input,
	}
	for _, arg := range args[1:] {
		key, value, _ := strings.Cut(strings.ReplaceAll(arg, `\n`, "\n"), "=")
		if inner, nested := strings.CutPrefix(key, "tool_input."); nested {
			input[inner] = value
		} else {
			payload[key] = value
		}
	}
	data, err := json.Marshal(payload)
	ts.Check(err)
	path := filepath.Join(ts.Getenv("WORK"), "payload.json")
	ts.Check(os.WriteFile(path, data, 0o644))
	ts.Check(ts.Exec("sh", "-c", `exec handoff hook claude < "$0"`, path))
}
