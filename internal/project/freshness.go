package project

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"handoff/handoff"
	"handoff/internal/markdown"
)

// Freshness is how far the work has moved on since a handoff's state was written.
type Freshness struct {
	Written   time.Time
	Commit    string // the commit that it was written at; "" if git cannot tell
	Behind    int    // first-parent commits since that one
	Committed bool   // this state is part of the current history
	Merged    bool   // and came into it from another branch
}

// Field is a labelled value in a handoff, such as "Branch: main".
type Field struct {
	Value string
	Line  int
}

// Freshness compares a handoff with the history.
func (p *Project) Freshness(file File, doc *handoff.Document) (Freshness, error) {
	stamp, stampLine := doc.Stamp()
	f := Freshness{Written: stamp.At}
	if info, err := os.Stat(file.Path); err == nil && f.Written.IsZero() {
		f.Written = info.ModTime()
	}
	if p.Repo == nil || !p.Holds(file.Path) {
		return f, nil
	}
	if stampLine > 0 {
		return p.stampedFreshness(file, stamp, f)
	}
	committed, ok, err := p.Repo.ReadAt("HEAD", file.Name, markdown.MaxSize)
	if err != nil {
		return f, err
	}
	if ok && bytes.Equal(withoutCR(committed.Data), withoutCR(file.Data)) {
		change, known, err := p.Repo.LastChange(file.Name)
		if err != nil {
			return f, err
		}
		if f.Committed = true; known {
			f.Written, f.Commit, f.Behind = change.Commit.Time, change.Commit.Hash, change.Behind
			f.Merged = change.Commit.Merge || strings.Contains(change.Commit.Subject, "(#")
		}
	}
	if _, stated := StatedFields(doc); stated.Value != "" {
		return p.sinceCommit(stated.Value, f)
	}
	return f, nil
}

func (p *Project) stampedFreshness(file File, stamp handoff.Stamp, f Freshness) (Freshness, error) {
	_, encoding, err := markdown.Decode(file.Data)
	if err != nil {
		return f, err
	}
	needle := encoding.Encode("at=" + stamp.At.UTC().Format(time.RFC3339))[len(encoding.Encode("")):]
	change, ok, err := p.Repo.Introduced(file.Name, needle)
	if err != nil || !ok {
		return p.sinceCommit(stamp.Head, f)
	}
	f.Commit, f.Behind, f.Committed = change.Commit.Hash, change.Behind, true
	if !stamp.Updated.IsZero() && !change.Commit.Merge && change.Commit.Time.Sub(stamp.At) > 24*time.Hour {
		return p.sinceCommit(stamp.Head, f) // the stamp is younger than the state that it dates
	}
	// Two stamps of one second differ in their heads.
	if committed, _, err := p.Repo.ReadAt("HEAD", file.Name, markdown.MaxSize); err != nil || !bytes.Contains(withoutCR(committed.Data), []byte(stamp.Head)) {
		return p.sinceCommit(stamp.Head, Freshness{Written: f.Written})
	}
	return f, nil
}

// sinceCommit counts from a commit if it is an ancestor. One that a rebase or squash lost tells nothing.
func (p *Project) sinceCommit(rev string, f Freshness) (Freshness, error) {
	if rev == "" {
		return f, nil
	}
	commit, ok, err := p.Repo.Resolve(rev)
	if err != nil || !ok {
		return f, err
	}
	behind, ancestor, err := p.Repo.Behind(commit.Hash)
	if ancestor {
		f.Commit, f.Behind = commit.Hash, behind
	}
	return f, err
}

// withoutCR also drops NULs, so that UTF-16 compares like ASCII.
func withoutCR(data []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r"), nil), []byte{0}, nil)
}

var fieldPattern = sync.OnceValue(func() *regexp.Regexp {
	const qualifier = `(?:(?:current|git|working|active|last|latest|head|at|as of)\s+)*`
	return regexp.MustCompile(`(?i)(?:^|[|·,;]\s*)(?:[-*+>]\s+)?[*_]*` + qualifier +
		`(branch|分支|ブランチ|브랜치|rama|branche|ветка|commit|head|提交|コミット|커밋|коммит)(?:\s+(?:hash|sha))?[*_]*\s*[:：|][*_]*\s*(` +
		"`[^`]+`" + `|[^\s|,;]+)(\s+[\p{L}\p{N}])?`)
})

// StatedFields returns the first branch and the first commit that a person labelled as the current ones.
func StatedFields(doc *handoff.Document) (branch, commit Field) {
	if _, line := doc.Stamp(); line > 0 {
		return branch, commit // the stamp is newer than any prose
	}
	const top = 200 // further down, fields tell of other work
	fenced, number := false, 0
	for line := range strings.Lines(doc.Text()) {
		line = strings.TrimSpace(line[:min(len(line), 400)])
		if number++; number > top {
			break
		}
		if strings.HasPrefix(line, "```") {
			fenced = !fenced
		}
		if fenced || !strings.ContainsAny(line, ":：|") || !mayHoldField(strings.ToLower(line)) {
			continue
		}
		for _, m := range fieldPattern().FindAllStringSubmatch(line, -1) {
			field := Field{strings.Trim(m[2], "`*_.\"'"), number}
			isHex := len(field.Value) >= 7 && strings.Trim(field.Value, "0123456789abcdef") == ""
			isProse := m[3] != "" && !strings.HasPrefix(m[2], "`")
			switch label := strings.ToLower(m[1]); {
			case strings.Contains("commit head 提交 コミット 커밋 коммит", label): //nolint:gocritic // the label is looked up in the list
				if isHex && commit.Line == 0 {
					commit = field
				}
			case branch.Line == 0 && !isProse && !strings.Contains(line[:max(strings.Index(line, m[2]), 0)], "| "+m[1]+" | ") ||
				branch.Line == 0 && m[2][0] == '`':
				if !strings.ContainsAny(field.Value, " <>{}[]*()") {
					branch = field
				}
			}
		}
	}
	return branch, commit
}

// mayHoldField spares most files the cost of compiling the pattern.
func mayHoldField(line string) bool {
	return strings.Contains(line, "branch") || strings.Contains(line, "commit") || strings.Contains(line, "head") ||
		strings.Contains(line, "rama") || strings.ContainsAny(line, "支提ブコ브커вк")
}

// Uncommitted lists the changed and untracked paths, but for the tasks and their archive.
func (p *Project) Uncommitted() ([]string, error) {
	if p.Repo == nil {
		return nil, nil
	}
	paths, err := p.Repo.Dirty()
	return slices.DeleteFunc(paths, func(name string) bool { return p.isTaskFile(p.Path(name)) }), err
}
