package workspace

import (
	"cmp"
	"slices"

	"handoff/internal/guard"
	"handoff/internal/project"
	"handoff/internal/session"
	"handoff/rails"
)

// ReachCall has the instruction files read of the folders that a call touches. It reads
// none of them yet, and returns the folders that have any.
func (w *Workspace) ReachCall(call guard.Call) []string {
	w.reach(w.place().Touched(w.placed(call)))
	return w.Nested()
}

func (w *Workspace) reach(paths []string) {
	if w.Reach(paths...) {
		w.files, w.main = nil, nil
	}
}

// reachWork does the same for the folders in which the session has lately worked.
func (w *Workspace) reachWork() {
	const lately = 4 << 20 // bytes of transcript: more than one context holds
	s, err := session.Load(w.Session().Ref, session.Options{Work: true, Tail: lately})
	if err != nil {
		return // reading what was said has told of it
	}
	var touched []string
	for _, e := range slices.Backward(s.Events) {
		if e.IsToolCall() {
			touched = append(touched, w.place().Touched(callOf(e, cmp.Or(s.Dir, w.Root)))...)
		}
	}
	w.reach(touched)
}

// checkout is the main checkout, as a linked worktree sees it.
type checkout struct {
	*Workspace
	// lent holds its private and uncommitted rails, which git does not bring along.
	lent []rails.Rail
}

// mainCheckout has no workspace if this is the main one.
func (w *Workspace) mainCheckout() *checkout {
	if w.main != nil {
		return w.main
	}
	own := w.Files()
	if w.main = new(checkout); w.MainRoot() == w.Root {
		return w.main
	}
	main, err := Open(w.MainRoot(), project.Pick{}, w.Env, w.Now)
	if w.warn(err) {
		return w.main
	}
	defer main.Close()
	main.Warn, main.Agent, main.followed.ID = w.Warn, w.Agent, w.Session().ID
	for _, folder := range w.Nested() {
		main.Reach(main.Path(folder))
	}
	lent := without(main.hear(new(session.Session), main.state(), nil).Over(main.Files().Set, w.RailOptions(), w.Now.Location()).Rails, own.Rails)
	if len(lent) > 0 {
		committed, _ := main.Head().Contents() // what cannot be read there counts as uncommitted
		lent = without(lent, slices.DeleteFunc(committed.Rails, func(r rails.Rail) bool { return committed.File(r.File).Global }))
	}
	for i, rail := range lent {
		lent[i].File = w.Name(main.Path(cmp.Or(rail.File, main.Files().Handoff.Name)))
	}
	*w.main = checkout{main, lent}
	return w.main
}

func without(all, known []rails.Rail) []rails.Rail {
	return slices.DeleteFunc(all, func(r rails.Rail) bool {
		return slices.ContainsFunc(known, func(k rails.Rail) bool {
			return k.ID == r.ID && k.Folder == r.Folder && slices.Equal(k.Guards, r.Guards)
		})
	})
}

// withLent adds the main checkout's rails to those of this worktree's files.
func (w *Workspace) withLent(set rails.Set) rails.Set {
	set.Rails = slices.Concat(set.Rails, w.mainCheckout().lent)
	return set
}
