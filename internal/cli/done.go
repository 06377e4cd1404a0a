package cli

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
)

func doneCommand() command {
	return command{
		name: "done", operands: "ID|TEXT", least: 1, most: -1,
		usage:       "close a step or question",
		description: "Give the start of its id, or enough of its text. It is ticked now, and leaves at the next `handoff new`.",
		run:         runDone,
	}
}

func runDone(in *invocation) error {
	p, err := in.open()
	if err != nil {
		return err
	}
	var closed handoff.Item
	_, err = in.editHandoff(func(doc *handoff.Document) error {
		open := slices.DeleteFunc(append(doc.Items(handoff.Next), doc.Items(handoff.Questions)...), func(item handoff.Item) bool { return item.Done })
		entries := make([]entry, len(open))
		for i, item := range open {
			entries[i] = entry{item.ID(), item.Text}
		}
		i, err := pick("open step or question", entries, strings.Join(in.operands(), " "), true)
		if err != nil {
			return err
		}
		closed = open[i]
		return doc.Tick(closed)
	})
	if err == nil {
		in.out.line("Closed in %s: %s", in.out.bold(p.Name(p.Handoff)), display.Excerpt(closed.Text, 200))
	}
	return err
}

// entry is something that the user can name by its id.
type entry struct{ id, text string }

// pick returns the index of the first entry that the user means: by its whole
// text, the start of its id or, if byPart is set, a part of its text.
func pick(what string, entries []entry, wanted string, byPart bool) (int, error) {
	wanted = strings.ToLower(markdown.Fold(wanted))
	candidates, cause := entries, fmt.Sprintf("no %s matches %q", what, wanted)
	for _, matches := range []func(entry) bool{
		func(e entry) bool { return strings.ToLower(e.text) == wanted },
		func(e entry) bool { return strings.HasPrefix(e.id, wanted) },
		func(e entry) bool { return byPart && strings.Contains(strings.ToLower(e.text), wanted) },
	} {
		found := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return wanted == "" || !matches(e) })
		if len(found) == 0 {
			continue
		}
		if !slices.ContainsFunc(found, func(e entry) bool { return e.id != found[0].id }) {
			return slices.Index(entries, found[0]), nil
		}
		candidates, cause = found, fmt.Sprintf("%q is ambiguous: it matches %d", wanted, len(found))
		break
	}
	if len(candidates) == 0 {
		return 0, fmt.Errorf("%s, as there is none; check that this is the right project", cause)
	}
	list := ""
	for _, e := range candidates[:min(len(candidates), 12)] {
		list += fmt.Sprintf("\n  %s  %s", e.id, display.Excerpt(e.text, 66))
	}
	return 0, fmt.Errorf("%s; give one of these ids:%s", cause, list)
}
