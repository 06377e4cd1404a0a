package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Options says how much of a transcript to read. The zero value reads the
// talk alone: what was typed, the reply before it, summaries and the last usage.
type Options struct {
	// Work adds every reply and request, tool calls, tasks and links.
	Work bool
	// WantOutput picks the commands whose output and status are kept.
	WantOutput func(command string) bool
	// Cache is a folder in which the talk is kept, so that the next read takes
	// only new bytes. Summaries before the last then come without their text.
	Cache string

	forks int // how many forks lie between this session and the one asked for
}

// format is all that is particular to one agent's transcripts.
type format struct {
	agent, name string
	// identify reads the id and folder from the start of a file, if it has this format.
	identify func(head []byte) (Ref, bool)
	// list returns candidates for the sessions started in or under root; for all, if root is "".
	list func(env Env, root string) []Ref
	// newDecoder serves formats with a record a line; read serves the others.
	newDecoder func(Options) decoder
	read       func(Ref, Options) ([]Event, error)
	// settle resolves what only the whole stream shows. It may be nil.
	settle func([]Event) []Event
	// inherited returns the events that a fork took over from its parent. It may be nil.
	inherited func(child Ref, link Event, opts Options) []Event
}

func formats() []format { return []format{claudeFormat()} }

// decoder turns one line into events. With the zero Options it keeps no state
// between lines, so reading can resume at any line.
type decoder interface {
	decode(line string, emit func(Event)) error
}

const headSize = 256 << 10

// Identify tells which agent wrote a file.
func Identify(path string) (Ref, error) {
	head, info, err := readHead(path)
	if err != nil {
		return Ref{}, err
	}
	var names []string
	for _, f := range formats() {
		if ref, ok := f.identify(head); ok {
			ref.Agent, ref.Path, ref.Modified = f.agent, path, info.ModTime()
			return ref, nil
		}
		names = append(names, f.name)
	}
	if len(head) == 0 {
		return Ref{}, fmt.Errorf("%s is empty; name a transcript that has records", path)
	}
	return Ref{}, fmt.Errorf("%s is in no known format; give a transcript of %s", path, strings.Join(names, ", "))
}

func readHead(path string) ([]byte, fs.FileInfo, error) {
	file, info, err := openRegular(path)
	if err != nil {
		return nil, nil, err
	}
	defer closeRead(file)
	head := make([]byte, min(info.Size(), headSize))
	n, err := io.ReadFull(file, head)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return head[:n], info, err
}

func openRegular(path string) (*os.File, fs.FileInfo, error) {
	// Opening a pipe would block, so look first.
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, nil, fmt.Errorf("the transcript %s is not a regular file; name the session's file", path)
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, nil, fmt.Errorf("cannot read the transcript %s: %w; check its path and permissions", path, pathErr.Err)
	}
	return file, info, err
}

// closeRead closes what was only read, where an error loses nothing.
func closeRead(c io.Closer) { _ = c.Close() }

// Load reads a session. A damaged line is skipped with a warning.
func Load(ref Ref, opts Options) (*Session, error) {
	i := slices.IndexFunc(formats(), func(f format) bool { return f.agent == ref.Agent })
	if i < 0 {
		return nil, fmt.Errorf("there is no reader for the agent %q; name its transcript with --transcript", ref.Agent)
	}
	f := formats()[i]
	events, warnings, err := f.load(ref, opts, 0)
	if err != nil {
		return nil, err
	}
	if f.settle != nil {
		events = f.settle(events)
	}
	return &Session{Ref: ref, Events: settle(events), Warnings: warnings}, nil
}

// load returns the unsettled events of a session, read up to the byte offset limit if that is not 0.
func (f format) load(ref Ref, opts Options, limit int64) (events []Event, warnings []string, err error) {
	if f.read != nil {
		events, err = f.read(ref, opts)
	} else {
		events, warnings, err = readLines(ref.Path, f.newDecoder(opts), opts, limit)
	}
	if err != nil {
		return nil, nil, err
	}
	if i := slices.IndexFunc(events, func(e Event) bool { return e.Kind == ancestor }); i >= 0 && f.inherited != nil {
		if !slices.ContainsFunc(events[:i], func(e Event) bool { return e.Kind == Typed || e.Kind == Summary }) && opts.forks < maxForks {
			opts.forks++
			events = append(f.inherited(ref, events[i], opts), events...)
		}
	}
	return events, warnings, nil
}

// maxForks ends a chain of forks that runs in a circle.
const maxForks = 16
