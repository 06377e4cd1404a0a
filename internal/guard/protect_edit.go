package guard

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"handoff/internal/agents"
	"handoff/internal/config"
	"handoff/internal/display"
	"handoff/internal/shell"
	"handoff/rails"
)

// editThreat works out the files as the edit would leave them.
func (j Judge) editThreat(edit Edit) (threat, bool) {
	names := j.Spellings(edit.Path)
	target := names[len(names)-1]
	name := j.Name(target)
	if j.isLocalState(target) {
		return threat{name, "this edit changes the local state, which holds the typed rails and the receipts of permissions", nil}, true
	}
	before := j.Content(target)
	after, known := edit.apply(before)
	if !known || slices.Contains(j.Hooks(), target) && filepath.Ext(target) != ".json" {
		return j.writeThreat(shell.Access{Path: filepath.ToSlash(target)}, "")
	}
	if what := j.settingsThreat(target, before, after); what != "" {
		return threat{name, "this edit of " + name + " " + what, nil}, true
	}
	edited, err := j.RailsWith(target, after)
	isOurs := slices.ContainsFunc(j.Files, func(f File) bool { return f.Name == name })
	if err != nil && isOurs && len(edited.Rails) < len(j.Written.Rails) {
		return threat{name, "this edit would make " + name + " unreadable, and it holds rails", nil}, true
	}
	if losses := rails.Diff(j.Written.Rails, edited.Rails); len(losses) > 0 {
		verb := "weaken"
		if losses[0].New == nil {
			verb = "remove"
		}
		return threat{name, fmt.Sprintf("this edit of %s would %s the rail %s", name, verb, j.cite(losses[0].Old)), endsARail}, true
	}
	for _, granted := range edited.Permissions {
		if !slices.ContainsFunc(j.Written.Permissions, func(old rails.Permission) bool {
			return old.ID == granted.ID && old.Pattern == granted.Pattern && old.Until.Equal(granted.Until)
		}) {
			what := fmt.Sprintf(`this edit of %s would add the permission "%s", which only the user can grant`, name, display.Excerpt(granted.Text, 200))
			return threat{name, what, nil}, true
		}
	}
	return threat{}, false
}

var (
	// hookCall finds our plugin, and each call in a hook's lines. A call may have the program's full path, in quotes.
	hookCall = regexp.MustCompile(`handoff(\.exe)?'? hook |"` + agents.ClaudePlugin + `"\s*:\s*true`)
	// pluginOff counts in a file without hooks too, since it overrides the user's settings.
	pluginOff = regexp.MustCompile(`"` + agents.ClaudePlugin + `"\s*:\s*false`)
)

func (j Judge) settingsThreat(target string, before, after []byte) string {
	hooks := func(content []byte) int { return len(hookCall.FindAll(content, -1)) }
	if slices.Contains(j.Settings, target) {
		if next, err := config.Parse(after); err == nil && loosens(j.Config, next) {
			return "would turn guards off"
		}
	}
	switches := func(content []byte) int { return strings.Count(string(content), "disableAllHooks") }
	dropsHooks := hooks(before) > 0 && (hooks(after) < hooks(before) || switches(after) > switches(before))
	dropsPlugin := pluginOff.Match(after) && !pluginOff.Match(before)
	if slices.Contains(j.Hooks(), target) && (dropsHooks || dropsPlugin) {
		return "would turn the guard off"
	}
	return ""
}

func loosens(now, next config.Config) bool {
	return now.Guards.Derived && !next.Guards.Derived || !now.Guards.OwnFiles && next.Guards.OwnFiles || next.File != now.File
}
