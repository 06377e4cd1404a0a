package audit

import (
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/session"
)

// claim is a sentence of a summary, with the authority that it or its label claims.
type claim struct {
	phrase.Meaning
	text    string
	line    phrase.Terms // of its whole paragraph or item
	summary phrase.Terms // of all the summary's rules
	listed  bool         // it stands in the list of the user's messages
	inCode  bool         // it stands in the part on files and code
}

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
	for i := range claims {
		claims[i].summary = rules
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

// isClientText is true of what the client itself says in the user's turn, which summaries quote as the user's.
func isClientText(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{
		"where it left off", "where we left", "without asking the user any further", "detailed summary of", "specific details from before", "request interrupted",
		"acknowledge the summary", "text only", "call any tools", "use any tools", "being continued from", "tool use was rejected", "want to proceed with this tool",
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
			for i := range found {
				found[i].listed = topic == session.Messages
			}
			if claims = append(claims, found...); len(found) > 0 && (b.Kind == markdown.Heading || strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：")) {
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
		if lead, _, ok := strings.Cut(line, ":"); ok && len(claims) > 0 && len(lead) < len(claims[0].text) && (c.Directs || c.Absolute) {
			if from := phrase.MeaningOf(lead + ":"); from.NamesRule || from.Source > phrase.FromUser {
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

// takeAuthority inherits from a label such as "User constraints:". "The user asked for:" heads tasks, not rules.
func (c *claim) takeAuthority(from phrase.Meaning) {
	if c.NamesRule = c.NamesRule || from.NamesRule; c.Source == phrase.NoSource && (from.NamesRule || from.Source > phrase.FromUser || len(from.Terms) == 0) {
		c.Source, c.File, c.Demands = from.Source, from.File, from.Demands
	}
	if from.Blanket && len(from.Terms) == 0 && !c.Forbids {
		c.Allows, c.Blanket = true, true
	}
}

// steps returns the steps that a permission is for. "No need to ask" takes them from its line.
func (c claim) steps() phrase.Terms {
	if own := c.Terms.Steps(); len(own) > 0 || !c.Waives {
		return own
	}
	return c.line.Steps()
}

// awaitsUser is true of "no code until the go-ahead" and "analysis only".
func (c claim) awaitsUser() bool {
	return c.Forbids && (c.Temporary || c.Consent) && len(c.Terms.Telling()) <= 3 || c.Exclusive && c.Demands && len(c.Terms.Telling()) <= 1
}

// mayBeWrong is false of a sentence that has no rule, permission, quote, figure or citation, and so gets no verdict.
func (c claim) mayBeWrong() bool {
	return !c.inCode && (c.Source > phrase.FromUser || c.IsRule || c.Hedged || c.Abandons || c.Temporary || c.Blanket || c.listed || len(c.Quotes)+len(c.Figures) > 0)
}
