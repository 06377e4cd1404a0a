package session

import (
	"slices"
	"strings"

	"handoff/internal/heading"
)

// Topic is what a part of a summary is about.
type Topic uint8

// The topics.
const (
	General  Topic = iota
	Request        // what the user wants
	Messages       // the user's messages, listed
	Pending
	Current
	Code // files, concepts and errors
)

// Part is one section of a summary.
type Part struct {
	Topic Topic
	Title string
	Text  string // Markdown, without its common indent
}

// SummaryParts splits a summary at its sections: Claude Code's nine numbered
// ones, however they are marked up, Gemini's and Copilot's elements, or else Markdown headings.
func SummaryParts(text string) []Part {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	titleOf := headingTitle
	if slices.ContainsFunc(lines, func(line string) bool { title, _, _, ok := standardTitle(line); return ok && isStandard(title) }) {
		titleOf = standardTitle
	}
	var parts []Part
	var body []string
	current := Part{}
	flush := func() {
		if current.Text = dedent(body); current.Text != "" {
			parts = append(parts, current)
		}
	}
	for _, line := range lines {
		if title, topic, rest, ok := titleOf(line); ok {
			flush()
			current, body = Part{Topic: topic, Title: title}, nil
			if line = "   " + rest; rest == "" {
				continue
			}
		}
		if tag := strings.TrimSpace(line); !strings.HasPrefix(tag, "</") || !strings.HasSuffix(tag, ">") {
			body = append(body, line)
		}
	}
	flush()
	return parts
}

var standardTitles = [...]struct {
	title string
	topic Topic
}{
	{"primary request and intent", Request}, {"key technical concepts", Code}, {"files and code sections", Code}, {"errors and fixes", Code},
	{"problem solving", General}, {"all user messages", Messages}, {"pending tasks", Pending}, {"current work", Current}, {"optional next step", General},
	{"overall_goal", Request}, {"active_constraints", General}, {"key_knowledge", General}, {"artifact_trail", Code}, {"file_system_state", Code},
	{"recent_actions", Current}, {"task_state", Pending}, {"current_plan", Pending},
	{"overview", Request}, {"history", General}, {"work_done", Current}, {"technical_details", General}, {"important_files", Code},
	{"next_steps", Pending}, {"checkpoint_title", General},
}

func isStandard(title string) bool {
	for _, known := range standardTitles {
		if strings.EqualFold(title, known.title) {
			return true
		}
	}
	return false
}

func standardTitle(line string) (title string, topic Topic, rest string, ok bool) {
	text := strings.TrimLeft(line, " #*0123456789.)<")
	for _, known := range standardTitles {
		n := len(known.title)
		if len(text) < n || !strings.EqualFold(text[:n], known.title) {
			continue
		}
		if !strings.ContainsAny(known.title, " _") && !strings.HasPrefix(text[n:], ">") {
			continue // as a heading, one plain word tells no format
		}
		rest = strings.TrimLeft(text[n:], "s* ")
		if strings.HasPrefix(rest, "(") {
			_, rest, _ = strings.Cut(rest, ")")
		}
		if rest == "" || strings.ContainsRune(":>*", rune(rest[0])) {
			rest, _, _ = strings.Cut(strings.TrimLeft(rest, ":>* "), "</"+known.title)
			return text[:n], known.topic, rest, true
		}
	}
	// Models add numbered sections of their own, and items are indented.
	const longestTitle, mostWords = 40, 4
	number, name, cut := strings.Cut(strings.TrimRight(line, "* "), ". ")
	isNumbered := cut && len(number) <= 2 && strings.Trim(number, "0123456789") == "" && number != "1"
	isTitle := len(name) < longestTitle && strings.Count(name, " ") < mostWords && strings.HasSuffix(name, ":")
	if isNumbered && isTitle {
		return strings.Trim(name, "*: "), General, "", true
	}
	return "", General, "", false
}

func headingTitle(line string) (title string, topic Topic, rest string, ok bool) {
	title = strings.TrimLeft(line, "#")
	bold := strings.HasPrefix(line, "**") && strings.HasSuffix(strings.TrimRight(line, ": "), "**")
	if !bold && (title == line || !strings.HasPrefix(title, " ")) {
		return "", General, "", false
	}
	title = strings.Trim(title, "*: ")
	switch heading.Kind(title) {
	case "goal":
		topic = Request
	case "state":
		topic = Current
	case "next":
		topic = Pending
	case "files":
		topic = Code
	}
	return title, topic, "", true
}

func dedent(lines []string) string {
	indent := -1
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " "); rest != "" && (indent < 0 || len(line)-len(rest) < indent) {
			indent = len(line) - len(rest)
		}
	}
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(line[min(len(line), max(indent, 0)):] + "\n")
	}
	return strings.Trim(text.String(), "\n ")
}
