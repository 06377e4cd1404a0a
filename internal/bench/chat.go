package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"handoff/internal/sessiontest"
)

type fields = sessiontest.Fields

// chat is a Claude Code session in a project.
type chat struct {
	*project
	log          *sessiontest.Claude
	path         string
	turns, calls int
}

func (p *project) chat() *chat {
	log := sessiontest.NewClaude("7b1f6c52-0d4e-4a39-9c85-3e2a61f0b7d4", p.dir, time.Now().Add(-48*time.Hour))
	log.Typed("Never push without asking me.").Reply("Understood.")
	c := &chat{project: p, log: log, path: log.Path(p.home)}
	c.save()
	return c
}

func (c *chat) save() { check(c.log.Drain(c.path)) }

// work adds turns of 20 tool calls until the transcript has a size, and a compaction after every 10 MB.
func (c *chat) work(megabytes int64) *chat {
	for window := range max(1, megabytes/10) {
		for must(os.Stat(c.path)).Size() < min(megabytes, 10*(window+1))*1e6 {
			c.turn()
			for range 20 {
				c.call()
			}
		}
		c.compact()
	}
	return c
}

// talk adds turns with no tool call, and a compaction after every 100.
func (c *chat) talk(turns int) *chat {
	for range turns {
		if c.turn(); c.turns%100 == 0 {
			c.compact()
		}
	}
	return c
}

func (c *chat) turn() {
	c.log.Reply(fmt.Sprintf("I have read the %s, and its tests pass.", topic(c.turns))).Typed(message(c.turns))
	c.turns++
	c.save()
}

func (c *chat) compact() {
	c.log.Compact(summary(c.turns), true)
	c.save()
}

// call adds a tool call: a command, a read, an edit or a test run, with 2 to 18 kB of output.
// Like the client, it writes most output twice.
func (c *chat) call() {
	c.calls++
	path, output := filepath.Join(c.dir, sourcePath(c.calls%100)), source(c.calls, 2000+c.calls*7919%16000)
	switch c.calls % 10 {
	case 0:
		const passed = "ok  \ttimetable/src/area0\t0.412s\n"
		c.tool("Bash", fields{"command": "go test ./... | tail"}, passed, fields{"stdout": passed, "stderr": "", "interrupted": false})
	case 1:
		c.tool("Edit", fields{"file_path": path, "old_string": "limit", "new_string": "pageSize"}, "The file has been updated.",
			fields{"filePath": path, "originalFile": output})
	case 2, 3, 4, 5:
		c.tool("Read", fields{"file_path": path}, output, fields{"type": "text", "file": fields{"filePath": path, "content": output}})
	default:
		c.tool("Bash", fields{"command": fmt.Sprintf("grep -n -A9 load%d %s", c.calls, path)},
			output, fields{"stdout": output, "stderr": "", "interrupted": false})
	}
	c.save()
}

func (c *chat) tool(name string, input fields, output string, details fields) {
	// A struct, as the client writes the fields in this order.
	type result struct {
		ID      string `json:"tool_use_id"`
		Type    string `json:"type"`
		Content string `json:"content"`
	}
	id := fmt.Sprintf("toolu_%024d", c.calls)
	c.log.Assistant(sessiontest.Usage{Input: 8, CacheWrite: 900, CacheRead: 60000, Output: 120},
		fields{"type": "tool_use", "id": id, "name": name, "input": input})
	c.log.User([]result{{id, "tool_result", output}}, fields{"toolUseResult": details})
}

func (c *chat) payload(event string, more fields) string {
	all := fields{"session_id": c.log.ID, "transcript_path": c.path, "cwd": c.dir, "hook_event_name": event}
	maps.Copy(all, more)
	return string(must(json.Marshal(all)))
}

func (c *chat) hook(event string, more fields) job {
	payload := c.payload(event, more)
	j := c.handoff("hook", "claude")
	j.stdin = func() string { return payload }
	return j
}

func (c *chat) beforeCommand(command string) job {
	return c.hook("PreToolUse", fields{"tool_name": "Bash", "tool_input": fields{"command": command}, "tool_use_id": "toolu_next"})
}

// passing returns the guard on a command that no rail is about.
func (c *chat) passing() job {
	j := c.beforeCommand("go test ./... | tail")
	j.silent = true
	return j
}

// stopped returns the guard on a command that the session's first message forbids.
func (c *chat) stopped() job { return c.beforeCommand("git push").printing(`"ask"`) }

func (c *chat) prompt() job { return c.hook("UserPromptSubmit", fields{"prompt": "Carry on."}) }

func (c *chat) afterCompaction() job {
	return c.hook("SessionStart", fields{"source": "compact"}).printing("From handoff")
}
