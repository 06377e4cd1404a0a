package project

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"handoff/internal/safefile"
	"handoff/internal/session"
)

// CacheDir returns the folder for what may be deleted at any time.
func (p *Project) CacheDir() string { return filepath.Join(p.Store.Dir, "cache") }

// SessionDir returns the folder for what the hooks note of one session.
func (p *Project) SessionDir(id string) string {
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(p.Store.Dir, "sessions", fmt.Sprintf("%x", sum[:8]))
}

// ForgetSessions removes the notes on sessions that were last touched before a time.
func (p *Project) ForgetSessions(before time.Time) {
	parent := filepath.Dir(p.SessionDir(""))
	entries, _ := os.ReadDir(parent) // no folder, no notes
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(before) {
			_ = os.RemoveAll(filepath.Join(parent, entry.Name())) // the next start tries again
		}
	}
}

// Forerunner is a session whose rails a later one took over.
type Forerunner struct {
	Agent string `json:"agent"`
	ID    string `json:"id"`
	Path  string `json:"path"`
	// Cleared is set if the later session is the same sitting, so that holds carry over too.
	Cleared bool `json:"cleared,omitempty"`
	// HandedOff is set if `new` has written its sure lines after all, so that the file speaks for them.
	HandedOff bool `json:"handed_off,omitempty"`
}

// Ref returns where the session is.
func (f Forerunner) Ref() session.Ref { return session.Ref{Agent: f.Agent, ID: f.ID, Path: f.Path} }

func (p *Project) forerunnersPath(id string) string {
	return filepath.Join(p.SessionDir(id), "forerunners.json")
}

// SetForerunners notes the forerunners of a session, oldest first.
func (p *Project) SetForerunners(id string, forerunners []Forerunner) error {
	data, err := json.Marshal(forerunners)
	if err != nil {
		return err
	}
	return safefile.Replace(p.forerunnersPath(id), data)
}

// Forerunners returns what [Project.SetForerunners] noted, or nil.
func (p *Project) Forerunners(id string) (forerunners []Forerunner) {
	data, err := os.ReadFile(p.forerunnersPath(id))
	if err != nil || json.Unmarshal(data, &forerunners) != nil {
		return nil
	}
	return forerunners
}
