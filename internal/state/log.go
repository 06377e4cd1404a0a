package state

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"handoff/internal/display"
	"handoff/internal/safefile"
	"handoff/rails"
)

const (
	logName   = "hooks.log"
	oldSuffix = ".old"
	maxLog    = 256 << 10 // bytes, after which the log becomes the old one
	maxField  = 500       // characters; a command may hold a whole file
)

// Record is a line of the log: a fault of ours, or a tool call that was stopped.
type Record struct {
	Time     time.Time      `json:"time"`
	Agent    string         `json:"agent"`
	Fault    string         `json:"fault,omitempty"`
	Decision rails.Decision `json:"decision,omitempty"`
	Call     string         `json:"call,omitempty"`
	Rail     string         `json:"rail,omitempty"`
}

// Log appends to the log. It gives up silently: a hook has nowhere else to complain.
func (s Store) Log(r Record) {
	for _, text := range []*string{&r.Fault, &r.Call, &r.Rail} {
		*text = display.Excerpt(*text, maxField)
	}
	line, err := json.Marshal(r)
	path := filepath.Join(s.Dir, logName)
	if err != nil || os.MkdirAll(s.Dir, 0o700) != nil {
		return
	}
	if info, err := os.Stat(path); err == nil && info.Size() > maxLog {
		_ = os.Rename(path, path+oldSuffix)
	}
	if file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600); err == nil {
		_, _ = file.Write(append(line, '\n'))
		_ = file.Close()
	}
}

// ReadLog returns the latest records of a project, oldest first.
func (s Store) ReadLog() (records []Record) {
	for _, suffix := range []string{oldSuffix, ""} {
		data, _ := os.ReadFile(filepath.Join(s.Dir, logName+suffix)) // no log, no records
		for line := range bytes.Lines(data) {
			var r Record
			if json.Unmarshal(line, &r) == nil {
				records = append(records, r)
			}
		}
	}
	return records
}

func (s Store) firedDir() string { return filepath.Join(s.Dir, "fired") }

// NoteFired keeps the time of a hook as that of an empty file, which costs one system call.
func (s Store) NoteFired(agent, moment string, now time.Time) {
	path := filepath.Join(s.firedDir(), agent+"-"+moment)
	if os.Chtimes(path, now, now) != nil && safefile.Replace(path, nil) == nil {
		_ = os.Chtimes(path, now, now) // at worst it is the time of the write
	}
}

// LastFired returns when each of an agent's hooks last ran in a project.
func (s Store) LastFired(agent string) map[string]time.Time {
	fired := map[string]time.Time{}
	entries, _ := os.ReadDir(s.firedDir()) // no folder, none has fired
	for _, entry := range entries {
		moment, ok := strings.CutPrefix(entry.Name(), agent+"-")
		if info, err := entry.Info(); ok && err == nil {
			fired[moment] = info.ModTime()
		}
	}
	return fired
}
