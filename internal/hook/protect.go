package hook

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/config"
	"handoff/internal/markdown"
	"handoff/internal/phrase"
	"handoff/internal/project"
	"handoff/internal/shell"
	"handoff/rails"
)

// protector finds the calls that would remove a rail or grant a permission.
type protector struct {
	project *project.Project
	project.Contents
}

type threat struct {
	subject, what string
	asked         phrase.Terms // an order with these terms asks for it; nil if none can
}

// tripwires returns guards that match at least every call in which the protector would find a threat.
func (p protector) tripwires() []rails.Guard {
	guards := []rails.Guard{{On: rails.OnRun, Pattern: "handoff*"}}
	paths := []string{"*.md", "*.MD", ".handoff.y*ml", filepath.Join(p.project.Store.Dir, "state"), p.Handoff.Path}
	paths = append(paths, hookFiles[:]...)
	for _, file := range p.Instructions {
		paths = append(paths, file.Path)
	}
	// Settings for all projects lie outside this one.
	for _, path := range append(paths, "/**/settings*.json", "/**/hooks.json") {
		guards = append(guards, rails.Guard{On: rails.OnEdit, Pattern: filepath.ToSlash(path)})
	}
	return guards
}

func (p protector) threat(raw Call, call rails.Call) (threat, bool) {
	for _, edit := range raw.Edits {
		if t, ok := p.editThreat(edit); ok {
			return t, true
		}
	}
	if raw.Command == "" {
		return threat{}, false
	}
	script := shell.Parse(raw.Command, shell.Place{Dir: filepath.ToSlash(call.Dir), Home: filepath.ToSlash(call.Home)})
	for _, command := range script.Commands {
		if t, ok := p.commandThreat(command); ok {
			return t, true
		}
	}
	for _, write := range script.Writes {
		if t, ok := p.writeThreat(write, raw.Command); ok {
			return t, true
		}
	}
	return threat{}, false
}

var endsARail = phrase.Terms{"=delete", "=rule"}

func (p protector) commandThreat(command shell.Command) (threat, bool) {
	args := command.Args
	if len(args) == 0 || strings.TrimSuffix(args[0], ".exe") != "handoff" || slices.ContainsFunc(args, func(arg string) bool { return arg == "--help" || arg == "-h" || arg == "--dry-run" }) {
		return threat{}, false
	}
	t := threat{subject: command.String()}
	has := func(words ...string) bool {
		return !slices.ContainsFunc(words, func(word string) bool {
			return !slices.Contains(args, word) && !slices.Contains(args, strings.TrimPrefix(word, "-"))
		})
	}
	switch {
	case has("rails", "allow"):
		t.what = "grants a permission, which only the user can do"
	case has("rails", "keep"):
		t.what = "makes a rail standing or confirms a permission, which only the user can do"
	case has("rails", "drop"):
		t.what, t.asked = "removes a rail", endsARail
	case has("new", "--reset") && slices.ContainsFunc(p.Rails, func(r rails.Rail) bool { return r.Voice == handoff.User && r.File == p.Handoff.Name }):
		t.what, t.asked = "ends the rails that the user typed for this task", phrase.Terms{"reset"}
	case has("init", "--remove"):
		t.what = "turns the guard off"
	}
	t.what = "`" + shown(t.subject, 160) + "` " + t.what
	return t, !strings.HasSuffix(t.what, "` ")
}

// writeThreat judges a shell command's write, of which only the place is known.
func (p protector) writeThreat(write shell.Access, line string) (threat, bool) {
	target := spellings(filepath.FromSlash(write.Path))
	hits := func(file string) bool {
		file = filepath.ToSlash(file)
		return slices.ContainsFunc(target, func(written string) bool {
			written = filepath.ToSlash(written)
			return file != "" && (expandsTo(written, file) || write.Tree && strings.HasPrefix(file, written+"/"))
		})
	}
	for _, file := range append([]project.File{p.Handoff}, p.Instructions...) {
		if !hits(file.Path) {
			continue
		}
		if strings.Contains(line, "[allow") || strings.Contains(line, "[guard off]") {
			return threat{file.Name, "this command writes a permission into " + file.Name + ", which only the user can grant", nil}, true
		}
		if !write.Append && p.holdsRails(file) {
			return threat{file.Name, "this command rewrites or removes " + file.Name + ", which holds rails", phrase.TermsOf("`" + filepath.Base(file.Name) + "`")}, true
		}
	}
	for _, name := range hookFiles {
		if file := filepath.Join(p.project.Root, name); hits(file) && !write.Append && callsUs(file) {
			return threat{name, "this command rewrites or removes " + name + ", which turns the guard on", nil}, true
		}
	}
	state := filepath.Join(p.project.Store.Dir, "state")
	if hits(filepath.Join(p.project.Root, project.ConfigName)) || strings.HasPrefix(filepath.FromSlash(write.Path), state) {
		return threat{write.Path, "this command changes " + shown(p.project.Name(filepath.FromSlash(write.Path)), 160) + ", which decides what is guarded", nil}, true
	}
	return threat{}, false
}

// expandsTo goes name by name, so that a folder such as [id] also stands for itself.
func expandsTo(glob, file string) bool {
	return slices.EqualFunc(strings.Split(glob, "/"), strings.Split(file, "/"), func(pattern, name string) bool {
		matches, _ := path.Match(pattern, name) // a bad glob matches only itself
		return matches || pattern == name
	})
}

// contentOf returns nil for a file that is missing, could block a reader, or is too large to be one of ours.
func contentOf(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > markdown.MaxSize {
		return nil
	}
	data, _ := os.ReadFile(path) // one that cannot be read is empty
	return data
}

// hookFiles are where the agents keep a project's hooks.
var hookFiles = [...]string{".claude/settings.json", ".claude/settings.local.json", ".codex/hooks.json", ".gemini/settings.json", ".opencode/plugins/handoff.js"}

func callsUs(path string) bool { return strings.Contains(string(contentOf(path)), "handoff") }

// holdsRails also counts a file that only imports the one that does.
func (p protector) holdsRails(file project.File) bool {
	return slices.ContainsFunc(p.Rails, func(r rails.Rail) bool { return r.File == file.Name }) || len(file.Imports) > 0 && len(p.Standing.Rails) > 0
}

// editThreat works out the files as the edit would leave them.
func (p protector) editThreat(edit Edit) (threat, bool) {
	names := spellings(edit.Path)
	target := names[len(names)-1]
	name := p.project.Name(target)
	if strings.HasPrefix(target, filepath.Join(p.project.Store.Dir, "state")) {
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
			return threat{name, fmt.Sprintf(`this edit of %s would add the permission "%s", which only the user can grant`, name, shown(granted.Text, 200)), nil}, true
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
	if path.Ext(name) == ".json" && hooks(before) > 0 &&
		(hooks(after) < hooks(before) || strings.Count(string(after), "disableAllHooks") > strings.Count(string(before), "disableAllHooks")) {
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
