package workspace

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"handoff/internal/guard"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/rails"
)

// AddGuards adds tags to a rail where it stands, and returns it as it then is. The guards that were
// derived for its line are written out first, since a tag ends them. With dry, nothing is written.
func (w *Workspace) AddGuards(wanted string, guards []rails.Guard, dry bool) (rail rails.Rail, changed bool, err error) {
	n, err := w.name(wanted)
	switch {
	case err != nil:
		return rail, false, err
	case len(n.permissions) > 0:
		return rail, false, fmt.Errorf("%s is a permission; give the id of a rail, from `handoff rails`", n.id)
	case len(n.rails) == 0:
		return rail, false, fmt.Errorf("that rail stands in no file yet; write it down with `handoff new` or `handoff rails keep %s`", n.id)
	}
	name := n.rails[0].File
	path, err := w.Writable(w.Path(name))
	if err != nil {
		return rail, false, err
	}
	_, err = w.Store.Update(path, func(old []byte) (data []byte, err error) {
		if data, rail, err = w.guarded(name, old, n.id, guards); err != nil {
			return nil, err
		}
		rail.Folder = n.rails[0].Folder
		if changed = !bytes.Equal(old, data); dry {
			return old, nil
		}
		return data, nil
	})
	return rail, changed, err
}

// Stops reports whether a rail's guards object to a call, whatever the user has asked for. It reads none of the project's files.
func (w *Workspace) Stops(rail rails.Rail, call guard.Call) bool {
	return len(rails.Set{Rails: []rails.Rail{rail}}.Check(w.place().Restate(w.placed(call)), w.Now)) > 0
}

func (w *Workspace) railsIn(name string, data []byte) (rails.Set, error) {
	if w.Path(name) != w.Handoff {
		return rails.Read(name, data, w.RailOptions())
	}
	doc, err := project.File{Name: name, Data: data}.Document()
	if err != nil {
		return rails.Set{}, err
	}
	return rails.ReadHandoff(name, doc, w.RailOptions()), nil
}

// guarded adds the tags, and reads the file back to see that they work and that no other guard is lost.
func (w *Workspace) guarded(name string, old []byte, id string, guards []rails.Guard) ([]byte, rails.Rail, error) {
	before, err := w.railsIn(name, old)
	i := slices.IndexFunc(before.Rails, func(r rails.Rail) bool { return r.ID == id })
	if err != nil || i < 0 {
		return nil, rails.Rail{}, cmp.Or(err, fmt.Errorf("%s has just changed; try again", name))
	}
	rail := before.Rails[i]
	if guards = slices.DeleteFunc(slices.Clone(guards), func(g rails.Guard) bool { return slices.Contains(rail.Guards, g) }); len(guards) == 0 {
		return old, rail, nil
	}
	file, err := markdown.Parse(old)
	if err != nil {
		return nil, rail, err
	}
	at, form := w.tagPlace(file, rail)
	for range 2 { // the first try shows which derived guards the tags end
		var tags strings.Builder
		for _, g := range guards {
			tags.WriteString(" " + g.Tag().String())
		}
		data := file.Encoding.Encode(file.Text[:at] + fmt.Sprintf(form, tags.String()[1:]) + file.Text[at:])
		after, err := w.railsIn(name, data)
		if err != nil {
			return nil, rail, err
		}
		lost := lostGuards(before, after)
		i := slices.IndexFunc(after.Rails, func(r rails.Rail) bool {
			return r.Start <= at && at <= r.End && !slices.ContainsFunc(guards, func(g rails.Guard) bool { return !slices.Contains(r.Guards, g) })
		})
		if i >= 0 && len(lost) == 0 && len(after.Permissions) == len(before.Permissions) {
			return data, after.Rails[i], nil
		}
		guards = append(lost, guards...)
	}
	return nil, rail, fmt.Errorf("a tag would not work at %s:%d; take any [guard off] from that rail, or make it a list item of its own", name, rail.Line)
}

// lostGuards returns, as tags, those of the changed rails that no changed rail has any more.
func lostGuards(before, after rails.Set) (lost []rails.Guard) {
	changed := func(set, other rails.Set) (guards []rails.Guard) {
		for _, rail := range set.Rails {
			if slices.ContainsFunc(other.Rails, func(r rails.Rail) bool {
				return r.ID == rail.ID && r.Line == rail.Line && slices.Equal(r.Guards, rail.Guards)
			}) {
				continue
			}
			for _, g := range rail.Guards {
				if g.Derived = false; !slices.Contains(guards, g) {
					guards = append(guards, g)
				}
			}
		}
		return guards
	}
	kept := changed(after, before)
	return slices.DeleteFunc(changed(before, after), func(g rails.Guard) bool { return slices.Contains(kept, g) })
}

// tagPlace returns where a rail's tags go, and the form in which they are written there.
// One sentence among others gets them in brackets, so that it stays a rail of its own.
func (w *Workspace) tagPlace(file *markdown.File, rail rails.Rail) (at int, form string) {
	end := rail.End
	if w.Path(rail.File) == w.Handoff {
		for _, item := range linesOf(w.Files().Doc) {
			if item.Start == rail.Start {
				end = item.End
			}
		}
	} else if end != file.LineSpan(file.Line(end-1)).End || rail.Start != file.LineSpan(rail.Line).Start {
		if at = markdown.BeforeStop(file.Text[:end]); strings.HasSuffix(file.Text[:at], "])") {
			return at - len(")"), " %s"
		}
		return at, " (%s)"
	}
	text := strings.TrimRight(file.Text[:end], " \t\r\n")
	if strings.HasPrefix(strings.TrimSpace(file.LineText(rail.Line)), "|") {
		text = strings.TrimRight(strings.TrimSuffix(text, "|"), " \t")
	}
	return len(text), " %s"
}
