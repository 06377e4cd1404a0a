package state

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"handoff/internal/safefile"
)

// Notes is the folder in which the hooks note things about one session.
type Notes string

// Notes returns those on the session with an id.
func (s Store) Notes(id string) Notes { return Notes(filepath.Join(s.Dir, "sessions", digest(id, 8))) }

// ForgetSessions removes the notes that were last touched before a time.
func (s Store) ForgetSessions(before time.Time) {
	parent := filepath.Dir(string(s.Notes("")))
	entries, _ := os.ReadDir(parent) // no folder, no notes
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name())) // the next start tries again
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
	// Cleared is set if the later session is the same sitting, so that holds carry over too.
	Cleared bool `json:"cleared,omitempty"`
}

// PreviousPath returns the file that lists the previous sessions.
func (n Notes) PreviousPath() string { return n.Path("forerunners.json") }

// SetPrevious notes that the session has started, and which ones it continues, oldest first.
func (n Notes) SetPrevious(previous []PreviousSession) error {
	data, err := json.Marshal(previous)
	if err != nil {
		return err
	}
	return safefile.Replace(n.PreviousPath(), data)
}

// Previous returns what [Notes.SetPrevious] noted, and whether it did.
func (n Notes) Previous() (previous []PreviousSession, started bool) {
	data, err := os.ReadFile(n.PreviousPath())
	started = err == nil && json.Unmarshal(data, &previous) == nil
	return previous, started
}

// Window returns the size of the model's context, or 0 if no hook has told it.
func (n Notes) Window() int {
	noted, _ := os.ReadFile(n.Path("window")) // unknown without it
	tokens, _ := strconv.Atoi(string(noted))
	return tokens
}

// SetWindow keeps what an agent tells only with a tool call.
func (n Notes) SetWindow(tokens int) {
	_ = safefile.Replace(n.Path("window"), []byte(strconv.Itoa(tokens))) // the nudge then only comes later
}
