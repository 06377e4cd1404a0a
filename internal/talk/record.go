package talk

import (
	"cmp"
	"slices"
	"strings"

	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/session"
	"handoff/internal/state"
)

// Typed returns what is worth repeating of the user's messages, redacted.
// A message from which the user deleted a line of the handoff is left out.
func Typed(events []session.Event, heard hear.Heard, removed state.Removed, home string) []hear.Message {
	const longest = 8000 // bytes; of more, only what is shown is redacted
	events = slices.Clone(events)
	for i, e := range events {
		// As a whole, since one sentence may say that the next is a password.
		if e.Kind == session.Typed && len(e.Text) <= longest {
			events[i].Text = Clean(e.Text, home)
		}
	}
	return slices.DeleteFunc(heard.Messages(events), func(m hear.Message) bool { return removed.CoversMessage(m.Time) })
}

// Record returns a line for each message, without the sentences that the known text
// holds. Where all is over room characters, it keeps the best ranks, and of
// one rank the newest. It also counts the sentences that did not fit.
func Record(messages []hear.Message, known string, room int) (lines []string, left int) {
	type place struct{ message, sentence int }
	var places []place
	for m, message := range messages {
		for s, sentence := range message.Sentences {
			if !strings.Contains(known, markdown.Fold(sentence.Text)) {
				places = append(places, place{m, s})
			}
		}
	}
	at := func(p place) hear.Sentence { return messages[p.message].Sentences[p.sentence] }
	slices.SortStableFunc(places, func(a, b place) int { return cmp.Or(cmp.Compare(at(a).Rank, at(b).Rank), b.message-a.message) })
	kept := make([][]hear.Sentence, len(messages))
	for _, p := range places {
		cost := size(at(p).Text) + len(" … ")
		if kept[p.message] == nil {
			cost = size(recordLine(messages[p.message], []hear.Sentence{at(p)})) + 1
		}
		if cost > room {
			left++
			continue
		}
		room, kept[p.message] = room-cost, append(kept[p.message], at(p))
	}
	for m, sentences := range kept {
		if slices.SortFunc(sentences, func(a, b hear.Sentence) int { return a.Place - b.Place }); len(sentences) > 0 {
			lines = append(lines, recordLine(messages[m], sentences))
		}
	}
	return lines, left
}

func recordLine(m hear.Message, sentences []hear.Sentence) string {
	m.Sentences = sentences
	return `- "` + markdown.Fold(m.Text()) + `"` + Answering(m.Answers, "")
}

// Answering returns the words that follow a quoted answer, or "" without a question.
func Answering(question, home string) string {
	const longest = 120
	if question == "" {
		return ""
	}
	return " (the agent had asked: " + markdown.Clip(Clean(markdown.Fold(question), home), longest) + ")"
}
