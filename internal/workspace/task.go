package workspace

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/project"
	"handoff/internal/state"
)

// Task is one handoff of the project.
type Task struct {
	Name, File, Goal, Branch string
	Written                  time.Time
	Current                  bool
}

// Tasks lists those that have a file.
func (w *Workspace) Tasks() (tasks []Task) {
	view := w.Worktree()
	for _, name := range view.Tasks() {
		file, doc, err := view.At(name).Handoff()
		task := Task{Name: name, File: file.Name, Current: name == w.Task}
		if !w.warn(err) && doc != nil {
			stamp, _ := doc.Stamp()
			task.Goal, task.Branch, task.Written = goalOf(doc), stamp.Branch, stamp.At
		}
		if info, err := os.Stat(file.Path); err == nil && task.Written.IsZero() {
			task.Written = info.ModTime()
		}
		tasks = append(tasks, task)
	}
	return tasks
}

func goalOf(doc *handoff.Document) string {
	for _, item := range doc.Items(handoff.Goal) {
		if !item.IsNone() {
			return display.Safe(item.Text)
		}
	}
	return ""
}

// OtherTasks returns a sentence that names the tasks besides the current one, or "".
func (w *Workspace) OtherTasks() string {
	const shown = 12
	var names []string
	for _, name := range w.Worktree().Tasks() {
		if name != w.Task && (name != "" || !w.isEmpty(name)) {
			names = append(names, display.Excerpt(cmp.Or(name, project.DefaultTask), 60))
		}
	}
	if len(names) == 0 {
		return ""
	}
	if len(names) > shown {
		names = append(names[:shown], "and more (`handoff tasks`)")
	}
	return "Other tasks here: " + strings.Join(names, ", ") + ". To work on one: `handoff load --task NAME`."
}

func (w *Workspace) isEmpty(task string) bool {
	_, doc, _ := w.Worktree().At(task).Handoff() // one that cannot be read is still a task
	return doc != nil && len(linesOf(doc)) == 0
}

// linesOf returns the items of a handoff that say something.
func linesOf(doc *handoff.Document) (items []handoff.Item) {
	for _, s := range doc.Sections() {
		items = append(items, s.Items...)
	}
	return slices.DeleteFunc(items, handoff.Item.IsNone)
}

// followTask makes a session's task the current one, unless the user picked another.
func (w *Workspace) followTask(id string) {
	w.warn(w.ReadSettings())
	if name := w.TaskOf(id); !w.pick.IsSet() && name != w.Task {
		w.SetTask(name)
		w.files, w.local, w.heard, w.main, w.age = nil, nil, nil, nil, ""
	}
}

// worksHere reports whether a session's words bear on the current task.
func (w *Workspace) worksHere(id string) bool {
	tasks := w.Local().Notes(id).Tasks()
	name, isNamed := tasks.Names[w.Root]
	return name == w.Task && (isNamed || tasks.Root == "" || !isFolder(tasks.Root))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// TakeUp makes the current task that of the calling agent's session, if there is one.
func (w *Workspace) TakeUp() { w.assign(w.Env.Caller()) }

// assign makes the current task a session's. What it typed and has not written into its former task goes with it.
func (w *Workspace) assign(id string) {
	notes, former := w.Local().Notes(id), w.TaskOf(id)
	if tasks := notes.Tasks(); id == "" || w.IsNoTask || former == w.Task && tasks.Root == w.Root {
		return
	}
	err := notes.SetTask(w.Root, w.Task)
	if former == w.Task {
		return // a project with one task needs no note
	}
	if err == nil {
		err = w.At(former).Local().Update(func(local *state.State) {
			written := local.Position(id).Upto
			local.Typed = slices.DeleteFunc(local.Typed, func(l state.Line) bool { return l.Session == id && isAfter(l.Time, written) })
		})
	}
	if err != nil {
		w.Warn(fmt.Errorf("the session will not keep to this task without --task: %w", err))
	}
}

// elsewhere returns the workspace of the worktree in which the session last wrote its handoff, or nil if that is this one.
func (w *Workspace) elsewhere() *Workspace {
	root := w.Local().Notes(w.followed.ID).Tasks().Root
	if w.followed.ID == "" || root == "" || root == w.Root {
		return nil
	}
	there, err := Open(root, project.Pick{}, w.Env, w.Now)
	if err != nil || there.Store.Dir != w.Store.Dir || there.Root != root {
		return nil
	}
	there.Warn = w.Warn
	there.Follow(w.followed)
	return there
}
