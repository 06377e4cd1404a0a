package cost

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/session"
	"handoff/internal/shell"
)

// filesRead returns the single files that a tool call reads.
func filesRead(e session.Event, dir string) (paths []string) {
	if e.Kind == session.Read && e.Text != "" {
		name := filepath.ToSlash(e.Text)
		if !path.IsAbs(name) && !filepath.IsAbs(e.Text) {
			name = path.Join(filepath.ToSlash(dir), name)
		}
		return []string{path.Clean(name)}
	}
	if e.Kind == session.Run {
		for _, read := range shell.Parse(e.Text, shell.Place{Dir: dir}).Reads {
			if !read.Tree && !strings.ContainsAny(read.Path, "*?\ufffd") && !strings.HasPrefix(read.Path, "/dev/") {
				paths = append(paths, read.Path)
			}
		}
	}
	return paths
}

// fileReads follows which files a context holds.
type fileReads struct {
	dir string
	// held is false for a file that a compaction took away. It is nil in a
	// session without one, whose commands need no parsing.
	held map[string]bool
}

func newFileReads(s *session.Session) fileReads {
	if s.LastOf(session.Summary) < 0 {
		return fileReads{}
	}
	return fileReads{s.Dir, map[string]bool{}}
}

func (f fileReads) forget() {
	for name := range f.held {
		f.held[name] = false
	}
}

// again notes a tool call, and returns the files that it brings back.
func (f fileReads) again(e session.Event) (paths []string) {
	if f.held == nil {
		return nil
	}
	for _, name := range filesRead(e, f.dir) {
		if held, known := f.held[name]; known && !held {
			paths = append(paths, name)
		}
		f.held[name] = true
	}
	return paths
}

// resumption returns the index of the first call that has a handoff in its
// context, or -1 unless the session opens by loading one, or with /clear.
func resumption(s *session.Session) int {
	const opening = 5 // calls
	at, calls, loaded := -1, 0, false
	for i, e := range s.Events {
		switch {
		case e.Kind == session.Summary || calls > opening:
			return at
		case e.Kind == session.Call:
			if calls++; loaded {
				at, loaded = i, false
			}
		case calls == 0 && e.Via == session.Builtin && e.About == "/clear", loadsHandoff(e, s.Dir):
			loaded = true
		}
	}
	return at
}

func loadsHandoff(e session.Event, dir string) bool {
	if e.Kind == session.Run && slices.ContainsFunc(shell.Parse(e.Text, shell.Place{Dir: dir}).Commands, func(c shell.Command) bool {
		return len(c.Args) > 1 && c.Args[0] == "handoff" && c.Args[1] == "load"
	}) {
		return true
	}
	return slices.ContainsFunc(filesRead(e, dir), func(name string) bool { return strings.EqualFold(path.Base(name), "HANDOFF.md") })
}
