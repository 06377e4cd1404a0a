package hear

import (
	"slices"
	"strconv"
	"strings"

	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// offers returns what the end of the agent's message proposes. A question that
// names anything is the whole proposal; "Shall I go on?" means what came before it.
func offers(message string) []phrase.Order {
	const ending = 2000 // bytes
	var asked, planned, mentioned []phrase.Order
	for line := range strings.Lines(message[max(0, len(message)-ending):]) {
		line = markdown.Plain(withoutBullet(strings.TrimSpace(line)))
		for _, s := range phrase.Sentences(line) {
			if found, asks := phrase.Offers(line[s.Start:s.End]); asks {
				asked = append(asked, found...)
			} else {
				planned, mentioned = append(planned, found...), phrase.Mentions(line[s.Start:s.End])
			}
		}
	}
	if slices.ContainsFunc(asked, func(o phrase.Order) bool { return !o.IsBare() }) {
		return asked
	}
	if len(asked) == 0 {
		return planned
	}
	return slices.Concat(planned, mentioned, asked)
}

// pickedOptions returns the entries of a numbered list that an answer such as "2" or "do 1 and 3" picks.
func pickedOptions(answer, message string) (picked string) {
	words := strings.Fields(strings.ToLower(strings.NewReplacer(",", " ", ".", " ", "#", " ", ")", " ").Replace(answer)))
	var labels, rest []string
	for _, word := range words {
		isLetter := len(word) == 1 && word >= "a" && word <= "d" && len(words) < 4
		if _, err := strconv.Atoi(word); err == nil || isLetter {
			labels = append(labels, word)
		} else if word != "option" {
			rest = append(rest, word)
		}
	}
	if len(labels) == 0 || !phrase.IsFiller(strings.Join(rest, " ")) {
		return ""
	}
	for _, label := range labels { // "(1) … or (2) …" within a line
		if _, rest, ok := strings.Cut(message, " ("+label+") "); ok {
			option, _, _ := strings.Cut(strings.ReplaceAll(rest, "\n", " ("), " (")
			picked += option + "\n"
		}
	}
	for line := range strings.Lines(message) {
		text := strings.TrimPrefix(strings.ToLower(strings.TrimLeft(line, " *-(")), "option ")
		if at := strings.IndexAny(text, ".):"); at > 0 && slices.Contains(labels, text[:at]) {
			picked += strings.TrimLeft(text[at+1:], "* ") + "\n"
		}
	}
	return picked
}

// lastReply returns the agent's message that the next typed one would answer.
func lastReply(events []session.Event) string {
	for _, e := range slices.Backward(events) {
		if e.Kind == session.Reply {
			return e.Text
		}
		if e.Kind == session.Typed && e.Via != session.Builtin {
			break
		}
	}
	return ""
}
