package audit

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/session"
)

// File is a file that a summary may cite.
type File struct {
	Name     string
	Data     []byte
	IsMemory bool
}

// Files returns the instruction and memory files that a session could have read.
// It returns none for a session of another project, whose files are not here.
func Files(p *project.Project, contents project.Contents, s *session.Session) (files []File) {
	if dir, err := filepath.EvalSymlinks(s.Dir); s.Dir != "" && (err != nil || !p.Holds(dir)) {
		return nil
	}
	for _, f := range contents.Instructions {
		files = append(files, File{Name: f.Name, Data: f.Data})
	}
	root := p.Root
	if p.Repo != nil && filepath.Base(p.Repo.CommonDir) == ".git" {
		root = filepath.Dir(p.Repo.CommonDir) // worktrees share one memory
	}
	folder := filepath.Join(p.Env.ClaudeProject(root), "memory")
	entries, _ := os.ReadDir(folder) // without it, a claim about memory is unverifiable
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() && info.Size() <= markdown.MaxSize && strings.HasSuffix(entry.Name(), ".md") {
			if data, err := os.ReadFile(filepath.Join(folder, entry.Name())); err == nil {
				files = append(files, File{entry.Name(), data, true})
			}
		}
	}
	return files
}

type file struct {
	File
	passages func() []claim
}

func readFiles(files []File) []file {
	read := make([]file, len(files))
	for i, f := range files {
		read[i] = file{f, sync.OnceValue(func() []claim {
			text, _, _ := markdown.Decode(f.Data) // one that cannot be read backs nothing
			return passages(text, session.General)
		})}
	}
	return read
}
