package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"time"

	"handoff/internal/display"
	"handoff/internal/project"
	"handoff/rails"
)

const (
	logName   = "hooks.log"
	oldSuffix = ".old"
	maxLog    = 256 << 10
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

// LogFault records a fault for `handoff status`, in the project that holds dir.
func LogFault(host Host, agent, dir string, fault error) {
	if p, err := project.Locate(cmp.Or(dir, "."), host.Env); err == nil {
		appendRecord(p, Record{Time: host.Now, Agent: agent, Fault: fault.Error()})
	}
}

// fault logs an error, and reports whether there was one.
func (h *handler) fault(err error) bool {
	if err != nil {
		h.faulty = true
		appendRecord(h.project, Record{Time: h.Now, Agent: h.client.Name, Fault: err.Error()})
	}
	return err != nil
}

// appendRecord gives up silently: a hook has nowhere else to complain.
func appendRecord(p *project.Project, r Record) {
	for _, text := range []*string{&r.Fault, &r.Call, &r.Rail} {
		*text = display.Excerpt(*text, 500)
	}
	line, err := json.Marshal(r)
	path := filepath.Join(p.Store.Dir, logName)
	if err != nil || os.MkdirAll(p.Store.Dir, 0o700) != nil {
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
func ReadLog(p *project.Project) (records []Record) {
	for _, suffix := range []string{oldSuffix, ""} {
		data, _ := os.ReadFile(filepath.Join(p.Store.Dir, logName+suffix)) // no log, no records
		for line := range bytes.Lines(data) {
			var r Record
			if json.Unmarshal(line, &r) == nil {
				records = append(records, r)
			}
		}
	}
	return records
}

func firedDir(p *project.Project) string { return filepath.Join(p.Store.Dir, "fired") }

// noteFired keeps the time as that of an empty file, which costs one system call.
func (h *handler) noteFired() {
	path := filepath.Join(firedDir(h.project), h.client.Name+"-"+string(h.Moment))
	if os.Chtimes(path, h.Now, h.Now) != nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil && os.WriteFile(path, nil, 0o600) == nil {
		_ = os.Chtimes(path, h.Now, h.Now)
	}
}

// LastFired returns when each of an agent's hooks last ran in a project.
func LastFired(p *project.Project, agent string) map[Moment]time.Time {
	fired := map[Moment]time.Time{}
	entries, _ := os.ReadDir(firedDir(p)) // no folder, none has fired
	for _, entry := range entries {
		moment, ok := strings.CutPrefix(entry.Name(), agent+"-")
		if info, err := entry.Info(); ok && err == nil {
			fired[Moment(moment)] = info.ModTime()
		}
	}
	return fired
}
