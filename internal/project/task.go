package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"handoff/internal/config"
	"handoff/internal/display"
	"handoff/internal/githook"
	"handoff/internal/safefile"
)

// DefaultTask is what people call the task whose name is "".
const DefaultTask = "default"

// Pick is how the user named the handoff, if they did.
type Pick struct {
	File string
	Task *string
	// MayBeNew allows a task that has no file yet.
	MayBeNew bool
}

// IsSet reports whether the user named one.
func (p Pick) IsSet() bool { return p.File != "" || p.Task != nil }

func (p *Project) stem() string { return strings.TrimSuffix(p.Default, filepath.Ext(p.Default)) }

// Archive returns the path of the file that takes what leaves the tasks.
func (p *Project) Archive() string { return p.stem() + archiveEnd }

const archiveEnd = ".archive.md"

// TaskGlob returns a pattern for the paths of the named tasks.
func (p *Project) TaskGlob() string { return p.stem() + "-*.md" }

// taskIn returns the name of the named task that a path would hold, or "".
func (p *Project) taskIn(path string) string {
	prefix := filepath.Base(p.stem()) + "-"
	name, isMarkdown := strings.CutSuffix(filepath.Base(path), ".md")
	hasPrefix := len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
	if filepath.Dir(path) != filepath.Dir(p.Default) || !isMarkdown || !hasPrefix || strings.HasSuffix(path, archiveEnd) {
		return ""
	}
	return name[len(prefix):]
}

func (p *Project) isTaskFile(path string) bool {
	return path == p.Default || path == p.Archive() || p.taskIn(path) != ""
}

// Tasks returns the names of the tasks that have a file, the default one first.
func (v View) Tasks() (names []string) {
	dir := filepath.Dir(v.p.Default)
	for _, name := range v.list(dir) {
		path := filepath.Join(dir, name)
		task := v.p.taskIn(path)
		isNamedTask := task != "" && !safefile.IsDir(path) && !isLink(path)
		if path == v.p.Default || isNamedTask {
			names = append(names, task)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// SavedTasks returns the names of the tasks that may have saved versions, the default one first.
func (p *Project) SavedTasks() []string {
	names := []string{""}
	for _, file := range p.Store.Saved() {
		if name := p.taskIn(filepath.Join(filepath.Dir(p.Default), file)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func isLink(path string) bool { return safefile.RealPath(path) != path }

// TaskPath returns the file of a task, which may not exist.
func (p *Project) TaskPath(name string) string {
	if name == "" || p.Default == "" {
		return p.Default
	}
	path := p.stem() + "-" + name + ".md"
	if found := findFold(filepath.Dir(path), filepath.Base(path)); found != "" {
		return found
	}
	return path
}

// SetTask makes a task the current one.
func (p *Project) SetTask(name string) {
	if p.Handoff = p.TaskPath(name); isLink(p.Handoff) {
		p.Handoff = p.Default
	}
	p.Task = p.taskIn(p.Handoff)
}

// At returns the project with another task as its current one.
func (p *Project) At(task string) *Project {
	other := *p
	other.SetTask(task)
	return &other
}

// AtFile returns the project with a file as its current handoff: a named task, or else the default one.
func (p *Project) AtFile(path string) *Project {
	other := *p
	if other.Handoff, other.Task = path, p.taskIn(path); other.Task == "" {
		other.Default, other.IsNoTask = path, path != p.Default
	}
	return &other
}

// TaskOf returns the name of the task that a session works on in this worktree.
func (p *Project) TaskOf(session string) string {
	if session == "" {
		return ""
	}
	return p.Local().Notes(session).Tasks().Names[p.Root]
}

func (p *Project) pickTask(name string, mayBeNew bool) error {
	known := p.Worktree().Tasks()
	path := p.TaskPath(name)
	switch isKnown := slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, name) }); {
	case isKnown:
	case name == "" || name == DefaultTask:
		name = ""
	case !isPlainName(name):
		return fmt.Errorf("%q cannot name a task; use up to %d letters, digits, - and _", name, longestTaskName)
	case safefile.Exists(path):
		return fmt.Errorf("%s is a link or a folder; move it away, or choose another name", p.Name(path))
	case !mayBeNew:
		if saved, _ := p.Store.History(path); len(saved) == 0 { // else it can be restored
			return unknownTask(name, known)
		}
	}
	p.SetTask(name)
	return nil
}

// longestTaskName is in characters, and keeps a task's file name readable.
const longestTaskName = 60

// isPlainName reports whether a name can be taken neither for a flag, a path nor the archive.
func isPlainName(name string) bool {
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_.", r)
	}
	if strings.ContainsAny(name[:1], ".-") || strings.HasSuffix(name+".md", archiveEnd) {
		return false
	}
	return utf8.RuneCountInString(name) <= longestTaskName && !strings.ContainsFunc(name, isOdd)
}

func unknownTask(name string, known []string) error {
	known = slices.DeleteFunc(known, func(k string) bool { return k == "" })
	if near := config.Suggest(name, known); near != "" {
		return fmt.Errorf("there is no task %q; did you mean %q?", name, near)
	}
	return fmt.Errorf("there is no task %q; use one of %s, or start it with `handoff new --task %s`", name, strings.Join(append(known, DefaultTask), ", "), name)
}

// HideLike keeps a file that is about to be made out of git, if git ignores another one.
func (p *Project) HideLike(path, other string) error {
	if p.Repo == nil || path == other || safefile.Exists(path) || !p.Holds(path) {
		return nil
	}
	hidden, err := p.Repo.Ignored(p.Name(other))
	if !hidden {
		return err
	}
	if hidden, err = p.Repo.Ignored(p.Name(path)); !hidden && err == nil {
		err = p.Store.Apply(githook.Exclude(p.Repo.CommonDir, p.Name(path)))
	}
	if err != nil {
		return fmt.Errorf("git ignores %s, and would take %s; list that in .gitignore too (%w)", p.Name(other), p.Name(path), err)
	}
	return nil
}

// Command returns the command line that does something to the current handoff.
func (p *Project) Command(name string) string {
	switch {
	case p.Task != "":
		return "handoff " + name + " --task " + display.Word(p.Task)
	case p.IsNoTask:
		return "handoff " + name + " --file " + display.Word(p.Name(p.Handoff))
	}
	return "handoff " + name
}
