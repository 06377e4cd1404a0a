package session

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/cache"
)

// progress is how far a file has been read, and what it held so far.
type progress struct {
	mark           mark
	lines, skipped int64
	warnings       []string
	events         []Event
}

// readLines reads a file with a record a line, from where its cache ends.
func readLines(path string, dec decoder, opts Options) (progress, error) {
	file, info, err := openRegular(path)
	if err != nil {
		return progress{}, err
	}
	defer closeRead(file)
	var p progress
	var store cache.Entry
	if opts.cached() {
		store = cache.Open(opts.Cache, fmt.Sprint("talk ", path, " before ", opts.before))
	}
	if kept, ok := decodeProgress(store.Read()); ok && opts.wantSummary == "" && kept.mark.holds(file, info) {
		p = kept
	}
	before := p.mark
	var tail string
	if p.mark, err = newMark(file, info); err == nil {
		if p.mark.offset = before.offset; opts.Tail > 0 {
			p.mark.offset = max(0, p.mark.size-opts.Tail) // the line that this cuts counts as damaged
		}
		tail, err = p.advance(file, filepath.Base(path), dec, opts)
	}
	if err != nil {
		return progress{}, fmt.Errorf("cannot read the transcript %s: %w; try again", path, err)
	}
	if opts.cached() && p.mark != before {
		store.Write(encodeProgress(p))
	}
	if p.skipped > maxWarnings {
		p.warnings = append(p.warnings, fmt.Sprintf("%d more damaged lines were skipped", p.skipped-maxWarnings))
	}
	// A last line without its end is either whole or still being written, so it is not cached.
	if tail = trimLine(tail); tail != "" && dec.decode(tail, func(e Event) { p.add(e, opts) }) != nil {
		p.warnings = append(p.warnings, fmt.Sprintf("the last line of %s is unfinished, and was skipped", filepath.Base(path)))
	}
	return p, nil
}

// advance takes in the whole lines up to the mark's size, and returns what follows them.
func (p *progress) advance(file io.ReaderAt, name string, dec decoder, opts Options) (tail string, err error) {
	emit := func(e Event) { p.add(e, opts) }
	return scanLines(io.NewSectionReader(file, p.mark.offset, p.mark.size-p.mark.offset), func(line string, size int64) {
		p.mark.offset, p.lines = p.mark.offset+size, p.lines+1
		var fault error
		if size > maxLine {
			fault = errTooLong
		} else if line = trimLine(line); line != "" {
			fault = dec.decode(line, emit)
		}
		if fault != nil {
			if p.skipped++; p.skipped <= maxWarnings {
				p.warnings = append(p.warnings, fmt.Sprintf("line %d of %s %v, and was skipped", p.lines, name, fault))
			}
		}
	})
}

// detach copies an event's strings, which point into the read buffer.
func (e *Event) detach() {
	for _, s := range e.texts() {
		*s = strings.Clone(*s)
	}
}

// add keeps an event.
func (p *progress) add(e Event, opts Options) {
	switch {
	case !opts.Work && e.isWork():
		return
	case e.Kind == commandBody:
		p.attachBody(e)
		return
	case e.Kind == Summary && opts.cached():
		p.elideSummary(opts.wantSummary)
	case e.Kind == Reply:
		e.Text = keepEnds(e.Text, maxReply)
	case e.Kind == Typed && len(e.Text) > maxTyped:
		e.Text = keepEndsAndMarks(e.Text)
	}
	if !opts.Work && (e.Kind == Reply || e.Kind == Call) {
		p.dropSuperseded(e.Kind)
	}
	if !opts.Work && len(p.events)%thinEvery == 0 {
		p.dropOldRemarks()
	}
	e.detach()
	if len(p.events) == cap(p.events) {
		p.events = append(make([]Event, 0, p.roomNeeded()), p.events...)
	}
	p.events = append(p.events, e)
}

// roomNeeded guesses from the part that was read how many events the whole file
// holds. append would grow a long slice by a quarter, and so copy it five times over.
func (p *progress) roomNeeded() int {
	have := float64(len(p.events))
	expected := 1.2 * have * float64(p.mark.size) / float64(p.mark.offset+1)
	if expected > 8*have {
		expected = 4 * have // too early to tell
	}
	return int(max(expected, 1.5*have)) + 16
}

// dropSuperseded removes the last request, or the last reply if it is too short
// to be quoted, unless the user spoke or a summary came after it.
func (p *progress) dropSuperseded(kind Kind) {
	for i := len(p.events) - 1; i >= 0; i-- {
		switch p.events[i].Kind {
		case kind:
			if len(p.events[i].Text) < shortestRemark {
				p.events = slices.Delete(p.events, i, i+1)
			}
			return
		case Typed, absorbed, Plan, Summary:
			return
		}
	}
}

// A remark is a reply in the middle of a turn. The talk keeps the latest ones.
const (
	shortestRemark = 60 // bytes
	remarksKept    = 120_000
	thinEvery      = 256 // events
)

func (p *progress) dropOldRemarks() {
	left, isRemark := remarksKept, false
	for i := len(p.events) - 1; i >= 0; i-- {
		switch e := &p.events[i]; e.Kind {
		case Reply:
			if left -= len(e.Text); left < 0 && isRemark {
				e.Kind = 0
			}
			isRemark = true
		case Typed, absorbed, Plan, Summary:
			isRemark = false
		}
	}
	p.events = slices.DeleteFunc(p.events, func(e Event) bool { return e.Kind == 0 })
}

// attachBody gives a slash command the text that the client put after it.
func (p *progress) attachBody(body Event) {
	for i := len(p.events) - 1; i >= 0; i-- {
		if e := &p.events[i]; e.Kind <= Link {
			if e.Kind == Typed && e.Via == Command && e.ID == body.parent && e.Output == "" {
				e.Output = strings.Clone(body.Text)
			}
			return
		}
	}
}

// elideSummary drops the text of the last summary, unless it has the id that is wanted.
func (p *progress) elideSummary(wanted string) {
	for i := len(p.events) - 1; i >= 0; i-- {
		if e := &p.events[i]; e.Kind == Summary {
			if e.ID != wanted && e.ID != "" {
				e.Text, e.elided = "", true
			}
			return
		}
	}
}
