package session

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unsafe"
)

const (
	maxLine     = 128 << 20
	bufferSize  = 256 << 10
	maxWarnings = 3
	maxReply    = 6000 // bytes; the middle of a longer reply goes
)

var (
	errDamaged = errors.New("is not a whole JSON record")
	errTooLong = errors.New("is longer than the limit of 128 MiB")
)

// progress is how far a file has been read, and what it held so far.
type progress struct {
	offset int64 // just after the last whole line
	lines  int
	events []Event
}

func readLines(path string, dec decoder, opts Options, limit int64) (events []Event, warnings []string, err error) {
	file, info, err := openRegular(path)
	if err != nil {
		return nil, nil, err
	}
	defer closeRead(file)
	if limit <= 0 || limit > info.Size() {
		limit = info.Size()
	}
	var p progress
	skipped := 0
	emit := func(e Event) { p.add(e, opts) }
	tail, err := scanLines(io.NewSectionReader(file, p.offset, limit-p.offset), func(line string, size int64) {
		p.offset, p.lines = p.offset+size, p.lines+1
		var fault error
		if size > maxLine {
			fault = errTooLong
		} else if line = trimLine(line); line != "" {
			fault = dec.decode(line, emit)
		}
		if fault != nil {
			if skipped++; skipped <= maxWarnings {
				warnings = append(warnings, fmt.Sprintf("line %d of %s %v, and was skipped", p.lines, filepath.Base(path), fault))
			}
		}
	})
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the transcript %s: %w; try again", path, err)
	}
	if skipped > maxWarnings {
		warnings = append(warnings, fmt.Sprintf("%d more damaged lines were skipped", skipped-maxWarnings))
	}
	// A last line without its end is either whole or still being written.
	if tail = trimLine(tail); tail != "" && dec.decode(tail, emit) != nil {
		warnings = append(warnings, fmt.Sprintf("the last line of %s is unfinished, and was skipped", filepath.Base(path)))
	}
	return p.events, warnings, nil
}

func trimLine(line string) string { return strings.TrimSpace(strings.TrimPrefix(line, "\ufeff")) }

// add keeps an event, with copies of its strings, which point into the read buffer.
func (p *progress) add(e Event, opts Options) {
	if !opts.Work && (e.IsToolCall() || e.Kind == result || e.Kind == Task || e.Kind == Link) {
		return
	}
	if e.Kind == Reply {
		e.Text = keepEnds(e.Text, maxReply)
	}
	for _, s := range []*string{&e.ID, &e.Turn, &e.Text, &e.About, &e.Output, &e.parent} {
		*s = strings.Clone(*s)
	}
	if !opts.Work && (e.Kind == Reply || e.Kind == Call) {
		// Of a run of replies and requests, the talk needs the last of each.
		for i := len(p.events) - 1; i >= 0 && (p.events[i].Kind == Reply || p.events[i].Kind == Call); i-- {
			if p.events[i].Kind == e.Kind {
				p.events = append(p.events[:i], p.events[i+1:]...)
			}
		}
	}
	p.events = append(p.events, e)
}

// keepEnds shortens text to about limit bytes by cutting out its middle.
func keepEnds(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit/2]+"\n\n…\n\n"+text[len(text)-limit/2:], "")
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
