package audit

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
	"handoff/internal/session"
)

const (
	// typedShare is how much of a quote one message must have. The rest allows for words that the model tidied.
	typedShare = 0.7
	// quoteStart is how many words of a quote are compared, which bounds the work on a long paste.
	quoteStart = 40
)

// entry is a line of the summary's list of the user's messages that quotes one.
type entry struct{ line, quote string }

// readEntry takes the quotation that opens a line, or follows a label such as "Message 3:".
// It ends at the first closing mark, since the model's own remarks often follow.
func readEntry(line string) *entry {
	const longestLabel = 4 // words
	at := strings.IndexAny(line, `"“«「„`)
	if at < 0 {
		return nil
	}
	label := strings.ToLower(strings.TrimSpace(line[:at]))
	isLabel := strings.HasSuffix(label, ":") && len(strings.Fields(label)) <= longestLabel &&
		(strings.Contains(label, "message") && !strings.Contains(label, "error") || label == "user:")
	if label != "" && !isLabel {
		return nil
	}
	quote := strings.TrimLeft(line[at:], `"“«「„`)
	if end := strings.IndexAny(quote, `"“”»」`); end >= 0 {
		quote = quote[:end]
	}
	// A slash command and a tagged notice are recorded in the client's own form.
	if quote == "" || quote[0] == '/' || quote[0] == '<' || isClientText(quote) {
		return nil
	}
	return &entry{line, withoutBrackets(quote)}
}

// withoutBrackets drops what stands in for a paste or an image, as in "[build log]".
func withoutBrackets(quote string) string {
	var kept strings.Builder
	for quote != "" {
		before, inside, _ := strings.Cut(quote, "[")
		kept.WriteString(before + " ")
		_, quote, _ = strings.Cut(inside, "]")
	}
	return kept.String()
}

// checkList finds the entries that the user never typed. It compares text, so their grammar and language do not matter.
func (r *round) checkList(wanted func(claim) bool) {
	var untyped []*entry
	isQuoted := map[int]bool{}
	entries, predating := 0, 0
	opening := slices.IndexFunc(r.messages(), func(message wording) bool { return len(message) > 0 })
	for i, c := range r.claims {
		if c.entry == nil || i > 0 && r.claims[i-1].entry == c.entry || !wanted(c) {
			continue
		}
		quote := wordingOf(c.entry.quote)
		if len(quote) == 0 {
			continue
		}
		entries++
		if event := r.sourceOf(quote[:min(len(quote), quoteStart)]); event >= 0 {
			if event == opening && len(isQuoted) == 0 { // a transcript may start in the middle of a session
				predating = len(untyped)
			}
			isQuoted[event] = true
		} else {
			untyped = append(untyped, c.entry)
		}
	}
	if mostAreUntyped := len(untyped) > 1 && 2*len(untyped) > entries; mostAreUntyped || r.blind {
		predating = len(untyped)
	}
	if predating > 0 {
		r.add(Finding{Unverifiable, "", untyped[0].line, "the transcript lacks messages that the summary lists"})
	}
	for _, e := range untyped[predating:] {
		switch {
		case slices.ContainsFunc(r.claims, func(c claim) bool { return c.entry == e && r.hasAlarmOn(c.text) }):
		case r.mayStandFor(e, isQuoted):
			r.add(Finding{Unverifiable, "", e.line, "it may be a translation, or a paste that was not kept"})
		default:
			r.add(Finding{Invented, "", e.line, "the user never typed this message"})
		}
	}
}

// sourceOf returns the event that a quote comes from, or -1.
// It looks past the summary too, since a queued message may be recorded after it.
func (a *Auditor) sourceOf(quote wording) int {
	messages := a.messages()
	event := slices.IndexFunc(messages, func(message wording) bool { return message.contains(quote) })
	if event < 0 {
		event = slices.IndexFunc(messages, func(message wording) bool { return len(message) > 0 && quote.shareIn(message) >= typedShare })
	}
	return event
}

// readMessages returns, for each event, its words if they stood in the user's turn.
func (a *Auditor) readMessages() []wording {
	messages := make([]wording, len(a.session.Events))
	for i, e := range a.session.Events {
		if e.Kind == session.Typed || e.Kind == session.Plan || e.Kind == session.Notice {
			messages[i] = wordingOf(e.About + "\n" + e.Text + "\n" + e.Output)
		}
	}
	return messages
}

// mayStandFor reports whether an entry could be a message that no other entry quotes, and that text cannot be compared with.
func (r *round) mayStandFor(e *entry, isQuoted map[int]bool) bool {
	isOnlyPaste := func(e session.Event) bool { return e.Kind == session.Typed && e.Via == session.Prompt && e.Text == "" }
	language := phrase.MeaningOf(e.quote).Language
	return slices.ContainsFunc(r.session.Events, isOnlyPaste) || slices.ContainsFunc(r.said, func(s sentence) bool {
		// One or two words do not show their language.
		return s.own && !isQuoted[s.event] && s.Language != language && len(s.Terms) > 1
	})
}
