package hear

import (
	"strings"
	"unicode"

	"handoff/internal/phrase"
)

// utterance is one sentence, or one marked line, of a message.
type utterance struct {
	text   string // an exact substring of the message
	marker string // "rail", "remember" or "unrail", if the line starts with one
	// doubtful is set where the text may be someone else's: older clients do not mark pastes.
	doubtful bool
	afterGap bool // code or a log stands right before it
	pasted   bool // and here it most likely is
}

const (
	longestMessage  = 64 << 10 // of a longer one, only marked lines and the ends are heard
	longestSentence = 600      // the grammar reads no longer one
	document        = 2500     // few people type more than this
)

// split returns the sentences of a message that the user may have typed.
func split(message string) []utterance {
	var found []utterance
	fenced, gap, offset := false, false, 0
	lines := joinWrapped(message)
	pastes := findPastes(lines)
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		offset += len(line)
		text := strings.TrimSpace(line)
		if isFence(text) {
			fenced, gap = !fenced, true
			continue
		}
		if fenced || text == "" {
			continue
		}
		body := withoutBullet(text)
		if marker, rest, ok := cutMarker(body); ok {
			found = append(found, utterance{text: rest, marker: marker})
			continue
		}
		if marker, _, bare := cutMarker(body + "."); bare && len(body) <= len(marker+"：") {
			for _, item := range listed(lines[i+1:]) {
				found = append(found, utterance{text: withoutBullet(strings.TrimSpace(item)), marker: marker})
				offset, i = offset+len(item), i+1
			}
			continue
		}
		if isMachineText(line) || len(message) > longestMessage && offset > document && offset < len(message)-document {
			gap = true
			continue
		}
		like := pastes.at(i)
		like.afterGap, gap = gap && len(found) > 0, false
		if items := bannedItems(body, lines[i+1:]); len(items) > 0 {
			list := line + strings.Join(items, "")
			like.text = strings.TrimSpace(list)
			found = append(found, like)
			offset, i = offset+len(list)-len(line), i+len(items)
			continue
		}
		for _, s := range phrase.Sentences(body) {
			like.text = body[s.Start:s.End]
			if lead, ok := pasteLead(like.text); ok && !like.doubtful && len(like.text) > len(lead)+2 {
				like.doubtful = true // the paste starts on this line
			}
			if len(like.text) <= document {
				found = append(found, like)
			}
			like.afterGap = false
		}
	}
	return found
}

func isFence(line string) bool {
	return strings.Count(line, "```")%2 == 1 || strings.HasPrefix(line, "~~~") || line == `"""`
}

// bannedItems returns the list under a line such as "Never:". Alone, each item would read as a request.
func bannedItems(title string, following []string) []string {
	if !strings.HasSuffix(title, ":") || !phrase.LeadsBans(title) {
		return nil
	}
	return listed(following)
}

// listed returns the list items that the lines start with.
func listed(following []string) []string {
	for i, line := range following {
		text := strings.TrimSpace(line)
		if _, _, marked := cutMarker(withoutBullet(text)); marked || text == withoutBullet(text) {
			return following[:i]
		}
	}
	return following
}

// joinWrapped splits a message into lines, but keeps a sentence together that runs on to the next.
func joinWrapped(message string) []string {
	const wrapped = 50 // a shorter line ended because its writer ended it
	var lines []string
	start, end := 0, 0
	for line := range strings.Lines(message) {
		end += len(line)
		text := strings.TrimRight(line, "\r\n")
		next := []rune(message[end:min(len(message), end+4)] + " ")[0]
		_, _, marked := cutMarker(withoutBullet(strings.TrimSpace(text)))
		_, _, nextMarked := cutMarker(message[end:])
		isFullLine := len(text) >= wrapped && len(text) <= 2*wrapped
		runsOn := unicode.IsLower(next) && (strings.HasSuffix(text, ",") || isFullLine && phrase.EndsOpen(text))
		if !runsOn || marked || nextMarked {
			lines, start = append(lines, message[start:end]), end
		}
	}
	return lines
}

func withoutBullet(line string) string {
	rest := strings.TrimLeft(line, "0123456789")
	marks := []string{"- ", "* ", "• "}
	if rest != line {
		marks = []string{". ", ") "}
	}
	for _, mark := range marks {
		if text, ok := strings.CutPrefix(rest, mark); ok {
			return strings.TrimSpace(text)
		}
	}
	return line
}

// IsOnlyMarked reports whether every line of a message starts with "rail:", "remember:" or "unrail:".
func IsOnlyMarked(message string) bool {
	for line := range strings.Lines(message) {
		text := withoutBullet(strings.TrimSpace(line))
		if _, _, marked := cutMarker(text); !marked && text != "" {
			return false
		}
	}
	return strings.TrimSpace(message) != ""
}

func cutMarker(line string) (marker, rest string, ok bool) {
	for _, marker := range []string{"rail", "remember", "unrail"} {
		if len(line) <= len(marker) || !strings.EqualFold(line[:len(marker)], marker) {
			continue
		}
		for _, colon := range []string{":", "："} {
			if rest, ok := strings.CutPrefix(line[len(marker):], colon); ok && strings.TrimSpace(rest) != "" {
				return marker, strings.TrimSpace(rest), true
			}
		}
	}
	return "", "", false
}
