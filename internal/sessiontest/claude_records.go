package sessiontest

import "strings"

// Usage counts the tokens of one request.
type Usage struct {
	Input      int `json:"input_tokens"`
	CacheWrite int `json:"cache_creation_input_tokens"`
	CacheRead  int `json:"cache_read_input_tokens"`
	Output     int `json:"output_tokens"`
}

// Text returns a text block.
func Text(text string) Fields { return Fields{"type": "text", "text": text} }

// Result returns the block that answers the tool call id.
func Result(id, output string, failed bool) Fields {
	return Fields{"type": "tool_result", "tool_use_id": id, "content": output, "is_error": failed}
}

// User appends a record of type "user" whose content is a string or a list of
// blocks. Without more fields, it is a prompt as older clients write it.
func (c *Claude) User(content any, more Fields) *Claude {
	return c.Record("user", with(Fields{"message": Fields{"role": "user", "content": content}}, more))
}

// Typed appends a prompt that the user typed.
func (c *Claude) Typed(text string) *Claude {
	c.turn = c.next("turn")
	return c.User(text, Fields{"origin": Fields{"kind": "human"}, "promptSource": "typed"})
}

// MidTurn appends what the user typed while the agent worked.
func (c *Claude) MidTurn(text string) *Claude {
	return c.Record("attachment", Fields{"attachment": Fields{
		"type": "queued_command", "commandMode": "prompt", "origin": Fields{"kind": "human"}, "prompt": text,
	}})
}

// Notice appends a background task's notification, which opens a turn.
func (c *Claude) Notice(text string) *Claude {
	c.turn = c.next("turn")
	return c.User("<task-notification>"+text+"</task-notification>", Fields{"origin": Fields{"kind": "task-notification"}})
}

// Queue appends an operation on the input queue. An empty text is left out.
func (c *Claude) Queue(operation, text string) *Claude {
	fields := Fields{"operation": operation}
	if text != "" {
		fields["content"] = text
	}
	return c.Loose("queue-operation", fields)
}

// Assistant appends one reply of the model, as one record a block.
func (c *Claude) Assistant(usage Usage, blocks ...Fields) *Claude {
	id := c.next("message")
	for _, block := range blocks {
		c.Record("assistant", Fields{"message": Fields{"id": id, "role": "assistant", "model": "test", "content": []Fields{block}, "usage": usage}})
	}
	return c
}

// Reply appends a message of the agent's.
func (c *Claude) Reply(text string) *Claude { return c.Assistant(Usage{}, Text(text)) }

// Usage appends a request that shows nothing but its size.
func (c *Claude) Usage(usage Usage) *Claude {
	return c.Assistant(usage, Fields{"type": "thinking", "thinking": ""})
}

// Call appends a tool call without its result, and returns its id.
func (c *Claude) Call(name string, input Fields) (id string) {
	id = c.next("tool")
	c.Assistant(Usage{}, Fields{"type": "tool_use", "id": id, "name": name, "input": input})
	return id
}

// Tool appends a tool call that succeeds. details, unless nil, is its structured result.
func (c *Claude) Tool(name string, input Fields, output string, details Fields) *Claude {
	var more Fields
	if details != nil {
		more = Fields{"toolUseResult": details}
	}
	return c.User([]Fields{Result(c.Call(name, input), output, false)}, more)
}

// Run appends a shell command with its output.
func (c *Claude) Run(command, output string, failed bool) *Claude {
	return c.User([]Fields{Result(c.Call("Bash", Fields{"command": command}), output, failed)}, nil)
}

// Edit appends a change to a file.
func (c *Claude) Edit(path string) *Claude {
	return c.Tool("Edit", Fields{"file_path": path, "old_string": "a", "new_string": "b"}, "The file has been updated.", nil)
}

// Todos replaces the task list. A task that starts with "x " is finished.
func (c *Claude) Todos(tasks ...string) *Claude {
	todos := []Fields{}
	for _, task := range tasks {
		status := "pending"
		task, done := strings.CutPrefix(task, "x ")
		if done {
			status = "completed"
		}
		todos = append(todos, Fields{"content": task, "status": status})
	}
	return c.Tool("TodoWrite", Fields{"todos": todos}, "Todos have been modified.", Fields{"newTodos": todos})
}

// Answer appends a question of the agent's with its options, and the user's answer.
func (c *Claude) Answer(question, answer string, labels ...string) *Claude {
	options := []Fields{}
	for _, label := range labels {
		options = append(options, Fields{"label": label})
	}
	questions := []Fields{{"question": question, "options": options}}
	return c.Tool("AskUserQuestion", Fields{"questions": questions}, `User has answered your questions: "`+question+`"="`+answer+`".`,
		Fields{"questions": questions, "answers": Fields{question: answer}})
}

// Compact appends a compaction whose summary has the given body.
func (c *Claude) Compact(summary string, auto bool) *Claude {
	trigger := "manual"
	if auto {
		trigger = "auto"
	}
	c.Record("system", Fields{"subtype": "compact_boundary", "parentUuid": nil, "logicalParentUuid": c.Parent, "compactMetadata": Fields{"trigger": trigger}})
	return c.User("This session is being continued from a previous conversation.\n\nSummary:\n"+summary+
		"\n\nIf you need specific details from before compaction, read the full transcript at: /transcripts/"+c.ID+".jsonl", Fields{"isCompactSummary": true})
}

// Fork returns a session that starts with the last record of c, which should be a summary.
func (c *Claude) Fork(id string) *Claude {
	fork := NewClaude(id, c.Dir, c.Now)
	lines := strings.SplitAfter(c.data.String(), "\n")
	last := lines[max(len(lines)-2, 0)]
	fork.Parent = c.Parent
	return fork.Raw(strings.Replace(last, `"sessionId":"`+c.ID+`"`, `"sessionId":"`+id+`"`, 1))
}
