package rails

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
)

// entry is the lines of a block up to a tag, or up to its end.
type entry struct {
	kind      markdown.Kind
	lines     []markdown.Span
	opensList bool
	next      markdown.Block // zero at the end of the file
}

// sentence is a part of an entry's text.
type sentence struct {
	markdown.Span
	text string // without its tags
	tags []handoff.Tag
}

// entry adds an entry as one rule, or else those of its sentences that restrict.
func (r *reader) entry(e entry) {
	text, lines := r.file.Join(e.lines), r.file.WholeLines(e.lines)
	place := r.place(lines.Start, lines.End)
	if e.kind == markdown.Row || e.kind == markdown.Header {
		text = strings.Join(markdown.Cells(text), " | ")
	}
	item, section := r.itemOf(e, text)
	var sentences []sentence
	var untagged []string
	for _, span := range phrase.Sentences(text) {
		written := text[span.Start:span.End]
		rest, tags := cutSentenceTags(written)
		sentences, untagged = append(sentences, sentence{span, rest, tags}), append(untagged, rest)
		if tags != nil && isOneRule(item, section) {
			// One rail has the guards of all its sentences.
			tags = slices.Concat(item.Tags, tags)
			item = handoff.ParseItem(strings.Replace(item.Markdown, written, rest, 1))
			item.Tags = tags
		}
	}
	if isOneRule(item, section) {
		r.noteBadTag(item, place)
		if !item.IsNone() {
			r.addRule(item, place, section)
		}
		return
	}
	r.noteBadTag(handoff.ParseItem(strings.Join(untagged, " ")), place)
	if !item.IsNone() && e.kind != markdown.Header {
		r.addSentences(e, text, sentences, place)
	}
}

// itemOf returns an entry as an item, and the kind of section that it counts as part of.
func (r *reader) itemOf(e entry, text string) (handoff.Item, handoff.Kind) {
	item := handoff.ParseItem(text)
	if e.kind != markdown.Item {
		return item, handoff.Other
	}
	words := markdown.Plain(text)
	switch ban, ok := r.banOver(words); {
	case ok && !phrase.Commands(item.Text):
		return handoff.ParseItem(withLead(ban.text, text)), handoff.Rails
	case e.opensList && strings.HasSuffix(words, ":"):
		return item, handoff.Other
	case len(r.paths) > 0 && r.kind != handoff.Permissions:
		return item, handoff.Rails
	}
	return item, r.kind
}

// addSentences adds a rail for each sentence that has a tag or restricts.
func (r *reader) addSentences(e entry, text string, sentences []sentence, place Place) {
	offset := markdown.Offsets(e.lines)
	for i, s := range sentences {
		rule, words, isLast := s.text, markdown.Plain(s.text), i == len(sentences)-1
		if isLast && e.next.Kind == markdown.Code && strings.HasSuffix(words, ":") {
			if commands := r.commandsIn(e.next); phrase.LeadsInto(words, commands) {
				rule = withLead(words, commands)
			}
		}
		// Each item that it leads into becomes a rail of its own.
		leadsItems := isLast && e.opensList && phrase.LeadsInto(words, markdown.Plain(r.file.Join(e.next.Lines)))
		if s.tags == nil && (leadsItems || !r.restricts(words)) {
			continue
		}
		switch last := len(r.leads) - 1; {
		case !phrase.NeedsLeadIn(words):
		case i > 0:
			rule = sentences[i-1].text + text[sentences[i-1].End:s.Start] + s.text
		case last >= 0 && r.leads[last].depth >= 0:
			rule = withLead(r.leads[last].text, rule)
		}
		if len(sentences) > 1 && e.kind != markdown.Row {
			place = r.place(offset(s.Start), offset(s.End))
		}
		rail := handoff.ParseItem(rule)
		rail.Tags = append(rail.Tags, s.tags...)
		r.addRail(rail, place)
	}
}

func (r *reader) restricts(sentence string) bool {
	return phrase.Restricts(sentence) && (!r.listsGaps || phrase.Commands(sentence))
}

// banOver returns the nearest lead that makes a prohibition of an item.
func (r *reader) banOver(item string) (lead, bool) {
	for i, l := range slices.Backward(r.leads) {
		if phrase.LeadsBans(l.text) || i == len(r.leads)-1 && phrase.LeadsInto(l.text, item) {
			return l, true
		}
	}
	return lead{}, false
}

// commandsIn returns the lines of a short code block as a list of code spans.
// A comment may mark a line as the right way, so a block with one yields nothing.
func (r *reader) commandsIn(b markdown.Block) string {
	const most = 12 // a longer block is a script or an example
	var commands []string
	for _, line := range b.Lines {
		switch command := strings.TrimSpace(r.file.Slice(line)); {
		case strings.Contains(command, "#"), len(commands) == most:
			return ""
		case command != "" && !strings.HasPrefix(command, "```") && !strings.HasPrefix(command, "~~~"):
			commands = append(commands, markdown.CodeSpan(command))
		}
	}
	return strings.Join(commands, ", ")
}
