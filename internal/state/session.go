package state

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"time"

	"handoff/internal/safefile"
)

// Notes is the folder in which the hooks note things about one session.
type Notes string

func (s Store) sessionsDir() string { return filepath.Join(s.Dir, "sessions") }

// Notes returns those on the session with an id.
func (s Store) Notes(id string) Notes { return Notes(filepath.Join(s.sessionsDir(), digest(id, 8))) }

// ForgetSessions removes the notes that were last touched before a time.
func (s Store) ForgetSessions(before time.Time) {
	entries, _ := os.ReadDir(s.sessionsDir()) // no folder, no notes
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			_ = os.RemoveAll(filepath.Join(s.sessionsDir(), entry.Name())) // the next start tries again
		}
	}
}

// Path returns the file of one note.
func (n Notes) Path(name string) string { return filepath.Join(string(n), name) }

// Once reports whether this is the first time in the session, also among hooks
// that run at the same time. Where that cannot be noted, it answers ifUnknown.
func (n Notes) Once(what string, ifUnknown bool) bool {
	err := os.MkdirAll(string(n), 0o700)
	if err == nil {
		var mark *os.File
		if mark, err = os.OpenFile(n.Path(what), os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600); err == nil {
			return mark.Close() == nil
		}
	}
	return !os.IsExist(err) && ifUnknown
}

// Has reports whether [Notes.Once] has noted something.
func (n Notes) Has(what string) bool {
	_, err := os.Stat(n.Path(what))
	return err == nil
}

// PreviousSession is one that a later session continues.
type PreviousSession struct {
	Agent string `json:"agent"`
	ID    string `json:"id"`
	Path  string `json:"path"`
	// Cleared is set if the later session took its place after a /clear, so that holds carry over too.
	Cleared bool `json:"cleared,omitempty"`
}

// PreviousPath returns the file that lists the previous sessions.
func (n Notes) PreviousPath() string { return n.Path("forerunners.json") }

// SetPrevious notes that the session has started, and which ones it continues, oldest first.
func (n Notes) SetPrevious(previous []PreviousSession) error {
	return writeJSON(n.PreviousPath(), previous)
}

// Previous returns what [Notes.SetPrevious] noted, and whether it did.
func (n Notes) Previous() (previous []PreviousSession, started bool) {
	started = readJSON(n.PreviousPath(), &previous)
	return previous, started
}

// Window returns the size of the model's context, or 0 if no hook has told it.
func (n Notes) Window() int {
	var tokens int
	readJSON(n.Path("window"), &tokens)
	return tokens
}

// SetWindow keeps what an agent tells only with a tool call.
func (n Notes) SetWindow(tokens int) {
	_ = writeJSON(n.Path("window"), tokens) // the nudge then only comes later
}

// Await notes that the agent was asked to write the handoff, which then had a stamp.
func (n Notes) Await(stamp string) {
	_ = writeJSON(n.Path("awaited.json"), stamp) // the user is then promised nothing
}

// TakeAwaited returns, once, what [Notes.Await] has noted.
func (n Notes) TakeAwaited() (stamp string, ok bool) {
	path := n.Path("awaited.json")
	ok = readJSON(path, &stamp) && os.Remove(path) == nil
	return stamp, ok
}

// Tasks says which task a session works on.
type Tasks struct {
	// Root is the worktree in which it last wrote or loaded one, and Names has the task's name in each.
	Root  string            `json:"root"`
	Names map[string]string `json:"names"`
}

// TasksPath returns the file that holds the session's [Tasks].
func (n Notes) TasksPath() string { return n.Path("tasks.json") }

// Tasks is zero for a session that has written or loaded no handoff.
func (n Notes) Tasks() (tasks Tasks) {
	if !readJSON(n.TasksPath(), &tasks) {
		return Tasks{}
	}
	return tasks
}

// SetTasks replaces what [Notes.Tasks] returns.
func (n Notes) SetTasks(tasks Tasks) error { return writeJSON(n.TasksPath(), tasks) }

// SetTask notes that the session works on a task of a worktree.
func (n Notes) SetTask(root, name string) error {
	tasks := Tasks{Root: root, Names: map[string]string{}}
	maps.Copy(tasks.Names, n.Tasks().Names)
	tasks.Names[root] = name
	return n.SetTasks(tasks)
}

// SessionsOn returns the notes of the sessions that work on a named task.
func (s Store) SessionsOn(root, task string) (found []Notes) {
	entries, _ := os.ReadDir(s.sessionsDir()) // no folder, no notes
	for _, entry := range entries {
		if notes := Notes(filepath.Join(s.sessionsDir(), entry.Name())); notes.Tasks().Names[root] == task {
			found = append(found, notes)
		}
	}
	return found
}

func (s Store) clearedPath() string { return filepath.Join(s.sessionsDir(), "cleared.json") }

// NoteCleared tells the session that is about to start which one it continues.
func (s Store) NoteCleared(cleared PreviousSession) error { return writeJSON(s.clearedPath(), cleared) }

// TakeCleared returns, once, what [Store.NoteCleared] has noted since a time.
func (s Store) TakeCleared(since time.Time) (cleared PreviousSession, ok bool) {
	info, err := os.Stat(s.clearedPath())
	ok = err == nil && info.ModTime().After(since) && readJSON(s.clearedPath(), &cleared)
	return cleared, ok && os.Remove(s.clearedPath()) == nil
}

func readJSON(path string, into any) bool {
	data, err := os.ReadFile(path)
	return err == nil && json.Unmarshal(data, into) == nil
}

func writeJSON(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return safefile.Replace(path, data)
}
