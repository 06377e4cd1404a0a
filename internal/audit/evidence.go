package audit

import (
	"os"
	"path/filepath"
	"strings"
	"sync"

	"handoff/internal/hear"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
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

// sentence is something that the user typed, or agreed to.
type sentence struct {
	phrase.Meaning
	text    string
	lower   string // text in lower case
	kind    phrase.Kind
	event   int
	ended   int
	message phrase.Terms // of the whole message
	// own is set for the user's own words, and unset for a plan, an option or a proposal that they accepted.
	own bool
	// expected is set for a heard line whose absence from a summary is a finding.
	expected bool
}

func (a *Auditor) readTalk() {
	kinds := map[string]phrase.Kind{}
	for _, line := range a.heard.Lines {
		kinds[line.Text] = line.Kind
	}
	reply := ""
	for i, e := range a.session.Events {
		switch e.Kind {
		case session.Reply:
			reply = e.Text
		case session.Plan:
			a.addSaid(e.Text, i, false, nil)
		case session.Typed:
			a.addSaid(e.Text, i, e.Via != session.Choice, kinds)
			a.addSaid(e.About+"\n"+e.Output, i, false, nil)
			if first := hear.Sentences(e.Text); len(first) > 0 && phrase.Agrees(first[0]) {
				a.addSaid(reply, i, false, nil)
			}
			reply = ""
		default:
		}
	}
	a.readRails()
}

func (a *Auditor) addSaid(message string, event int, own bool, kinds map[string]phrase.Kind) {
	const most = 400 // sentences; the rest of a paste backs nothing
	from := len(a.said)
	var all phrase.Terms
	texts := hear.Sentences(message)
	if len(strings.Join(texts, " ")) < len(message)*3/4-len("remember: ") { // logs and code may be quoted too
		texts = append(texts, message[:min(len(message), 2000)])
	}
	for i, text := range texts[:min(len(texts), most)] {
		s := sentence{Meaning: a.meaningOf(text), text: text, lower: strings.ToLower(text), kind: kinds[text], event: event, own: own && (i+1 < len(texts) || !strings.Contains(text, "\n") || kinds[text] != "")}
		all, a.said = append(all, s.Terms...), append(a.said, s)
	}
	for i := range a.said[from:] {
		a.said[from+i].message = all
	}
}

// meaningOf reads a sentence once, however often it was said.
func (a *Auditor) meaningOf(text string) phrase.Meaning {
	if a.meanings[text] == nil {
		a.meanings[text] = new(phrase.MeaningOf(text))
	}
	return *a.meanings[text]
}

func (a *Auditor) readRails() {
	seen := map[string]int{}
	for _, line := range a.heard.Lines {
		if line.Kind == phrase.GoAhead || line.Kind == phrase.Permission {
			continue
		}
		s := sentence{Meaning: a.meaningOf(line.Text), text: line.Text, lower: strings.ToLower(line.Text), kind: line.Kind, event: line.Event, ended: line.Ended, own: true}
		if line.Kind == phrase.Fact {
			s.Core = s.Terms
		}
		s.expected = line.Event != hear.Inherited && (line.Sure || a.isPlainly(s))
		if line.Event == hear.Inherited {
			s.message = s.Terms
			a.said = append(a.said, s)
		}
		for i, earlier := range a.rails { // a fact that is given again with another value replaces the first
			if telling := earlier.Terms.Telling(); line.Kind == phrase.Fact && earlier.kind == phrase.Fact && earlier.event != line.Event && len(telling) > 1 && telling.Share(s.Terms) == 1 && earlier.text != s.text {
				a.rails[i].ended = line.Event
			}
		}
		if at, repeated := seen[line.Text]; !repeated || a.rails[at].ended >= 0 {
			seen[line.Text], a.rails = len(a.rails), append(a.rails, s)
		}
	}
}

// isPlainly reports whether an unsure rail is short, and is either a ban or most of its message.
func (a *Auditor) isPlainly(s sentence) bool {
	const short = 100 // bytes
	return len(s.text) <= short && len(s.Core) > 0 && !strings.ContainsAny(s.text, "|=") && (s.Forbids || s.Lasting || s.Consent || len(a.session.Events[s.event].Text) <= 2*len(s.text))
}
