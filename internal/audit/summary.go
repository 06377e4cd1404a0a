package audit

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

func readClaims(summary string) (claims []claim) {
	for _, part := range session.SummaryParts(summary) {
		text := part.Text
		if part.Topic == session.General && part.Title != "" {
			text = "# " + strings.ReplaceAll(part.Title, "_", " ") + "\n" + text
		}
		for _, c := range passages(text, part.Topic) {
			c.inCode = strings.HasPrefix(strings.ToLower(part.Title), "files and code")
			if !isClientText(c.text) {
				claims = append(claims, c)
			}
		}
	}
	var rules phrase.Terms
	for _, c := range claims {
		if c.IsRule && !c.listed {
			rules = append(rules, c.Terms...)
		}
	}
	slices.Sort(rules)
	rules = slices.Compact(rules)
	for i := range claims {
		claims[i].summary = rules
	}
	return claims
}

// isClientText is true of what the client itself says in the user's turn, which summaries quote as the user's.
func isClientText(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{
		"left off", "without asking the user any further",
		"detailed summary of", "specific details from before", "request interrupted",
		"acknowledge the summary", "text only", "call any tools", "use any tools",
		"being continued from", "tool use was rejected", "want to proceed with this tool",
		"implement the following plan", "tool loaded", "hook feedback", "stopped by hook", "base directory for this skill",
		"caveat: the messages below", "unknown skill", "unknown slash command",
	}, func(words string) bool { return strings.Contains(text, words) })
}

// label is a heading, or a line that ends in a colon, whose authority the items under it share.
type label struct {
	phrase.Meaning
	depth int
}

func passages(text string, topic session.Topic) (claims []claim) {
	file, err := markdown.ParseText(text, markdown.Encoding{})
	if err != nil {
		return nil
	}
	var labels []label
	for _, b := range file.Blocks {
		if b.Kind == markdown.Comment {
			continue
		}
		depth := b.Depth
		if b.Kind == markdown.Heading {
			depth = -1
		}
		for _, line := range blockLines(file, b) {
			labels = slices.DeleteFunc(labels, func(l label) bool { return l.depth >= depth })
			item := handoff.ParseItem(line)
			line = markdown.Plain(item.Markdown)
			found := lineClaims(line, labels, item.Voice())
			var quoted *entry
			if topic == session.Messages && b.Kind != markdown.Code {
				quoted = readEntry(line)
			}
			for i := range found {
				found[i].listed, found[i].entry = topic == session.Messages, quoted
			}
			claims = append(claims, found...)
			isLabel := b.Kind == markdown.Heading || strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")
			if isLabel && len(found) > 0 {
				labels = append(labels, label{found[len(found)-1].Meaning, depth})
			}
		}
	}
	return claims
}

// blockLines joins wrapped lines, and keeps apart those that a model wrote as lines of their own.
func blockLines(file *markdown.File, b markdown.Block) (lines []string) {
	for _, span := range b.Lines {
		line := strings.TrimSpace(file.Slice(span))
		if last := len(lines) - 1; last >= 0 && b.Kind != markdown.Code && line != "" && line[0] >= 'a' && line[0] <= 'z' {
			lines[last] += " " + line
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func lineClaims(line string, labels []label, voice handoff.Voice) (claims []claim) {
	var all phrase.Terms
	for _, text := range statements(line) {
		c := claim{Meaning: phrase.MeaningOf(text), text: text}
		if rest, ok := strings.CutPrefix(text, "and "); ok && len(claims) > 0 && claims[len(claims)-1].Source == phrase.FromUser {
			c.Meaning = phrase.MeaningOf("The user " + rest)
		}
		for _, l := range slices.Backward(labels) {
			c.takeAuthority(l.Meaning)
		}
		// "User rules: do this. Never do that."
		lead, _, hasLead := strings.Cut(line, ":")
		followsLead := hasLead && len(claims) > 0 && len(lead) < len(claims[0].text)
		if followsLead && (c.Directs || c.Absolute) {
			if from := phrase.MeaningOf(lead + ":"); from.NamesRule || citesFile(from) {
				c.takeAuthority(from)
			}
		}
		if voice == handoff.User && c.Source == phrase.NoSource {
			c.Source, c.Demands = phrase.FromUser, true
			if inner, quoted := strings.CutPrefix(c.text, `"`); quoted {
				c.Quotes = []string{strings.TrimSuffix(inner, `"`)}
			}
		}
		all, claims = append(all, c.Terms...), append(claims, c)
	}
	for i := range claims {
		claims[i].line = all
	}
	return claims
}

// statements splits a line into sentences, and those at a semicolon or where the user is said to want a second thing.
func statements(line string) (texts []string) {
	for _, s := range phrase.Sentences(line) {
		sentence := line[s.Start:s.End]
		for {
			at := phrase.SecondClaim(sentence)
			if at < 0 {
				break
			}
			texts, sentence = append(texts, sentence[:at]), strings.TrimLeft(sentence[at:], ",; ")
		}
		texts = append(texts, sentence)
	}
	return texts
}
