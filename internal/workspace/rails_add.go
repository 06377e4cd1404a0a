package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"handoff/handoff"
	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/state"
	"handoff/rails"
)

// AddRail adds a standing rail to the instruction file, or to the rule file for some globs, unless it is there already.
func (w *Workspace) AddRail(text string, tags []handoff.Tag, globs []string) (rail rails.Rail, added bool, err error) {
	item := handoff.NewItem(w.cleanArgument(text), tags...)
	if item.IsNone() {
		return rail, false, errors.New("the text says nothing; write the rule as a sentence")
	}
	return w.placeRail(w.Dir, globs, item)
}

var errNameTaken = errors.New("another command has just made a rule file of this name")

func (w *Workspace) placeRail(dir string, globs []string, item handoff.Item) (rail rails.Rail, added bool, err error) {
	for {
		var path, start string
		if len(globs) == 0 {
			path, err = w.RailFile(w.Files(), dir)
		} else {
			path, start, err = w.ScopedRailFile(w.Files(), globs)
		}
		if err == nil {
			rail, added, err = w.addRail(path, start, item)
		}
		if !errors.Is(err, errNameTaken) { // a name that is taken is not chosen again
			return rail, added, err
		}
	}
}

// addRail adds an item to an instruction file, unless the file has the same rail with those guards.
func (w *Workspace) addRail(path, start string, item handoff.Item) (rail rails.Rail, added bool, err error) {
	name := w.Name(path)
	added, err = w.Store.Update(path, func(old []byte) ([]byte, error) {
		if old == nil {
			old = []byte(start)
		} else if !bytes.HasPrefix(old, []byte(start)) {
			return nil, errNameTaken
		}
		before, err := rails.Read(name, old, w.RailOptions())
		if err != nil {
			return nil, err
		}
		data, err := project.WithRail(old, item)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		after, err := rails.Read(name, data, w.RailOptions())
		at := 0
		for at < min(len(before.Rails), len(after.Rails)) && before.Rails[at].Start == after.Rails[at].Start && before.Rails[at].ID == after.Rails[at].ID {
			at++
		}
		if err != nil || at == len(after.Rails) {
			return nil, errors.Join(err, fmt.Errorf("at its place in %s this would not be read as a rail; add it there by hand", name))
		}
		rail = after.Rails[at]
		if slices.ContainsFunc(before.Rails, func(b rails.Rail) bool { return b.ID == rail.ID && slices.Equal(b.Guards, rail.Guards) }) {
			return old, nil
		}
		return data, nil
	})
	return rail, added, err
}

// Kept is a rail that is standing now, or the permissions that are confirmed.
type Kept struct {
	Rail        rails.Rail
	Already     bool
	Permissions []rails.Permission
}

// Keep moves a rail to the instruction file, or confirms a permission.
func (w *Workspace) Keep(wanted string) (kept Kept, err error) {
	n, err := w.name(wanted)
	if err != nil {
		return w.keepArchived(wanted, err)
	}
	files, item := w.Files(), handoff.NewItem(n.text)
	switch standing := slices.IndexFunc(n.rails, func(r rails.Rail) bool { return r.File != files.Handoff.Name }); {
	case len(n.permissions) > 0:
		return Kept{Permissions: n.permissions}, w.confirm(n.permissions)
	case standing >= 0:
		return Kept{Rail: n.rails[standing], Already: true}, nil
	case len(n.rails) > 0:
		for _, written := range files.Doc.Items(handoff.Rails) {
			if written.Start == n.rails[0].Start {
				item = written
			}
		}
	case n.heard[0].Kind == phrase.Permission:
		return kept, errors.New("a typed permission lasts for its session; grant one that outlasts it with `handoff rails allow PATTERN --for 8h`")
	default:
		item = handoff.NewQuote(w.cleanArgument(n.text), n.heard[0].Time.In(w.Now.Location()))
	}
	// It reaches its new place before it leaves the old ones.
	if kept.Rail, _, err = w.placeRail(w.Root, nil, item); err == nil && len(n.rails) > 0 {
		err = w.dropFrom(files.Handoff.Name, n.id)
	}
	if err == nil {
		_ = w.Local().Update(func(local *state.State) { local.Forget(n.id) }) // at worst it binds twice
	}
	return kept, err
}

// keepArchived makes a rail of a finished task standing. If there is none such, it returns notFound.
func (w *Workspace) keepArchived(id string, notFound error) (kept Kept, err error) {
	if _, archive, _ := w.Worktree().Archived(); archive != nil { // one that cannot be read holds nothing
		for _, item := range archive.Items(handoff.Rails) {
			if item.ID() == id {
				kept.Rail, _, err = w.placeRail(w.Root, nil, item)
				return kept, err
			}
		}
	}
	return kept, notFound
}
