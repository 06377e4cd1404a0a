package session

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// user sorts a record of type "user", of which the user typed only a few.
func (d *claudeDecoder) user(r *claudeRecord, emit func(Event)) {
	content := r.message.get("content")
	isResult, parts := false, []string{content.text()}
	for block := range content.members() {
		if content.isArray() && block.get("type").text() == "tool_result" {
			isResult = true
			d.toolResult(r, block, emit)
		}
		if text := block.get("text").text(); text != "" && content.isArray() {
			parts = append(parts, text)
		}
	}
	text := strings.TrimSpace(strings.Join(parts, "\n\n"))
	e := Event{Kind: Typed, ID: r.id, parent: r.parent}
	switch {
	case r.summary:
		if _, path, ok := strings.Cut(text, "read the full transcript at: "); ok {
			path, _, _ = strings.Cut(path, "\n")
			emit(Event{Kind: ancestor, ID: r.id, Text: path})
		}
		e = Event{Kind: Summary, ID: r.id, Text: claudeSummary(text), Partial: r.partial}
	case r.origin != "" && r.origin != "human", r.source == "system":
		e.Kind = Notice
	case text == "":
		return
	case r.meta:
		if isResult || hasAnyPrefix(text, "<local-command-", "<system-reminder>", "Caveat: The messages below", "Stop hook feedback:") {
			return
		}
		e = Event{Kind: commandBody, Text: keepEnds(text, maxBody-len(cutMark)), parent: r.parent}
	case isResult:
		if e.Via, e.Text, e.parent = Feedback, claudeTyped(text), ""; e.Text == "" {
			return
		}
	case strings.HasPrefix(text, "<command-"):
		e.Via, e.About, e.Text = Command, between(text, "command-name"), ownWords(between(text, "command-args"))
		if strings.HasPrefix(text, "<command-name>") && r.origin == "" && isClaudeBuiltin(text) {
			e.Via, e.parent = Builtin, ""
		}
	case strings.HasPrefix(text, claudePlanLead):
		emit(Event{Kind: Notice, ID: r.id})
		plan, _, _ := strings.Cut(text[len(claudePlanLead):], "\nIf you need specific details from before")
		e = Event{Kind: Plan, Status: Done, Text: strings.TrimSpace(strings.TrimPrefix(plan, ":"))}
	case isClaudeNotice(text, r.origin):
		e.Kind = Notice
	default:
		if e.Text = claudeTyped(text); e.Text == "" && !strings.Contains(text, "<pasted_content") {
			return
		}
		clear(d.awaited)
	}
	emit(e)
}

const claudePlanLead = "Implement the following plan"

// isClaudeBuiltin tells the client's own commands, whose tags are indented, from the user's.
func isClaudeBuiltin(text string) bool {
	return strings.Contains(text, "  <command-") || slices.Contains([]string{"/clear", "/compact", "/model", "/exit"}, between(text, "command-name"))
}

// isClaudeNotice reports whether all of a message is the client's, also what follows its element.
func isClaudeNotice(text, origin string) bool {
	return origin != "human" && hasAnyPrefix(strings.TrimSpace(text), "<task-notification", "<teammate-message")
}

// claudeTyped returns what the user typed of a prompt.
func claudeTyped(text string) string {
	text = ownWords(text)
	if hasAnyPrefix(text, "[Request interrupted", "Tool loaded", "Operation stopped by hook", "Stop hook feedback:", "Caveat: The messages below",
		"This session is being continued from", "Base directory for this skill", "Unknown skill:", "Unknown slash command", claudePlanLead) ||
		strings.HasPrefix(text, "{") && json.Valid([]byte(text)) {
		return ""
	}
	return text
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// claudeSummary returns the model's text without the client's wrapper or the model's own analysis.
func claudeSummary(text string) string {
	if strings.HasPrefix(text, "This session is being continued") {
		_, text, _ = strings.Cut(text, "\n")
	}
	if _, body, ok := strings.Cut("\n"+text, "\nSummary:"); ok {
		text = body
	} else if _, body, ok := strings.Cut(text, "<summary>"); ok {
		text = body
	}
	for _, footer := range []string{"</summary>", "\nIf you need specific details from before compaction", "\nPlease continue the conversation from where",
		"\nContinue the conversation from where", "\nThe messages after this summary", "\nRecent messages are preserved"} {
		if at := strings.LastIndex(text, footer); at >= 0 {
			text = text[:at]
		}
	}
	return strings.TrimSpace(text)
}

// matters reports whether a tool result failed, is awaited, or opens like one that tells of the user or a task.
func (d *claudeDecoder) matters(block outline) bool {
	text := block.get("content")
	for part := range text.members() {
		if text = part.get("text"); len(text.raw()) > len(`""`) {
			break
		}
	}
	return block.get("is_error").isTrue() || d.awaited[block.get("tool_use_id").text()] ||
		hasAnyPrefix(text.raw(), `"User has `, `"The user `, `"Your questions `, `"Task #`)
}

func (d *claudeDecoder) toolResult(r *claudeRecord, block outline, emit func(Event)) {
	if !d.matters(block) {
		return
	}
	id, failed := block.get("tool_use_id").text(), block.get("is_error").isTrue()
	text, details := joinText(block.get("content").parsed()), r.result.parsed()
	rejected := failed && strings.HasPrefix(text, "The user doesn't want to")
	e := Event{Kind: result, ID: id}
	switch {
	case failed && (rejected || !d.awaited[id]):
		e.Status = Refused
	case failed:
		e.Status, e.Output = Failed, keepEnds(text, maxOutput)
	case d.awaited[id] && !r.result.get("interrupted").isTrue() && r.result.get("backgroundTaskId") == nil:
		e.Status, e.Output = Done, keepEnds(text, maxOutput)
	}
	delete(d.awaited, id)
	if e.Status != Unknown {
		emit(e)
	}
	switch {
	case rejected:
		if _, said, _ := strings.Cut(text, "the user said:\n"); claudeFeedback(said) != "" {
			emit(Event{Kind: Typed, Via: Feedback, ID: r.id, Text: claudeFeedback(said)})
		}
	case hasAnyPrefix(text, "User has answered", "The user answered", "Your questions have been"):
		claudeAnswers(r, text, emit)
	case strings.HasPrefix(text, "User has approved") && !failed && (!details.Exists() || details.IsObject()) && !details.Get("stdout").Exists():
		emit(Event{Kind: Plan, Status: Done, Text: details.Get("plan").Str, About: details.Get("filePath").Str})
	case strings.HasPrefix(text, "Task #"):
		if task := details.Get("task"); task.Get("subject").Exists() {
			emit(Event{Kind: Task, ID: task.Get("id").String(), Text: task.Get("subject").Str, Status: Open})
		}
	}
}

// claudeFeedback drops the text that the client puts in the user's mouth for "chat about this".
func claudeFeedback(said string) string {
	if strings.HasPrefix(said, "The user ") {
		return ""
	}
	said, _, _ = strings.Cut(said, "\n\nNote: The user's next message")
	return ownWords(said)
}

func claudeAnswers(r *claudeRecord, text string, emit func(Event)) {
	var labels []string
	for _, label := range r.result.parsed().Get("questions.#.options.#.label|@flatten").Array() {
		labels = append(labels, label.Str)
	}
	answered := func(question, answer string) {
		e := Event{Kind: Typed, Via: Answer, ID: r.id + question, About: question, Text: ownWords(answer)}
		rest := answer
		for _, label := range labels {
			rest = strings.Replace(rest, label, "", 1)
		}
		if slices.Contains(labels, answer) || strings.Trim(rest, ", ") == "" || strings.HasSuffix(answer, "(Recommended)") {
			e.Via = Choice
		}
		emit(e)
	}
	if r.result.parsed().Exists() {
		r.result.parsed().Get("answers").ForEach(func(question, answer gjson.Result) bool {
			answered(question.Str, answer.Str)
			return true
		})
		return
	}
	// Old clients have only the text: "question"="answer", "question"="answer".
	first, last := strings.IndexByte(text, '"'), strings.LastIndexByte(text, '"')
	for pair := range strings.SplitSeq(text[min(first+1, max(last, 0)):max(last, 0)], `", "`) {
		if question, answer, ok := strings.Cut(pair, `"="`); ok {
			answered(question, answer)
		}
	}
}

func claudeAttachment(r *claudeRecord, emit func(Event)) {
	if r.attachment.get("type").text() != "queued_command" {
		return
	}
	attachment := r.attachment.parsed()
	text := joinText(attachment.Get("prompt"))
	mode, origin := attachment.Get("commandMode").Str, attachment.Get("origin.kind").Str
	e := Event{Kind: Typed, Via: MidTurn, ID: r.id, Text: claudeTyped(text)}
	isHumanPrompt := cmp.Or(mode, "prompt") == "prompt" && cmp.Or(origin, "human") == "human"
	if !isHumanPrompt || attachment.Get("isMeta").Bool() || isClaudeNotice(text, origin) {
		e.Kind = disowned
	}
	if e.Text != "" {
		emit(e)
	}
}

func claudeQueue(r *claudeRecord, emit func(Event)) {
	var e Event
	if text := joinText(r.content.parsed()); !isClaudeNotice(text, "") {
		e.Text = claudeTyped(text)
	}
	switch r.operation {
	case "enqueue":
		e.Kind = enqueued
	case "dequeue":
		e.Kind = dequeued
	case "remove":
		// Only newer clients say what left the queue.
		e.Kind, e.Partial = absorbed, r.content == nil
	case "popAll":
		e.Kind = withdrawn
	default:
		return
	}
	emit(e)
}
