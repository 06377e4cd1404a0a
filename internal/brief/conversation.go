package brief

import (
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/talk"
)

const conversationHead = "\n## " + talk.Title + "\n" + talk.Caution + "\n"

// withConversation fits the parts, and fills what they leave with the
// conversation. However long they are, they leave it a third; only rails may take that.
func (in Input) withConversation(parts []*part, budget Budget) string {
	head, passages := in.Head+"\n", talk.Fade(in.Conversation)
	wanted, rails := size(conversationHead), size(head)+noteRoom
	for _, p := range passages {
		wanted += p.Cost()
	}
	for _, p := range parts {
		if p.first {
			rails += p.size()
		}
	}
	forParts := budget
	forParts.Chars = min(budget.Chars, max(budget.Chars-min(wanted, budget.Chars/3), rails*4/3))
	if budget.Cap > 0 {
		forParts.Cap = max(budget.Cap*forParts.Chars/budget.Chars, 1)
	}
	text := fit(head, parts, forParts)
	for room := budget.Chars - size(text) - size(conversationHead); room > 0; {
		lines := in.conversationLines(talk.Choose(passages, text, room))
		over := budget.excess(text + conversationHead + lines)
		if lines == "" {
			break
		}
		if over <= 0 {
			return text + conversationHead + lines
		}
		room -= max(over, talk.LineCost)
	}
	return fit(head, parts, budget)
}

func (in Input) conversationLines(passages []talk.Passage) string {
	var text strings.Builder
	for _, p := range passages {
		lead, lines := p.Shown(in.Home)
		if p.Voice == handoff.User {
			text.WriteString(`- User: "` + lead + `"` + talk.Answering(p.Answers, in.Home) + "\n")
		} else {
			text.WriteString(strings.TrimSpace("- Agent: "+lead) + "\n")
		}
		for _, line := range lines {
			text.WriteString("  - " + line + "\n")
		}
	}
	return text.String()
}

// writtenConversation returns the one that `new --conversation` wrote into the file.
func (in Input) writtenConversation() *part {
	p := &part{title: talk.Title, intro: talk.Caution, where: "read " + display.Safe(in.Name)}
	if in.Doc == nil {
		return p
	}
	for _, s := range in.Doc.Sections() {
		for _, item := range s.Items {
			if s.Title == talk.Title && item.Text != talk.Caution {
				p.lines = append(p.lines, display.Safe(in.itemLine(item)))
			}
		}
	}
	p.rank(make([]bool, len(p.lines)))
	return p
}

// conversationTells reports whether an item is the middle of a long last turn.
// The conversation has that too, and chooses from it for the room that is left.
func (in Input) conversationTells(item handoff.Item) bool {
	const short = 600 // bytes
	rest, isEarlier := strings.CutPrefix(item.Text, talk.EarlierLead)
	return len(in.Conversation) > 0 && isEarlier && item.Voice() == handoff.Agent && (len(rest) > short || strings.HasPrefix(rest, ", continued"))
}
