package sessiontest

import (
	"path/filepath"
	"time"
)

// Gemini builds a Gemini CLI session. Each method appends records and returns its receiver.
type Gemini struct {
	Lines
	Last  string // the id of the last message
	start time.Time
}

// NewGemini returns a session with its header and the client's opening message.
func NewGemini(id, dir string, start time.Time) *Gemini {
	g := &Gemini{Lines: Lines{ID: id, Dir: dir, Now: start}, start: start}
	g.Line(Fields{"sessionId": id, "projectHash": "0", "kind": "main"})
	return g.User("<session_context>\nAlways run the linter.\n</session_context>")
}

// Path returns where the client keeps this session under a home folder.
func (g *Gemini) Path(home string) string {
	name := "session-" + g.start.Format("2006-01-02T15-04-") + g.ID[:min(len(g.ID), 8)] + ".jsonl"
	return filepath.Join(home, ".gemini", "tmp", filepath.Base(g.Dir), "chats", name)
}

// Op appends an operation such as $set.
func (g *Gemini) Op(record Fields) *Gemini {
	g.Line(record)
	return g
}

// Message appends a message. An id among the fields makes it a new version of an earlier one.
func (g *Gemini) Message(kind string, fields Fields) *Gemini {
	g.Last = g.next()
	return g.Op(with(Fields{"id": g.Last, "timestamp": g.stamp(), "type": kind}, fields))
}

// User appends a message of the user's role, with a part for each text.
func (g *Gemini) User(texts ...string) *Gemini {
	return g.Message("user", Fields{"content": parts(texts...)})
}

// Shown appends a prompt for which the client sent other parts than the user typed.
func (g *Gemini) Shown(typed string, sent ...string) *Gemini {
	return g.Message("user", Fields{"content": parts(sent...), "displayContent": parts(typed)})
}

// Says appends the agent's message, with the tokens of its request.
func (g *Gemini) Says(text string) *Gemini {
	return g.Message("gemini", Fields{"content": text, "model": "m", "tokens": Fields{"input": 900, "cached": 600, "output": 30, "thoughts": 5}})
}

// Calls appends a tool call, first as scheduled and then with its outcome.
func (g *Gemini) Calls(name string, args Fields, status, output string) *Gemini {
	id := g.next()
	call := Fields{"id": id, "name": name, "args": args, "status": "scheduled"}
	g.Message("gemini", Fields{"id": id, "model": "m", "toolCalls": []Fields{call}})
	response := []Fields{{"functionResponse": Fields{"response": Fields{"output": output}}}}
	g.Message("gemini", Fields{"id": id, "model": "m", "toolCalls": []Fields{with(call, Fields{"status": status, "result": response})}})
	return g.Message("user", Fields{"content": response})
}

// Compacted appends, all in one moment, a summary and copies of the prompts that the client kept.
// Older clients write them as one list.
func (g *Gemini) Compacted(summary string, asList bool, kept ...string) *Gemini {
	at := g.Now
	messages := []Fields{{"type": "user", "content": parts(summary)}, {"type": "gemini", "content": parts("Got it. Thanks for the additional context!")}}
	for _, text := range kept {
		messages = append(messages, Fields{"type": "user", "content": parts(text)}, Fields{"type": "gemini", "content": parts("An earlier reply.")})
	}
	for i, message := range messages {
		message["id"], message["timestamp"] = g.next()+string(rune('a'+i)), g.stamp()
		if message["type"] == "user" {
			g.Last, _ = message["id"].(string)
		}
	}
	if asList {
		g.Op(Fields{"$set": Fields{"messages": messages}})
	} else {
		for _, message := range append(messages, Fields{"$patch": Fields{"removeIds": []string{g.ID + "-2"}}}) {
			g.Op(message)
		}
	}
	g.Now = at
	return g
}

func parts(texts ...string) (list []Fields) {
	for _, text := range texts {
		list = append(list, Fields{"text": text})
	}
	return list
}
