package project

import (
	"bytes"
	"os"
	"slices"
	"strings"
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
			f.Merged = change.Commit.Merge || strings.Contains(change.Commit.Subject, "(#") // a squashed pull request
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
	byteOrderMark := encoding.Encode("")
	needle := encoding.Encode("at=" + stamp.At.UTC().Format(time.RFC3339))[len(byteOrderMark):]
	change, ok, err := p.Repo.Introduced(file.Name, needle)
	if err != nil || !ok {
		return p.sinceCommit(stamp.Head, f)
	}
	f.Commit, f.Behind, f.Committed = change.Commit.Hash, change.Behind, true
	// `new` has kept the date of an old state, so the commit that brought the stamp is younger than what it dates.
	isCommittedLate := change.Commit.Time.Sub(stamp.At) > 24*time.Hour
	if !stamp.Updated.IsZero() && !change.Commit.Merge && isCommittedLate {
		return p.sinceCommit(stamp.Head, f)
	}
	// Two stamps of one second differ in their heads.
	committed, _, err := p.Repo.ReadAt("HEAD", file.Name, markdown.MaxSize)
	if err != nil || !bytes.Contains(withoutCR(committed.Data), []byte(stamp.Head)) {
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

// Uncommitted lists the changed and untracked paths, but for the tasks and their archive.
func (p *Project) Uncommitted() ([]string, error) {
	if p.Repo == nil {
		return nil, nil
	}
	paths, err := p.Repo.Dirty()
	return slices.DeleteFunc(paths, func(name string) bool { return p.isTaskFile(p.Path(name)) }), err
}
