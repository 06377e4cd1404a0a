package session

import (
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// Cursor says how far a session was read. It is opaque, printable and has no spaces.
type Cursor string

// source is a file that a session's events came from, or would have if it existed.
type source struct {
	path string
	mark mark
}

// newCursor lists the session's own file first, then those of a fork's ancestors with their paths.
func newCursor(sources []source) Cursor {
	var text []byte
	for i, s := range sources {
		if i > 0 {
			text = append(text, ","+url.QueryEscape(s.path)+"="...)
		}
		text = append(text, s.mark.String()...)
	}
	return Cursor(text)
}

func (c Cursor) sources(own string) (sources []source, ok bool) {
	for part := range strings.SplitSeq(string(c), ",") {
		s := source{path: own}
		var err error
		if len(sources) > 0 {
			s.path, part, _ = strings.Cut(part, "=")
			s.path, err = url.QueryUnescape(s.path)
		}
		if s.mark, ok = parseMark(part); !ok || err != nil {
			return nil, false
		}
		sources = append(sources, s)
	}
	return sources, true
}

// UnchangedBut reports whether a session has gained nothing since a cursor but the
// agent's own work, and prompts that harmless accepts and that cannot be a rewind.
// It reads only the new bytes and a sample of the old ones, and next lies after
// them. In any doubt it reports false, with no cursor. A missing file is
// unchanged since the zero cursor.
func UnchangedBut(ref Ref, since Cursor, harmless func(prompt Event) bool) (next Cursor, ok bool) {
	if since == "" {
		return "", isMissing(ref.Path)
	}
	f, known := formatOf(ref.Agent)
	sources, ok := since.sources(ref.Path)
	if !ok || !known || f.newDecoder == nil {
		return "", false
	}
	for i, s := range sources {
		if sources[i].mark, ok = s.skipWork(f.newDecoder(Options{}), harmless); !ok {
			return "", false
		}
	}
	return newCursor(sources), true
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// skipWork moves the mark to the end of the file, if only the agent's work and harmless prompts lie between.
func (s source) skipWork(dec decoder, harmless func(Event) bool) (next mark, ok bool) {
	file, info, err := openRegular(s.path)
	if err != nil {
		return mark{}, s.mark == mark{} && errors.Is(err, fs.ErrNotExist)
	}
	defer closeRead(file)
	if !s.mark.holds(file, info) {
		return mark{}, false
	}
	if info.Size() == s.mark.size {
		return s.mark, true
	}
	if next, err = newMark(file, info); err != nil {
		return mark{}, false
	}
	next.offset, ok = s.mark.offset, true
	// A prompt that follows one of the new records can undo nothing from before them.
	const longestParent = 64 << 10
	fresh := map[string]bool{}
	passes := func(e Event) bool {
		if e.Kind != Typed || e.parent == "" || !fresh[e.parent] {
			return !e.changesTalk()
		}
		e.detach()
		return harmless(e)
	}
	inspect := func(line string) {
		if ok {
			// Load skips a damaged line too.
			_ = dec.decode(trimLine(line), func(e Event) { ok = ok && passes(e) })
		}
		if ok && len(line) <= longestParent {
			fresh[strings.Clone(gjson.Get(line, "uuid").Str)] = true
		}
	}
	tail, err := scanLines(io.NewSectionReader(file, next.offset, next.size-next.offset), func(line string, size int64) {
		next.offset += size
		inspect(line)
	})
	inspect(tail)
	return next, ok && err == nil
}

// changesTalk reports whether an unsettled event can alter what the user is known to have said, or when.
func (e Event) changesTalk() bool {
	switch e.Kind {
	case Reply, Call, enqueued, dequeued:
		return false
	}
	return !e.isWork()
}
