package workspace

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/brief"
	"handoff/internal/compose"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/internal/talk"
	"handoff/rails"
)

// Age is how far the work has moved on since the handoff was written.
type Age struct {
	project.Freshness
	Line string // that says so
}

// Age compares the handoff with git. With quick, it leaves out the uncommitted
// files, which take a read of the whole worktree. With an error, it still returns what could be read.
func (w *Workspace) Age(quick bool) (age Age, err error) {
	files := w.Files()
	if files.Doc == nil {
		age.Line = "There is no " + display.Safe(files.Handoff.Name)
		if branch := w.LeftOn(); branch != "" {
			return Age{Line: age.Line + " on this branch. It is on " + branch + ", and the earlier work may belong there."}, nil
		}
		return Age{Line: age.Line + " yet."}, nil
	}
	var uncommitted []string
	if age.Freshness, err = w.Freshness(files.Handoff, files.Doc); err == nil && !quick {
		uncommitted, err = w.Uncommitted()
	}
	facts := []string{"written " + display.Ago(w.Now.Sub(age.Written))}
	if age.Commit != "" {
		facts = append(facts, display.Count(age.Behind, "commit")+" since")
	}
	if w.Repo != nil {
		branch, where := w.Repo.Branch(), "on a detached HEAD"
		if branch != "" {
			where = "on " + branch
		}
		if stamped := w.stamp().Branch; stamped != "" && stamped != branch {
			where += " (written on " + markdown.Clip(markdown.Fold(stamped), 80) + ")"
		}
		facts = append(facts, where, display.Count(len(uncommitted), "uncommitted file"))
	}
	age.Line = display.Safe(files.Handoff.Name + ": " + strings.Join(facts, ", ") + ".")
	if len(linesOf(files.Doc)) == 0 {
		age.Line += " It holds no task."
	}
	return age, err
}

// briefInput leaves out the rails that an agent loads by itself, unless agent is "".
func (w *Workspace) briefInput(files project.Contents, head, agent string) brief.Input {
	in := brief.Input{Head: head, Name: files.Handoff.Name, Doc: files.Doc, Heard: w.Heard(), Home: w.Env.Home, Now: w.Now, TypedHere: w.wasTypedHere}
	in.Set = in.Heard.Over(w.withLent(files.Set), w.RailOptions(), w.Now.Location())
	in.Rails = slices.DeleteFunc(in.Rails, func(r rails.Rail) bool { return r.File == "" })
	in.Permissions = slices.DeleteFunc(in.Permissions, func(p rails.Permission) bool { return p.File == "" })
	in.IsLoaded = func(at rails.Place) bool { return files.IsLoaded(agent, at) }
	return in
}

// Brief returns what a new session is told from the files and the local state alone, or "" if there is nothing to tell.
func (w *Workspace) Brief(agent string, budget brief.Budget) string {
	return w.start(w.briefInput(w.Files(), w.ageLine(), agent), budget)
}

func (w *Workspace) start(in brief.Input, budget brief.Budget) string {
	in.OtherTasks = w.OtherTasks()
	return brief.Start(in, budget)
}

func (w *Workspace) ageLine() string {
	if w.age == "" {
		age, err := w.Age(false)
		if w.age = age.Line; err != nil {
			w.Warn(fmt.Errorf("the freshness line is incomplete: %w", err))
		}
	}
	return w.age
}

// FullBrief is like Brief, and adds what the recent sessions tell. If the last one
// ended without `new`, it briefs from the handoff that `new` would have written.
func (w *Workspace) FullBrief(agent string, budget brief.Budget) string {
	there := w.elsewhere()
	if there == nil {
		return w.fullBrief("", agent, budget)
	}
	defer there.Close()
	return there.fullBrief("This task is in the worktree "+display.Safe(w.Name(there.Root))+". Its ", agent, budget)
}

func (w *Workspace) fullBrief(lead, agent string, budget brief.Budget) string {
	w.takeOver(false)
	head, apart := lead+w.ageLine(), false
	if sessions := w.continued(); len(sessions) > 0 && len(w.previous()) > 0 {
		if rivals := w.rivals(NewOptions{}, sessions[0]); len(rivals) > 0 {
			kept := *w // the guards still go by the file
			kept.local = new(*w.state())
			if apart = !w.warn(kept.leaveOut(rivals)); apart {
				w, head = &kept, head+" It holds another session's task, which is left out here."
			}
		}
	}
	files := w.Files()
	if draft, last := w.forgottenDraft(apart); draft != nil {
		files, _ = w.NewContents(files.Handoff, draft, files.Instructions) // the same faults as before
		head += fmt.Sprintf(" The last session here, active %s, ended without `handoff new`; its state and rails are included below.", display.Ago(w.Now.Sub(last)))
	}
	in := w.briefInput(files, head, agent)
	if files.Doc != nil {
		in.Conversation = w.conversation(apart)
	}
	return w.start(in, budget)
}

// forgottenDraft returns the handoff for the last session and when that ended, or nil if `new` has seen it.
func (w *Workspace) forgottenDraft(apart bool) (*handoff.Document, time.Time) {
	others := w.continued()
	if len(others) == 0 || w.Now.Sub(cmp.Or(others[0].Modified, w.Now)) > unhookedFor {
		return nil, time.Time{}
	}
	seen := []time.Time{w.state().Position(others[0].ID).Upto, w.state().Source.Since}
	if !apart {
		seen = append(seen, w.writtenAt())
	}
	for _, seen := range seen {
		if !hasContentAfter(others[0], seen) {
			return nil, time.Time{}
		}
	}
	last, err := session.Load(others[0].Ref, compose.SessionOptions())
	if w.warn(err) {
		return nil, time.Time{}
	}
	draft, err := w.draft(NewOptions{}, last, w.hear(last, w.state(), nil), w.git())
	w.warn(err)
	return draft.Doc, last.End()
}

// AfterCompaction returns what a summary loses, under a first line.
func (w *Workspace) AfterCompaction(head, agent string, budget brief.Budget) string {
	w.reachWork()
	in := w.briefInput(w.Files(), head, agent)
	if budget.History > 0 {
		in.Typed = talk.Typed(w.Session().Events, in.Heard, w.state().Removed, w.Env.Home)
	}
	return brief.AfterCompaction(in, budget)
}

// ForSummariser returns what a summary must keep, under a first line.
func (w *Workspace) ForSummariser(head string, budget brief.Budget) string {
	return brief.ForSummariser(w.briefInput(w.Files(), head, ""), budget)
}
