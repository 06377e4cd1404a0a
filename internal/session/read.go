package session

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"handoff/internal/agents"
)

// Options says how much of a transcript to read. The zero value reads the
// talk alone: what was typed, the reply before it, the latest other replies, summaries and the last usage.
type Options struct {
	// Work adds every reply and request, tool calls, tasks and links.
	Work bool
	// WantOutput picks the commands whose output and status are kept.
	WantOutput func(command string) bool
	// Tail, if not 0, is about how many bytes at the end of a file are enough. It goes with Work.
	Tail int64
	// Cache is a folder in which the talk is kept, so that the next read takes
	// only new bytes. Summaries before the last then come without their text.
	Cache string

	forks       []string // the files that continue this one, up to the one asked for
	before      int64    // if not 0, the number of the first record that a fork does not share
	wantSummary string   // the id of a summary whose text the cache has dropped
}

func (o Options) cached() bool { return o.Cache != "" && !o.Work }

// format is all that is particular to one agent's transcripts.
type format struct {
	agent, name string
	// identify reads the id and folder from the start of a file, if it has this format.
	identify func(head []byte) (Ref, bool)
	// list returns candidates for the sessions started in or under root; for all, if root is "".
	list func(env agents.Env, root string) []Ref
	// complete adds to a listed Ref what only the file can tell. It may be nil.
	complete func(Ref) Ref
	// locate returns the path of a session, given the one that a hook was told. It may be nil.
	locate func(env agents.Env, id, hint string) string
	// sessionsIn lists a file that holds many sessions, the last changed first. It may be nil.
	sessionsIn func(path string) ([]Ref, error)
	// newDecoder serves formats with a record a line; read serves the others.
	newDecoder func(Options) decoder
	read       func(Ref, Options) (Ref, []Event, error)
	// settle resolves what only the whole stream shows. It may be nil.
	settle func([]Event) []Event
	// inherit returns the events that a fork shares with its parent. It may be nil.
	inherit func(child Ref, link Event, load loadParent) []Event
}

// loadParent reads a fork's parent, up to the record numbered before if that is not 0.
type loadParent func(path string, before int64) []Event

func formats() []format {
	return []format{claudeFormat(), codexFormat(), geminiFormat(), openCodeFormat(), copilotFormat()}
}

func formatOf(agent string) (format, bool) {
	for _, f := range formats() {
		if f.agent == agent {
			return f, true
		}
	}
	return format{}, false
}

// decoder turns one line into events. With the zero Options it keeps no state
// between lines, so reading can resume at any line.
type decoder interface {
	decode(line string, emit func(Event)) error
}

const headSize = 256 << 10

// Identify tells which agent wrote a file.
func Identify(path string) (Ref, error) {
	head, info, err := readHead(path, headSize)
	if err != nil {
		return Ref{}, err
	}
	if err := refuseCompressed(path); err != nil {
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

func refuseCompressed(path string) error {
	if strings.HasSuffix(path, ".zst") {
		return fmt.Errorf("the transcript %s is compressed; unpack it with `zstd -d`, and name the result with --transcript", path)
	}
	return nil
}

func readHead(path string, size int64) ([]byte, fs.FileInfo, error) {
	file, info, err := openRegular(path)
	if err != nil {
		return nil, nil, err
	}
	defer closeRead(file)
	head := make([]byte, min(info.Size(), size))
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
	if err == nil {
		// The path may have been given to another file in between.
		if info, err = file.Stat(); err != nil {
			closeRead(file)
		}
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
	f, ok := formatOf(ref.Agent)
	if !ok {
		return nil, fmt.Errorf("there is no reader for the agent %q; name its transcript with --transcript", ref.Agent)
	}
	r, err := f.load(ref, opts)
	if err != nil {
		return nil, err
	}
	if f.settle != nil {
		r.events = f.settle(r.events)
	}
	disownDelegated(r.events)
	s := &Session{Ref: r.ref, Events: settle(r.events), Warnings: r.warnings, Cursor: newCursor(r.sources)}
	if last := s.LastOf(Summary); last >= 0 && opts.cached() {
		if s.Events[last].elided && opts.wantSummary == "" {
			// A rewind or a repeated record has made an earlier summary the last.
			opts.wantSummary = s.Events[last].ID
			return Load(ref, opts)
		}
		for i := range s.Events[:last] {
			if e := &s.Events[i]; e.Kind == Summary {
				e.Text, e.elided = "", false
			}
		}
	}
	return s, nil
}

// reading is the unsettled events of a session, and the files that they came from.
type reading struct {
	ref      Ref
	events   []Event
	warnings []string
	sources  []source
}

func (f format) load(ref Ref, opts Options) (reading, error) {
	if err := refuseCompressed(ref.Path); err != nil {
		return reading{}, err
	}
	if f.read != nil {
		ref, events, err := f.read(ref, opts)
		return reading{ref: ref, events: events}, err
	}
	p, err := readLines(ref.Path, f.newDecoder(opts), opts)
	r := reading{ref: ref, events: p.events, warnings: p.warnings, sources: []source{{ref.Path, p.mark}}}
	i := slices.IndexFunc(r.events, func(e Event) bool { return e.Kind == ancestor || e.Kind == Typed || e.Kind == Summary })
	if i < 0 || r.events[i].Kind != ancestor || f.inherit == nil || slices.Contains(opts.forks, ref.Path) {
		return r, err
	}
	shared := f.inherit(ref, r.events[i], func(path string, before int64) []Event {
		opts.forks, opts.before = append(opts.forks, ref.Path), before
		// Without its parent the session starts late, which its readers allow for.
		parent, _ := f.load(Ref{Path: path}, opts)
		if err := refuseCompressed(path); err != nil {
			r.warnings = append(r.warnings, "the start of this fork is missing: "+err.Error())
		}
		r.sources = append(r.sources, parent.sources...)
		return parent.events
	})
	if len(shared) > 0 {
		r.events = append(shared, r.events...)
	}
	return r, nil
}
