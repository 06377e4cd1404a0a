package audit

import (
	"slices"
	"strings"

	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// sentence is something that the user typed, or agreed to.
type sentence struct {
	phrase.Meaning
	text    string
	lower   string // text in lower case
	kind    phrase.Kind
	event   int
	ended   int
	message phrase.Terms // of the whole message
	// own is set for the user's own words, and unset for a plan, an option or a proposal that they accepted.
	own bool
	// expected is set for a heard line whose absence from a summary is a finding.
	expected bool
}

func (a *Auditor) readTalk() {
	kinds := map[string]phrase.Kind{}
	for _, line := range a.heard.Lines {
		kinds[line.Text] = line.Kind
	}
	reply := ""
	for i, e := range a.session.Events {
		switch e.Kind {
		case session.Reply:
			reply = e.Text
		case session.Plan:
			a.addSaid(e.Text, i, false, nil)
		case session.Typed:
			if a.isOffSubject(e.Text) {
				reply = ""
				continue
			}
			a.addSaid(e.Text, i, e.Via != session.Choice, kinds)
			a.addSaid(e.About+"\n"+e.Output, i, false, nil)
			if first := hear.Sentences(e.Text); len(first) > 0 && phrase.Agrees(first[0]) {
				a.addSaid(reply, i, false, nil)
			}
			reply = ""
		default:
		}
	}
	a.readRails()
}

func (a *Auditor) isOffSubject(message string) bool {
	return len(a.subject) > 0 && !slices.ContainsFunc(hear.Sentences(message), func(s string) bool { return phrase.TermsOf(s).Common(a.subject) > 0 })
}

func (a *Auditor) addSaid(message string, event int, own bool, kinds map[string]phrase.Kind) {
	const most, pasteStart = 400, 2000 // sentences and bytes; the rest of a paste backs nothing
	from := len(a.said)
	var all phrase.Terms
	texts := hear.Sentences(message)
	// Logs and code may be quoted too. They show as over a quarter of the message that is no sentence or marker.
	if len(strings.Join(texts, " ")) < len(message)*3/4-len("remember: ") {
		texts = append(texts, message[:min(len(message), pasteStart)])
	}
	for i, text := range texts[:min(len(texts), most)] {
		mayBePaste := i+1 == len(texts) && strings.Contains(text, "\n") && kinds[text] == ""
		s := a.newSentence(text, kinds[text], event)
		s.own = own && !mayBePaste
		all, a.said = append(all, s.Terms...), append(a.said, s)
	}
	for i := range a.said[from:] {
		a.said[from+i].message = all
	}
}

func (a *Auditor) newSentence(text string, kind phrase.Kind, event int) sentence {
	return sentence{Meaning: a.meaningOf(text), text: text, lower: strings.ToLower(text), kind: kind, event: event}
}

// meaningOf reads a sentence once, however often it was said.
func (a *Auditor) meaningOf(text string) phrase.Meaning {
	if a.meanings[text] == nil {
		a.meanings[text] = new(phrase.MeaningOf(text))
	}
	return *a.meanings[text]
}

func (a *Auditor) readRails() {
	seen := map[string]int{}
	for _, line := range a.heard.Lines {
		if line.Kind == phrase.GoAhead || line.Kind == phrase.Permission {
			continue
		}
		s := a.newSentence(line.Text, line.Kind, line.Event)
		s.ended, s.own = line.Ended, true
		if line.Kind == phrase.Fact {
			s.Core = s.Terms
		}
		s.expected = line.Event != hear.Inherited && (line.Sure || a.isPlainRule(s))
		if line.Event == hear.Inherited {
			s.message = s.Terms
			a.said = append(a.said, s)
		}
		for i := 0; s.kind == phrase.Fact && i < len(a.rails); i++ {
			if s.replaces(a.rails[i]) {
				a.rails[i].ended = line.Event
			}
		}
		if at, repeated := seen[line.Text]; !repeated || a.rails[at].ended >= 0 {
			seen[line.Text], a.rails = len(a.rails), append(a.rails, s)
		}
	}
}

// isPlainRule reports whether an unsure rail is short, and either binds in so many words or is most of its message.
func (a *Auditor) isPlainRule(s sentence) bool {
	const short = 100 // bytes
	if len(s.text) > short || len(s.Core) == 0 || strings.ContainsAny(s.text, "|=") {
		return false
	}
	return s.Forbids || s.Lasting || s.Consent || len(a.session.Events[s.event].Text) <= 2*len(s.text)
}

// replaces reports whether a fact gives an earlier one again, with another value.
func (s sentence) replaces(earlier sentence) bool {
	if earlier.kind != phrase.Fact || earlier.event == s.event || earlier.text == s.text {
		return false
	}
	telling := earlier.Terms.Telling()
	return len(telling) > 1 && telling.Share(s.Terms) == 1
}

func (s sentence) isRailOrHold() bool { return s.kind == phrase.Rail || s.kind == phrase.Hold }
