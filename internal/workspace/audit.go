package workspace

import (
	"os"
	"path/filepath"
	"strings"

	"handoff/internal/audit"
	"handoff/internal/session"
)

// Auditor returns the auditor of the session's summaries.
func (w *Workspace) Auditor() *audit.Auditor {
	return audit.New(w.Session(), w.Heard(), w.citable(w.Session()))
}

// citable returns the instruction and memory files that a session could have read.
// It returns none for a session of another project, whose files are not here.
func (w *Workspace) citable(s *session.Session) (files []audit.File) {
	if dir, err := filepath.EvalSymlinks(s.Dir); s.Dir != "" && (err != nil || !w.Holds(dir)) {
		return nil
	}
	for _, f := range w.Files().Instructions {
		files = append(files, audit.File{Name: f.Name, Data: f.Data})
	}
	folder := filepath.Join(session.ClaudeProject(w.Env, w.MainRoot()), "memory") // worktrees share one memory
	entries, _ := os.ReadDir(folder)                                              // without it, a claim about memory is unverifiable
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ".md") || !entry.Type().IsRegular() {
			continue
		}
		if data := (disk{}).Content(filepath.Join(folder, entry.Name())); data != nil {
			files = append(files, audit.File{Name: entry.Name(), Data: data, IsMemory: true})
		}
	}
	return files
}
