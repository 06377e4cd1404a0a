package session

import "strings"

// ownWords returns a prompt without what clients, editors and other tools put
// into it: elements such as <system_instruction>…</system_instruction>, and pastes.
func ownWords(text string) string {
	var out strings.Builder
	unclosed := map[string]bool{} // keeps the search linear
	for {
		at := strings.IndexByte(text, '<')
		if at < 0 {
			return strings.TrimSpace(out.String() + text)
		}
		out.WriteString(text[:at])
		text = text[at:]
		name := wrapperName(text)
		opensLine := out.Len() == 0 || strings.HasSuffix(out.String(), "\n")
		end := -1
		if name != "" && !unclosed[name] && (opensLine || isKnownWrapper(name)) {
			end = elementEnd(text, name)
			unclosed[name] = end < 0
			if end < 0 && opensLine && isKnownWrapper(name) {
				end = len(text)
			}
		}
		if end < 0 {
			out.WriteByte('<')
			text = text[1:]
			continue
		}
		out.WriteString("\n\n")
		// The client ends a notification with a line outside its element.
		if text = text[end:]; name == "task-notification" && hasAnyPrefix(text, "\nRead the output file", "\nFull transcript available") {
			_, text, _ = strings.Cut(text[1:], "\n")
		}
	}
}

// wrapperName returns the name of the tag that opens text, if it is shaped
// like a program's: in several words. People type tags such as <rules> themselves.
func wrapperName(text string) string {
	end := strings.IndexAny(text[:min(len(text), 64)], " >\n")
	if end < 2 {
		return ""
	}
	name := text[1:end]
	if strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz_-") != "" || !strings.ContainsAny(name, "_-") && name != "skill" {
		return ""
	}
	return name
}

func isKnownWrapper(name string) bool {
	for _, prefix := range []string{"pasted", "system", "hook", "ide_", "task-", "teammate", "local-command", "bash-"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// elementEnd returns the end of the element that opens text, or -1.
func elementEnd(text, name string) int {
	// A paste's closing tag repeats its id, so the pasted text cannot end it early.
	if open := strings.IndexByte(text, '>'); open > 0 {
		closing := "</" + text[1:open+1]
		if at := strings.Index(text, closing); at >= 0 {
			return at + len(closing)
		}
	}
	if at := strings.Index(text, "</"+name+">"); at >= 0 {
		return at + len(name) + len("</>")
	}
	return -1
}

// between returns what stands in the first <name> element of text.
func between(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inner, _, _ := strings.Cut(rest, "</"+name+">")
	return strings.TrimSpace(inner)
}

// OwnWords returns what the user typed of a prompt that a hook is given, which may be nothing.
func OwnWords(prompt string) string { return claudeTyped(prompt) }
