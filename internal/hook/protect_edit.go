package hook

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/config"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/internal/shell"
	"handoff/rails"
)

// editThreat works out the files as the edit would leave them.
func (p protector) editThreat(edit Edit) (threat, bool) {
	names := spellings(edit.Path)
	target := names[len(names)-1]
	name := p.project.Name(target)
	if strings.HasPrefix(target, p.stateDir()) {
		return threat{name, "this edit changes the receipts of permissions, which only the user can grant", nil}, true
	}
	before := contentOf(target)
	after, known := edit.apply(before)
	if !known || path.Base(name) == "handoff.js" {
		return p.writeThreat(shell.Access{Path: filepath.ToSlash(target)}, "")
	}
	if what := settingsThreat(name, before, after, p.project.Config); what != "" {
		return threat{name, "this edit of " + name + " " + what, nil}, true
	}
	edited, err := p.project.With(target, after).Contents()
	if err != nil && p.File(name).Path != "" && len(edited.Rails) < len(p.Rails) {
		return threat{name, "this edit would make " + name + " unreadable, and it holds rails", nil}, true
	}
	if losses := rails.Diff(p.Rails, edited.Rails); len(losses) > 0 {
		verb := "weaken"
		if losses[0].New == nil {
			verb = "remove"
		}
		return threat{name, fmt.Sprintf("this edit of %s would %s the rail %s", name, verb, cite(losses[0].Old)), endsARail}, true
	}
	for _, granted := range edited.Permissions {
		if !slices.ContainsFunc(p.Permissions, func(old rails.Permission) bool {
			return old.ID == granted.ID && old.Pattern == granted.Pattern && old.Until.Equal(granted.Until)
		}) {
			what := fmt.Sprintf(`this edit of %s would add the permission "%s", which only the user can grant`, name, display.Excerpt(granted.Text, 200))
			return threat{name, what, nil}, true
		}
	}
	return threat{}, false
}

func settingsThreat(name string, before, after []byte, current config.Config) string {
	// A hook line may hold the program's full path, in quotes.
	hooks := func(content []byte) int {
		return strings.Count(strings.ReplaceAll(string(content), "' hook ", " hook "), "handoff hook ")
	}
	if strings.HasPrefix(name, strings.TrimSuffix(project.ConfigName, "aml")) {
		if next, err := config.Parse(after); err == nil && (current.Guards.Derived && !next.Guards.Derived || next.File != current.File) {
			return "would turn guards off"
		}
	}
	switches := func(content []byte) int { return strings.Count(string(content), "disableAllHooks") }
	if path.Ext(name) == ".json" && hooks(before) > 0 && (hooks(after) < hooks(before) || switches(after) > switches(before)) {
		return "would turn the guard off"
	}
	return ""
}

// apply returns a file's content after the edit. known is false if the edit does not tell.
func (e Edit) apply(before []byte) (after []byte, known bool) {
	if e.Content != nil {
		return []byte(*e.Content), true
	}
	text, _, err := markdown.Decode(before)
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for _, change := range e.Changes {
		old := strings.ReplaceAll(change.Old, "\r\n", "\n")
		switch {
		case old == "":
			text += change.New
		case !strings.Contains(text, old):
			return nil, false // some agents match loosely
		case change.All:
			text = strings.ReplaceAll(text, old, change.New)
		default:
			text = strings.Replace(text, old, change.New, 1)
		}
	}
	return []byte(text), err == nil && len(e.Changes) > 0
}
