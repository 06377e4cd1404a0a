// Package talk cuts a conversation into passages, and chooses those that a
// successor most needs. It quotes, and never rewords.
package talk

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/redact"
)

// Passage is a paragraph, or a list or a part of one with the line that leads into it. All of it is plain text.
type Passage struct {
	Lead    string
	Lines   []string // empty for a paragraph
	Answers string   // the agent's question, for a short message of the user's
	listed  int      // how many lines the whole list has

	Voice   handoff.Voice
	Message int // tells the messages apart, and orders them
	Time    time.Time
	// Weight is how much its place in the conversation speaks for it; 1 is a remark in the latest turn.
	Weight float64
}

const (
	longestLine = 600 // characters
	wholeList   = 450 // bytes; a longer list is chosen from item by item
)

const inPart = " (in part):"

// Text returns all of the passage on one line.
func (p Passage) Text() string { return strings.TrimSpace(p.Lead + " " + strings.Join(p.Lines, " ")) }

// Shown returns the lead and the lines, fit to be quoted. A list of one is a line.
func (p Passage) Shown(home string) (lead string, lines []string) {
	if len(p.Lines) < p.listed && p.Lead != "" {
		p.Lead = strings.TrimSuffix(p.Lead, ":") + inPart
	}
	if len(p.Lines) <= 1 {
		return Clean(p.Text(), home), nil
	}
	// Together, since a lead may say that the line under it is a password.
	lines = strings.Split(Clean(p.Lead+"\n"+strings.Join(p.Lines, "\n"), home), "\n")
	return lines[0], lines[1:]
}

func size(text string) int { return utf8.RuneCountInString(text) }

// Split returns the passages of a model's Markdown, which take their other fields from like.
// Long code, lists of links, ticked rows and words such as "Let me check" are left out.
func Split(text string, like Passage) []Passage {
	file, err := markdown.ParseText(text, markdown.Encoding{})
	if err != nil {
		return nil
	}
	s := splitter{like: like}
	for _, b := range file.Blocks {
		line := withoutRules(markdown.Plain(markdown.Fold(redact.Printable(file.Join(b.Lines)))))
		switch {
		case b.Kind == markdown.Comment, b.Kind == markdown.Header, !strings.ContainsFunc(line, isAlphanumeric):
		case b.Kind == markdown.Code:
			s.code(file.Join(b.Lines), len(b.Lines))
		case b.Kind == markdown.Heading:
			s.flush()
			s.heading = strings.TrimRight(line, ":!?.") + ":"
		case b.Kind == markdown.Row && !strings.ContainsAny(line, "✅✓✔☑"):
			s.item(strings.Join(slices.DeleteFunc(markdown.Cells(line), func(cell string) bool { return cell == "" }), " | "), 1)
		case b.Kind == markdown.Row:
		case b.Kind == markdown.Item:
			s.item(listNumber(file.LineText(file.Line(b.Start)))+line, b.Depth)
		case b.Depth > 0:
			s.item(line, b.Depth+1)
		default:
			s.paragraph(line, isBoldLine(file.Join(b.Lines)))
		}
	}
	s.flush()
	return s.passages
}

type splitter struct {
	like      Passage
	passages  []Passage
	heading   string // that no passage has taken yet
	lead      string
	ledToCode bool
	items     []listItem
}

type listItem struct {
	text     string
	children []string
}

func (s *splitter) paragraph(line string, isTitle bool) {
	if len(s.items) == 0 && strings.HasSuffix(s.lead, ":") && !isTitle && !s.ledToCode && !announces(strings.ToLower(s.lead)) {
		s.lead += " " + line
		return
	}
	s.flush()
	if isTitle {
		s.heading = strings.TrimRight(line, ":!?.") + ":"
	} else {
		s.lead, s.ledToCode = line, false
	}
}

func (s *splitter) item(line string, depth int) {
	switch last := len(s.items) - 1; {
	case isOnlyALink(line):
	case depth > 1 && last >= 0:
		s.items[last].children = append(s.items[last].children, line)
	default:
		s.items = append(s.items, listItem{text: line})
	}
}

// code keeps a block that is short enough to be a command or a message.
func (s *splitter) code(text string, lines int) {
	const mostLines, longest = 8, 200
	if s.ledToCode = true; lines > mostLines || len(markdown.Fold(text)) > longest {
		return
	}
	if last := len(s.items) - 1; last >= 0 {
		s.items[last].text += " " + markdown.CodeSpan(text)
	} else if s.lead+s.heading != "" {
		s.lead = strings.TrimSpace(s.lead + " " + markdown.CodeSpan(text))
	}
}

func (s *splitter) flush() {
	const shortLead = 120 // bytes; a longer one is not repeated for each item
	lead, items := withoutAnnouncements(s.lead), s.items
	if s.lead, s.items = "", nil; lead == "" && len(items) == 0 {
		return
	}
	heading := s.heading
	lead, s.heading = strings.TrimSpace(heading+" "+lead), ""
	if len(items) == 0 {
		// What a last colon led up to was code.
		if sentences := phrase.Sentences(lead); strings.HasSuffix(lead, ":") && !hasCue(strings.ToLower(lead[sentences[len(sentences)-1].Start:]), reasonCues) {
			lead = strings.TrimSpace(lead[:sentences[len(sentences)-1].Start])
		}
		if lead != strings.TrimSuffix(heading, ":") {
			s.add(lead)
		}
		return
	}
	if len(lead) > shortLead && heading != lead {
		sentences := phrase.Sentences(lead)
		last := sentences[len(sentences)-1].Start
		if !strings.HasSuffix(lead, ":") || len(lead)-last > shortLead {
			last = len(lead)
		}
		s.add(strings.TrimSpace(lead[:last]))
		lead = lead[last:]
	}
	var flat []string
	for _, item := range items {
		if len(item.children) == 0 {
			flat = append(flat, item.text)
			continue
		}
		s.list(lead, flat)
		flat = nil
		s.list(strings.TrimSpace(lead+" "+item.text), item.children)
	}
	s.list(lead, flat)
}

func (s *splitter) list(lead string, lines []string) {
	if len(lines) > 0 && len(strings.Join(lines, " ")) <= wholeList {
		s.add(lead, lines...)
		return
	}
	for _, line := range lines {
		s.add(lead, line)
		s.passages[len(s.passages)-1].listed = len(lines)
	}
}

func (s *splitter) add(lead string, lines ...string) {
	if lead == "" && len(lines) == 0 {
		return
	}
	p := s.like
	p.Lead = Abridge(lead, longestLine)
	for _, line := range lines {
		p.Lines = append(p.Lines, Abridge(line, longestLine))
	}
	s.passages = append(s.passages, p)
}

// Join puts the chosen items of one list under their lead again.
func Join(passages []Passage) (joined []Passage) {
	for _, p := range passages {
		last := len(joined) - 1
		if last >= 0 && joined[last].Message == p.Message && joined[last].Lead == p.Lead && len(joined[last].Lines) > 0 {
			joined[last].Lines = slices.Concat(joined[last].Lines, p.Lines)
		} else {
			joined = append(joined, p)
		}
	}
	return joined
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isBoldLine(line string) bool {
	const longestTitle = 80 // bytes
	line = strings.TrimSuffix(line, ":")
	return len(line) <= longestTitle && strings.HasPrefix(line, "**") && strings.HasSuffix(line, "**") && strings.Count(line, "**") == 2 && !strings.HasSuffix(line, ".**")
}

// isOnlyALink is true of an entry in a list of sources, which [markdown.Plain] has made "title (address)".
func isOnlyALink(line string) bool {
	at := strings.LastIndex(line, "http")
	return at >= 0 && !strings.Contains(line[at:], " ") && (at == 0 || line[at-1] == '(') && !strings.Contains(line[at:], "/pull/")
}

// listNumber returns "(2) " for the first line of a list's second item, and "" for a bullet. The user picks by number.
func listNumber(line string) string {
	line = strings.TrimSpace(line)
	if digits := len(line) - len(strings.TrimLeft(line, "0123456789")); digits > 0 {
		return "(" + line[:digits] + ") "
	}
	return ""
}

// withoutRules removes the lines that a model draws with box characters, with a title that stands in one.
func withoutRules(line string) string {
	if !strings.ContainsAny(line, "─━═") {
		return line
	}
	var kept strings.Builder
	for piece, code := range markdown.Pieces(line) {
		if !code || !strings.ContainsAny(piece, "─━═") {
			kept.WriteString(piece)
		}
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(kept.String()), func(word string) bool { return strings.Trim(word, "─━═") == "" }), " ")
}

// Abridge keeps the first and the last sentences of a text, which hold its result and what comes next.
func Abridge(text string, limit int) string {
	if len(text) <= limit || size(text) <= limit {
		return text
	}
	sentences := phrase.Sentences(text)
	tail := len(text)
	for _, s := range slices.Backward(sentences) {
		if size(text[s.Start:]) > limit/3 {
			break
		}
		tail = s.Start
	}
	head := markdown.Clip(text[:tail], limit-size(text[tail:])-2)
	for _, s := range slices.Backward(sentences) {
		if s.End < len(head) && s.End > len(head)*2/3 {
			head = text[:s.End] + " …"
			break
		}
	}
	return strings.TrimSpace(head + " " + text[tail:])
}
