package session

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unsafe"
)

const (
	maxLine     = 128 << 20
	bufferSize  = 128 << 10
	maxWarnings = 3
	maxReply    = 6000    // bytes; the middle of a longer reply goes
	maxTyped    = 1 << 20 // a longer message is a paste
	maxBody     = 4000    // of a slash command
	cutMark     = "\n\n…\n\n"
)

var (
	errDamaged = errors.New("is not a whole JSON record")
	errTooLong = errors.New("is longer than the limit of 128 MiB")
)

func trimLine(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) }

// keepEnds shortens text to about limit bytes by cutting out its middle.
func keepEnds(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit/2]+cutMark+text[len(text)-limit/2:], "")
}

// keepEndsAndMarks cuts the middle out of a huge message, but for what may be a line
// such as "rail: …" with its list, and the fences that say whether that is in code.
func keepEndsAndMarks(text string) string {
	const end, longestLine, markWithin = 64 << 10, 4000, 20 // bytes
	from, to := end, len(text)-end
	from += strings.IndexByte(text[from:from+longestLine], '\n') + 1
	to += strings.IndexByte(text[to:to+longestLine], '\n') + 1
	var kept strings.Builder
	inList := false
	for line := range strings.Lines(text[from:to]) {
		start := strings.TrimSpace(line[:min(len(line), markWithin)])
		label, _, _ := strings.Cut(strings.Replace(start, "：", ":", 1), ":")
		isMarked := label != start && (hasSuffixFold(label, "rail") || hasSuffixFold(label, "remember"))
		inList = isMarked || inList && strings.IndexAny(start, "-*•123456789") == 0
		isFence := strings.Contains(line, "```") || strings.HasPrefix(start, "~~~") || start == `"""`
		if (inList || isFence) && len(line) <= longestLine && kept.Len() < maxTyped {
			kept.WriteString(line)
		}
	}
	return strings.ToValidUTF8(text[:from]+cutMark+kept.String()+cutMark+text[to:], "")
}

func hasSuffixFold(text, suffix string) bool {
	return strings.EqualFold(text[max(0, len(text)-len(suffix)):], suffix)
}

// scanLines calls visit with each whole line and its size on disk, and returns
// what follows the last one. A line is valid only during the call: copying
// each would cost more than all the rest. One past maxLine comes without its text.
func scanLines(r *io.SectionReader, visit func(line string, size int64)) (tail string, err error) {
	buffer := make([]byte, min(bufferSize, r.Size()+1))
	var dropped int64
	for filled := 0; ; {
		n, err := r.Read(buffer[filled:])
		start, searched := 0, filled
		for filled += n; ; searched = start {
			end := bytes.IndexByte(buffer[searched:filled], '\n')
			if end < 0 {
				break
			}
			end += searched + 1
			visit(unsafe.String(&buffer[start], end-start), dropped+int64(end-start))
			start, dropped = end, 0
		}
		filled = copy(buffer, buffer[start:filled])
		switch {
		case errors.Is(err, io.EOF):
			return string(buffer[:filled]), nil
		case err != nil:
			return "", err
		case filled == len(buffer) && filled >= maxLine:
			dropped, filled = dropped+int64(filled), 0
		case filled == len(buffer):
			buffer = append(buffer, make([]byte, min(len(buffer), maxLine-len(buffer)))...)
		}
	}
}
