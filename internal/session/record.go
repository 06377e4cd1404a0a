package session

import (
	"bytes"
	"iter"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// wholeRecord returns the JSON object that opens line. gjson alone would read
// fields from a truncated one. Bytes after a whole record are ignored.
func wholeRecord(line string) (gjson.Result, error) {
	r := outliner{line: line}
	// At the deepest level of an outline, the values inside are checked but not listed.
	if r.at(0) != '{' || r.value("", 0, outlineDepth) == 0 {
		return gjson.Result{}, errDamaged
	}
	return r.nodes.parsed(), nil
}

// headRecords yields the lines at the start of a file. The last may be cut short.
func headRecords(head []byte) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for line := range bytes.Lines(head) {
			if text := trimLine(string(line)); strings.HasPrefix(text, "{") && !yield(gjson.Parse(text)) {
				return
			}
		}
	}
}

// parseTime returns the zero time for a missing or damaged timestamp.
func parseTime(value gjson.Result) time.Time {
	at, _ := time.Parse(time.RFC3339, value.Str)
	return at.UTC()
}

// joinText returns a string, or the text parts of an array, as paragraphs.
func joinText(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, part := range content.Array() {
		if text := part.Get("text").Str; text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n")
}

const (
	maxCommand = 4000
	maxOutput  = 3000
)

// ran returns the event for a shell command, with its output if that is wanted.
func ran(opts Options, command, output string, status Status) Event {
	e := Event{Kind: Run, Text: keepEnds(command, maxCommand), Status: status}
	if output != "" && opts.wants(command) {
		e.Output = keepEnds(output, maxOutput)
	}
	return e
}

// exitStatus reads an exit code, which is missing while a command runs.
func exitStatus(code gjson.Result) Status {
	switch {
	case code.Type != gjson.Number:
		return Unknown
	case code.Int() == 0:
		return Done
	}
	return Failed
}

func (o Options) wants(command string) bool { return o.WantOutput != nil && o.WantOutput(command) }

// taskList returns the events that replace the task list with tasks.
func taskList(tasks gjson.Result, textKey string) []Event {
	events := []Event{{Kind: Task}}
	for _, task := range tasks.Array() {
		text := task.Get(textKey).Str
		events = append(events, Event{Kind: Task, ID: text, Text: text, Status: taskStatus(task.Get("status").Str)})
	}
	return events
}

func taskStatus(status string) Status {
	switch status {
	case "":
		return Unknown
	case "completed", "deleted", "cancelled":
		return Done
	}
	return Open
}
