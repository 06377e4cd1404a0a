package hear

import (
	"strings"

	"handoff/internal/phrase"
)

// pastes says which lines of a message may be someone else's. Only newer clients mark a paste.
type pastes struct {
	// The lines from announced on follow words such as "here is the review:".
	announced    int
	isIntroduced bool
	// The user's own words stand before opening, and from closing on.
	opening, closing  int
	isLong, isForeign bool
}

const longestComment = 400 // bytes

func findPastes(lines []string) pastes {
	p := pastes{announced: len(lines), opening: 1, closing: len(lines)}
	size, filled, marks, fenced := 0, 0, 0, false
	for i, line := range lines {
		text := strings.TrimSpace(line)
		if fenced = fenced != isFence(text); fenced || isFence(text) || text == "" {
			continue
		}
		if size, filled = size+len(line), filled+1; isMachineText(line) || strings.Contains(text, "**") {
			marks++
		}
		// What is announced and then fenced ends with its fence.
		if lead, ok := pasteLead(sentenceWithColon(text)); ok && p.announced == len(lines) && !opensFence(lines[i+1:]) {
			// Under a mere "feedback:", a few lines may well be the user's own.
			p.announced, p.isIntroduced = i+1, phrase.PointsAhead(lead) || len(strings.Join(lines[i+1:], "")) > longestComment
		}
	}
	p.isLong = size > document || strings.Count(strings.Join(lines, ""), "\n#") >= 2
	// People seldom type headings, bold text, tables or logs, and never so many.
	const linesPerMark = 8
	p.isForeign = p.isLong && marks*linesPerMark >= filled || size > 2*document
	// A last short paragraph is mostly the user's comment on what they pasted.
	if last := len(lines) - 1; last > 1 && mayBeComment(lines[last]) && (last > p.announced || p.isLong) {
		p.closing = last
	}
	if len(lines) > 0 && len(lines[0]) > document {
		p.opening = 0
	}
	return p
}

func mayBeComment(line string) bool {
	return len(line) <= longestComment && line == withoutBullet(line)
}

// at returns an utterance without text for a line.
func (p pastes) at(line int) utterance {
	isInner := line >= p.opening && line < p.closing
	return utterance{
		doubtful: line >= p.announced || p.isLong && isInner,
		pasted:   isInner && (line >= p.announced && p.isIntroduced || p.isForeign),
	}
}

// pasteLead returns the words before a colon, if they introduce someone else's text.
func pasteLead(sentence string) (lead string, ok bool) {
	const longest = 120 // bytes
	lead, _, ok = strings.Cut(sentence, ":")
	return lead, ok && len(lead) < longest && phrase.AnnouncesPaste(lead)
}

func sentenceWithColon(line string) string {
	for _, s := range phrase.Sentences(line) {
		if strings.Contains(line[s.Start:s.End], ":") {
			return line[s.Start:s.End]
		}
	}
	return ""
}

func opensFence(following []string) bool {
	for _, line := range following {
		if text := strings.TrimSpace(line); text != "" {
			return isFence(text)
		}
	}
	return false
}
