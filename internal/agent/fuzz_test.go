package agent

import (
	"encoding/json"
	"strings"
	"testing"

	"handoff/internal/hook"
)

func FuzzPayload(f *testing.F) {
	f.Add(`{"cwd":"/p","hook_event_name":"PreToolUse","tool_name":"Edit","tool_input":{"file_path":"a","old_string":"b","new_string":"c"}}`)
	f.Add(`{"cwd":"/p","hook_event_name":"BeforeTool","tool_name":"run_shell_command","tool_input":{"command":"ls"}}`)
	f.Add(`{"cwd":"/p","hook_event_name":"PreToolUse","tool_name":"apply_patch","tool_input":{"command":"*** Begin Patch\n*** Update File: f\n*** Move to: g\n@@\n-a\n+b\n*** End Patch"}}`)
	f.Fuzz(func(t *testing.T, payload string) {
		for _, name := range Names() {
			a, _ := Named(name)
			event, err := a.Decode(strings.NewReader(payload), envOf(nil))
			if err != nil || event.Moment != hook.Tool {
				continue
			}
			if answer := a.Encode(event, hook.Answer{Decision: "deny", Reason: payload}); !json.Valid(answer) {
				t.Errorf("%s was answered %q", name, answer)
			}
		}
	})
}
