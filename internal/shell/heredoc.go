package shell

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var heredocStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^<])<<-?[ \t]*(['"\\]?)([\w.-]+)`) })

// bodyMark starts the line that stands for a body which was set aside.
const bodyMark = "\uE000"

// setBodiesAside takes the long here-documents out of a line that is too much
// for the parser: they are data. Their lines that may run something stay.
func (w *walker) setBodiesAside(text string) string {
	const long = 4096
	if len(text) <= maxText && !nestsTooDeep(text) || !strings.Contains(text, "<<") {
		return text
	}
	var kept, body, active strings.Builder
	delimiter, quoted := "", false
	for line := range strings.Lines(text) {
		switch {
		case delimiter == "":
			if kept.WriteString(line); kept.Len() <= maxText && strings.Contains(line, "<<") {
				if m := heredocStart().FindStringSubmatch(line); m != nil {
					delimiter, quoted = m[2], m[1] != ""
				}
			}
		case strings.Trim(line, "\t\r\n") != delimiter:
			if body.WriteString(line); !quoted && (strings.Contains(line, "$(") || strings.Contains(line, "`")) {
				active.WriteString(line)
			}
		case body.Len() < long:
			kept.WriteString(body.String() + line)
			delimiter, body, active = "", strings.Builder{}, strings.Builder{}
		default:
			kept.WriteString(bodyMark + strconv.Itoa(len(w.bodies)) + "\n" + active.String() + line)
			w.bodies, w.work = append(w.bodies, body.String()), w.work-8*body.Len()
			delimiter, body, active = "", strings.Builder{}, strings.Builder{}
		}
	}
	return kept.String() + body.String()
}

// restored undoes [walker.setBodiesAside] for one here-document.
func (w *walker) restored(body string) string {
	first, _, _ := strings.Cut(body, "\n")
	if number, marked := strings.CutPrefix(first, bodyMark); marked {
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(w.bodies) {
			return w.bodies[i]
		}
	}
	return body
}
