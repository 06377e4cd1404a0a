package compose

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/talk"
)

// clean makes outside text fit to be written.
func (c *composer) clean(text string) string {
	return talk.Clean(text, c.Home)
}

// clipped redacts before folding, while a line still ends a value, and after, when a label has met its value.
func (c *composer) clipped(text string, limit int) string {
	return markdown.Clip(c.clean(markdown.Fold(c.clean(text))), limit)
}

// prose returns plain text, cleaned and cut to limit characters, as Markdown.
func (c *composer) prose(text string, limit int) string {
	return markdown.Escape(c.clipped(text, limit))
}

func (c *composer) code(text string, limit int) string {
	return markdown.CodeSpan(c.clipped(text, limit))
}

// said returns an item in a voice, dated at a time if that is known.
func (c *composer) said(voice handoff.Voice, at time.Time, text string) handoff.Item {
	return c.dated(handoff.NewItem(text, voice.On(c.local(at))), at)
}

func (c *composer) local(at time.Time) time.Time {
	if at.IsZero() {
		return c.Now
	}
	return at.In(c.Now.Location())
}

func (c *composer) dated(item handoff.Item, at time.Time) handoff.Item {
	c.saidAt[item.ID()], c.Made[item.ID()] = at, c.Made[item.ID()]
	return item
}

// quoting notes that an item quotes a message. If the user deletes it, none of that message is quoted again.
func (c *composer) quoting(item handoff.Item, at time.Time) handoff.Item {
	c.saidAt[item.ID()], c.Made[item.ID()] = at, at
	return item
}

// within returns the leading items that fit into a number of characters.
func within(items []handoff.Item, limit int) []handoff.Item {
	for i, item := range items {
		if limit -= size([]handoff.Item{item}); limit < 0 {
			return items[:i]
		}
	}
	return items
}

// newest is like within, from the end.
func newest(items []handoff.Item, limit int) []handoff.Item {
	reversed := slices.Clone(items)
	slices.Reverse(reversed)
	return items[len(items)-len(within(reversed, limit)):]
}

// some joins the first few of a list, and counts the rest.
func some(list []string, most int) string {
	if len(list) <= most {
		return strings.Join(list, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(list[:most], ", "), len(list)-most)
}

func isExtracted(item handoff.Item) bool {
	return item.Voice() == handoff.Agent || item.Voice() == handoff.Summary
}

// items returns passages as items in their own voice, with their lists as sub-items.
func (c *composer) items(passages []talk.Passage, lead string) (items []handoff.Item) {
	for _, p := range passages {
		text, lines := p.Shown(c.Home)
		if p.Voice == handoff.User {
			items = append(items, c.quoting(handoff.NewQuote(c.clean(text), c.local(p.Time)), p.Time))
			continue
		}
		if text = strings.TrimSpace(lead + text); text == "" {
			text, lines = lines[0], lines[1:]
		}
		items, lead = append(items, c.list(p.Voice, p.Time, text, lines)), ""
	}
	return items
}

// list returns plain text, with more of it as sub-items.
func (c *composer) list(voice handoff.Voice, at time.Time, text string, lines []string) handoff.Item {
	item := handoff.NewItem(markdown.Escape(c.clean(text)), voice.On(c.local(at)))
	for _, line := range lines {
		if text := strings.TrimLeft(line, "\t"); text != "" {
			item = item.WithSubItems(line[:len(line)-len(text)] + markdown.Escape(c.clean(text)))
		}
	}
	if voice == handoff.Agent {
		return c.quoting(item, at)
	}
	return c.dated(item, at)
}

func textOf(items []handoff.Item) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString(item.Text + "\n")
	}
	return text.String()
}

// size returns about the room that items take, in characters.
func size(items []handoff.Item) (n int) {
	for _, item := range items {
		n += utf8.RuneCountInString(item.String()) + len("- \n")
	}
	return n
}

// indented puts lines one level deeper, if they have a line to stand under.
func indented(lines []string, under bool) (deeper []string) {
	for _, line := range lines {
		if under {
			line = "\t" + line
		}
		deeper = append(deeper, line)
	}
	return deeper
}

// under returns passages as the sub-items of a lead, in items that are short enough for a brief to choose from.
func (c *composer) under(lead string, passages []talk.Passage) (items []handoff.Item) {
	const longest = 1100 // bytes
	var lines []string
	for i, p := range passages {
		text, more := p.Shown(c.Home)
		lines = append(append(lines, text), indented(more, text != "")...)
		if i+1 == len(passages) || len(strings.Join(lines, ""))+len(passages[i+1].Text()) > longest {
			items, lines = append(items, c.list(p.Voice, p.Time, lead, lines)), nil
			lead, _, _ = strings.Cut(strings.TrimSuffix(lead, ":"), ",")
			lead += ", continued:"
		}
	}
	return items
}
