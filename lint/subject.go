package lint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"handoff/internal/markdown"
	"handoff/internal/project"
)

// subject is one handoff with the instruction files around it.
type subject struct {
	project.Contents
	project  *project.Project
	now      time.Time
	staged   bool
	newOnly  bool
	isStray  bool     // it was only listed among the files to check
	aside    bool     // its task is not the current one
	onlyRule string   // if set, no other applies
	changed  []string // by the commit, if staged

	files     []*source // those that findings may be about
	freshness func() (project.Freshness, error)
}

type source struct {
	project.File
	text     *markdown.File
	disabled []string
}

func load(p *project.Project, opts Options) ([]*subject, error) {
	for _, name := range opts.Files {
		p.Reach(p.Abs(name))
	}
	if !opts.Staged {
		if len(opts.Files) == 0 {
			if err := p.ReachAll(); err != nil {
				return nil, err
			}
		}
		return loadView(p, opts, p.Worktree(), nil)
	}
	if p.Repo == nil {
		return nil, errors.New("--staged needs a git repository; run it inside one, or leave the flag out")
	}
	changed, err := p.Repo.StagedChanges()
	if err != nil {
		return nil, err
	}
	p.ReachNamed(changed)
	return loadView(p, opts, p.Index(), changed)
}

func loadView(p *project.Project, opts Options, view project.View, changed []string) ([]*subject, error) {
	base := subject{project: p, now: cmp.Or(opts.Now, time.Now()), staged: opts.Staged, newOnly: opts.NewOnly, changed: changed}
	var err error
	if base.Contents, err = view.Contents(); err != nil {
		return nil, err
	}
	if len(opts.Files) == 0 {
		if base.Doc == nil && opts.Handoff != "" && !opts.Staged {
			return nil, fmt.Errorf("%s does not exist; check the path, or write it with `handoff new`", opts.Handoff)
		}
		s, err := base.about(append([]project.File{base.Handoff}, base.Instructions...))
		if err != nil || opts.Handoff != "" {
			return []*subject{s}, err
		}
		others, err := base.otherTasks(view)
		return slices.Concat(others, base.conflictedArchive(view), []*subject{s}), err
	}
	subjects := make([]*subject, len(opts.Files))
	for i, name := range opts.Files {
		if subjects[i], err = base.named(view, name); err != nil {
			return nil, err
		}
	}
	return subjects, nil
}

// conflictedArchive returns the archive if it may hold an unresolved merge, as after two branches have finished a task.
func (s subject) conflictedArchive(view project.View) []*subject {
	// Lint needs no archive, so one that is missing or cannot be read is no fault.
	file, err := view.Named(s.project.Archive())
	if err != nil || !bytes.Contains(file.Data, []byte("<<<<<<< ")) {
		return nil
	}
	s.onlyRule = conflictMarker().id
	archive, err := s.about([]project.File{file})
	if err != nil {
		return nil
	}
	return []*subject{archive}
}

func (s subject) otherTasks(view project.View) (subjects []*subject, err error) {
	for _, task := range view.Tasks() {
		if task == s.project.Task {
			continue
		}
		other := s
		other.project, other.aside = s.project.At(task), true
		file, doc, err := view.At(task).Handoff()
		if err == nil {
			other.Contents, err = other.project.NewContents(file, doc, s.Instructions)
		}
		if err != nil {
			return nil, err
		}
		checked, err := other.about([]project.File{file})
		if err != nil {
			return nil, err
		}
		subjects = append(subjects, checked)
	}
	return subjects, nil
}

// named returns the subject for a file that the user named: an instruction file, or else a handoff.
func (s subject) named(view project.View, name string) (*subject, error) {
	file, err := view.Named(name)
	if err != nil {
		return nil, err
	}
	checked, others := []project.File{file}, s.Instructions
	if s.isInstructions(file) {
		if checked, err = view.Instruction(file); err != nil {
			return nil, err
		}
		for i, f := range checked {
			if known := s.File(f.Name); known.Path != "" {
				checked[i] = known // with who loads it
			} else {
				others = append(slices.Clip(others), f)
			}
		}
	} else {
		if current := s.project; file.Path != current.Handoff {
			s.project = current.AtFile(file.Path)
			s.aside, s.isStray = !s.project.IsNoTask, s.project.IsNoTask
		}
		s.Handoff = file
		if s.Doc, err = file.Document(); err != nil {
			return nil, err
		}
	}
	if s.Contents, err = s.project.NewContents(s.Handoff, s.Doc, others); err != nil {
		return nil, err
	}
	return s.about(checked)
}

func (s subject) isInstructions(file project.File) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(filepath.Base(file.Path)), ".")
	return file.Path != s.Handoff.Path && (s.File(file.Name).Path != "" || stem == "CLAUDE" || stem == "AGENTS" || stem == "GEMINI")
}

func (s subject) about(files []project.File) (*subject, error) {
	for _, file := range files {
		if file.Global {
			continue
		}
		text, err := markdown.Parse(file.Data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
		s.files = append(s.files, &source{file, text, disabledRules(text)})
	}
	s.freshness = sync.OnceValues(func() (project.Freshness, error) { return s.project.Freshness(s.Handoff, s.Doc) })
	return &s, nil
}

func disabledRules(text *markdown.File) (ids []string) {
	for _, b := range text.Blocks {
		if b.Kind != markdown.Comment || b.Depth > 0 || b.Quote {
			continue
		}
		if list, ok := strings.CutPrefix(text.CommentText(b), "handoff-disable "); ok {
			ids = append(ids, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
		}
	}
	return ids
}

func (s *subject) source(name string) *source {
	if i := slices.IndexFunc(s.files, func(f *source) bool { return f.Name == name }); i >= 0 {
		return s.files[i]
	}
	return nil
}

// checksHandoff reports whether there is a handoff, and findings may be about it.
func (s *subject) checksHandoff() bool { return s.Doc != nil && s.source(s.Handoff.Name) != nil }
