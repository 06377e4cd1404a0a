package lint

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/project"
)

// Fix mends the handoffs on disk as far as a program can: it adds missing
// sections at the end, and moves the oldest dated decisions and dead ends of
// one that is too long to an archive beside it. In instruction files it writes
// the new names of renamed paths. It describes each change.
func Fix(opts Options) ([]string, error) {
	p, err := open(opts)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	opts.Staged = false
	subjects, err := load(p, opts)
	if err != nil {
		return nil, err
	}
	var changes []string
	for _, s := range subjects {
		renamed, err := s.fixPaths()
		if changes = append(changes, renamed...); err != nil {
			return changes, err
		}
		if !s.checksHandoff() || !s.isMeantAsHandoff() {
			continue
		}
		var made []string
		_, err = p.Store.Update(s.Handoff.Path, func(old []byte) (_ []byte, err error) {
			if s.Doc, err = (project.File{Name: s.Handoff.Name, Data: old}).Document(); err != nil {
				return nil, err
			}
			made, err = s.fix()
			return s.Doc.Bytes(), err
		})
		if err != nil {
			return changes, err
		}
		changes = append(changes, made...)
	}
	return changes, nil
}

func (s *subject) fixPaths() (changes []string, err error) {
	dead, err := s.deadPaths()
	if err != nil {
		return nil, err
	}
	for _, file := range s.files {
		var edits []markdown.Edit
		var made []string
		for _, d := range dead {
			if d.file == file.Name && d.edit.Text != "" {
				edits = append(edits, d.edit)
				made = append(made, fmt.Sprintf("%s:%d: changed %s to %s", d.file, d.line, file.text.Slice(d.edit.Span), d.edit.Text))
			}
		}
		if len(edits) == 0 || len(file.text.Conflicts) > 0 {
			continue
		}
		fixed, err := file.text.Apply(edits...)
		if err != nil {
			return changes, fmt.Errorf("%s: %w", file.Name, err)
		}
		changed, err := s.project.Store.Update(file.Path, func(old []byte) ([]byte, error) {
			if !bytes.Equal(old, file.Data) {
				return old, nil // the offsets are of another text
			}
			return fixed.Encoding.Encode(fixed.Text), nil
		})
		if err != nil {
			return changes, err
		}
		if changed {
			changes = append(changes, slices.Compact(made)...)
		}
	}
	return changes, nil
}

// isMeantAsHandoff keeps `lint --fix *.md` from adding sections to a README.
func (s *subject) isMeantAsHandoff() bool {
	name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(s.Handoff.Name))
	_, stamped := s.Doc.Stamp()
	return !s.isStray || stamped > 0 || strings.Contains(name, "handoff") || strings.Contains(name, "handover")
}

func (s *subject) enabled(id string) bool {
	return s.project.Config.Rules[id] != "off" && !slices.Contains(s.source(s.Handoff.Name).disabled, id)
}

func (s *subject) fix() (changes []string, err error) {
	if len(s.Doc.Conflicts()) > 0 {
		return nil, nil // either side may hold what seems to be missing
	}
	for _, kind := range []handoff.Kind{handoff.State, handoff.Next, handoff.Rails, handoff.Permissions, handoff.DeadEnds} {
		if s.enabled("missing-"+string(kind)) && s.lacks(kind) {
			if err := s.Doc.AppendTitled(kind.Title()); err != nil {
				return nil, err
			}
			changes = append(changes, fmt.Sprintf("%s: added the section %s", s.Handoff.Name, kind.Title()))
		}
	}
	if !s.enabled("too-long") {
		return changes, nil
	}
	oldest := s.oldest()
	if len(oldest) == 0 {
		return changes, nil
	}
	if err := s.project.ToArchive("", s.Doc, oldest); err != nil {
		return nil, err
	}
	return append(changes, fmt.Sprintf("%s: moved %d old lines to %s; `%s` brings them back", s.Handoff.Name, len(oldest), s.project.Name(s.project.Archive()), s.project.Command("undo"))), s.Doc.Remove(oldest...)
}

// oldest returns as many dated decisions and dead ends as bring the handoff within its limit, or none if those from before today cannot.
func (s *subject) oldest() []handoff.Item {
	items := slices.DeleteFunc(append(s.Doc.Items(handoff.Decisions), s.Doc.Items(handoff.DeadEnds)...), func(item handoff.Item) bool {
		return item.Date() == "" || item.Date() >= s.now.Format(time.DateOnly)
	})
	slices.SortStableFunc(items, func(a, b handoff.Item) int { return cmp.Compare(a.Date(), b.Date()) })
	n := 0
	if excess := s.excess(); excess > 0 {
		const emptied = 2 * len("None recorded.\r\n")
		for excess += emptied; n < len(items) && excess > 0; n++ {
			excess -= utf8.RuneCountInString(s.Doc.Text()[items[n].Start:items[n].End])
		}
		if excess > emptied {
			return nil
		}
	}
	return items[:n]
}
