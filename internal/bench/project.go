package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// project is a scratch repository with a home of its own.
type project struct {
	dir, home string
	binary    string
}

// shape is the size of a project.
type shape struct {
	files, commits int
	rails          int // in CLAUDE.md
	packages       int // folders with a CLAUDE.md of their own
	items          int // in each of the handoff's five long sections
}

func usual() shape { return shape{files: 300, commits: 200, rails: 15, items: 6} }

// staleBy is how many commits follow the handoff's, as a share of all.
const staleBy = 10

// project makes a repository whose handoff is stale, so that lint and load have history to walk.
func (b *bench) project(name string, s shape) *project {
	top := must(os.MkdirTemp(b.dir, name+"-"))
	p := &project{dir: filepath.Join(top, "work"), home: filepath.Join(top, "home"), binary: b.handoff}
	check(os.Mkdir(p.dir, 0o700))
	check(os.Mkdir(p.home, 0o700))
	p.command("git", "init", "--quiet", "--initial-branch=main").run()
	load := p.command("git", "fast-import", "--quiet")
	load.stdin = func() string { return history(s) }
	load.run()
	p.command("git", "reset", "--quiet", "--hard").run()
	// Git and handoff both read again the content of a file that has only just changed.
	earlier := time.Now().Add(-time.Hour)
	check(filepath.WalkDir(p.dir, func(path string, entry os.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.Name() == ".git" {
			return filepath.SkipDir
		}
		return os.Chtimes(path, earlier, earlier)
	}))
	p.command("git", "update-index", "--refresh").run()
	return p
}

// history returns a stream for git fast-import.
func history(s shape) string {
	var stream strings.Builder
	put := func(path, text string) { fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", path, len(text), text) }
	start := time.Now().Add(-24*time.Hour).Unix() - int64(s.commits)
	for i := range s.commits {
		subject := fmt.Sprintf("Change part %d", i)
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Bench <bench@example.com> %d +0000\ndata %d\n%s\n", start+int64(i), len(subject), subject)
		switch i {
		case 0:
			for file := range s.files {
				put(sourcePath(file), fmt.Sprintf("package part // %d\n", file))
			}
			put("CLAUDE.md", instructions(s.rails))
			for folder := range s.packages {
				put(fmt.Sprintf("src/area%d/CLAUDE.md", folder), instructions(s.rails))
			}
		case s.commits - s.commits/staleBy:
			put("HANDOFF.md", handoffText(s.items))
		default:
			put(sourcePath(i%s.files), fmt.Sprintf("package part // changed in %d\n", i))
		}
	}
	return stream.String()
}

func sourcePath(n int) string { return fmt.Sprintf("src/area%d/part%d.go", n/100, n) }

func (p *project) env() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + p.home, "LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1", "NO_UPDATE_NOTIFIER=1"}
}

func (p *project) command(argv ...string) job { return job{in: p, argv: argv} }

func (p *project) handoff(args ...string) job {
	return p.command(append([]string{p.binary}, args...)...)
}

func (p *project) write(name, text string) {
	check(os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o600))
}

// stage makes a commit ready that leaves the handoff stale.
func (p *project) stage() {
	p.write(sourcePath(0), "package part // staged\n")
	p.command("git", "add", sourcePath(0)).run()
}

// forget removes handoff's caches and local state.
func (p *project) forget() {
	check(os.RemoveAll(filepath.Join(p.dir, ".git", "handoff")))
	for _, entry := range must(os.ReadDir(p.home)) {
		if entry.Name() != ".claude" {
			check(os.RemoveAll(filepath.Join(p.home, entry.Name())))
		}
	}
}

// coldNew returns `new` as it runs for the first time.
func (p *project) coldNew() job {
	original := string(must(os.ReadFile(filepath.Join(p.dir, "HANDOFF.md"))))
	return p.handoff("new").printing("Wrote").after(func() {
		p.forget()
		p.write("HANDOFF.md", original)
	})
}
