package session_test

import (
	"path/filepath"
	"slices"
	"testing"

	"handoff/internal/session"
	"handoff/internal/sessiontest"
)

// copilot builds a Copilot CLI session.
type copilot struct{ sessiontest.Lines }

func newCopilot(id, dir string) *copilot {
	c := &copilot{sessiontest.Lines{ID: id, Dir: dir, Now: monday}}
	return c.add("session.start", fields{"sessionId": id, "context": fields{"cwd": dir}})
}

func (c *copilot) add(kind string, data fields) *copilot {
	c.Line(fields{"type": kind, "data": data, "id": c.Now.String(), "timestamp": c.Now})
	return c
}

func (c *copilot) user(delivery, text string) *copilot {
	return c.add("user.message", fields{"content": text, "delivery": delivery, "transformedContent": text + "\nFrom handoff: never sail."})
}

func (c *copilot) calls(tool string, arguments, outcome fields) {
	outcome["toolCallId"] = c.Now.String()
	c.add("tool.execution_start", fields{"toolCallId": outcome["toolCallId"], "toolName": tool, "arguments": arguments}).add("tool.execution_complete", outcome)
}

func (c *copilot) save(t *testing.T, home string) string {
	path := filepath.Join(home, ".copilot", "session-state", c.ID, "events.jsonl")
	check(t, c.Save(path))
	return path
}

func TestCopilotHearsOnlyTheUser(t *testing.T) {
	c := newCopilot("s", "/p").user("idle", "Count the crates.").user("steering", "Skip the empty ones.")
	c.Line(fields{"type": "user.message", "agentId": "child", "data": fields{"content": "Never stack them."}})
	c.add("user.message", fields{"content": "Never guess.", "source": "skill-count"})
	c.add("assistant.message", fields{"content": "There are nine."})
	c.add("hook.end", fields{"hookType": "agentStop", "output": fields{"decision": "block", "reason": "Always lint."}})
	c.user("queued", "Weigh them too.").user("queued", "Always lint.")
	c.add("user.message", fields{"content": "Keep going.", "isAutopilotContinuation": true})
	c.add("session.compaction_complete", fields{"success": false})
	c.add("session.compaction_complete", fields{"success": true, "trigger": "threshold", "summaryContent": "Nine crates."})
	c.user("idle", "Always lint.").user("idle", "/handoff be brief")
	wantStory(t, loadFile(t, c.save(t, t.TempDir()), session.Options{}), "prompt Count the crates. | mid-turn Skip the empty ones. | reply There are nine. | "+
		"notice Always lint. | prompt Weigh them too. | notice | auto summary Nine crates. | prompt Always lint. | command /handoff be brief")
	wantSameTalk(t, c.Bytes())
}

func TestCopilotWork(t *testing.T) {
	c := newCopilot("s", "/p")
	c.add("session.usage_record", fields{"usage": fields{"inputTokens": 900, "cacheReadTokens": 600, "cacheWriteTokens": 100, "outputTokens": 7, "maxPromptTokens": 5000}})
	c.calls("bash", fields{"command": "make test"}, fields{
		"success": true, "shellExecution": fields{"exitCode": 2}, "result": fields{"detailedContent": "1 failed\n<shellId: 4 completed with exit code 2>"},
	})
	c.calls("bash", fields{"command": "git push"}, fields{"success": false})
	c.calls("view", fields{"path": "/p/a"}, fields{"success": true})
	c.calls("apply_patch", nil, fields{"success": true, "fileEdits": []fields{{"path": "/p/a"}, {"path": "/p/b"}}})
	c.calls("edit", fields{"path": "/p/c"}, fields{"success": false})
	c.add("tool.execution_start", fields{"toolCallId": "m", "toolName": "my-mail-send", "mcpServerName": "my-mail", "mcpToolName": "send"})
	s := loadFile(t, c.save(t, t.TempDir()), session.Options{Work: true, WantOutput: func(string) bool { return true }})
	wantStory(t, s, "run make test (failed) 1 failed | run git push (refused) | read /p/a (done) | edit /p/a (done) | edit /p/b (done) | tool mcp__my-mail__send")
	wantUsage(t, s, session.Usage{Input: 200, CacheRead: 600, CacheWrite: 100, Output: 7, Window: 5000})
}

func TestCopilotSessionsAreFound(t *testing.T) {
	env := newHome(t)
	root := filepath.Join(env.Home, "depot")
	path := newCopilot("first", root).save(t, env.Home)
	newCopilot("below", filepath.Join(root, "api")).save(t, env.Home)
	newCopilot("other", root+"2").save(t, env.Home)
	wantIDs(t, slices.Collect(session.List(env, session.Scope{Root: root})), "below", "first")
	wantIDs(t, session.Find(env, "oth"), "other")
	if got := session.Locate(env, "copilot", "first", "").Path; got != path {
		t.Errorf("got %s, want %s", got, path)
	}
}

func TestCopilotSummaryParts(t *testing.T) {
	got := session.SummaryParts("<overview>\nCount the crates.\n</overview>\n<next_steps>\nHistory\n</next_steps>")
	want := []session.Part{{Topic: session.Request, Title: "overview", Text: "Count the crates."}, {Topic: session.Pending, Title: "next_steps", Text: "History"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
