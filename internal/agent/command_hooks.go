package agent

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/hook"
)

// commandHooks installs into the JSON that several agents share:
// {"hooks": {EVENT: [{"hooks": [{"type": "command", "command": LINE}]}]}}.
type commandHooks struct {
	agent    string
	events   []registration
	label    string // for an agent that would otherwise show the whole line beside each notice
	comments bool   // the agent allows them in this file
	windows  windowsForm
	allows   bool // the file also takes the rule that lets the notes be written unasked
}

// registration is one of an agent's events that calls us, for every tool and source.
// The one for [hook.TurnEnd] is installed only by `init --auto`.
type registration struct {
	name    string
	moment  hook.Moment
	timeout int // in the agent's unit; 0 leaves its default
}

type hookGroup struct {
	Hooks []hookEntry `json:"hooks"`
}

type hookEntry struct {
	Name    string `json:"name,omitempty"`
	Type    string `json:"type"`
	Command string `json:"command"`
	Windows string `json:"commandWindows,omitempty"`
	Timeout int    `json:"timeout,omitempty"`
}

// lineMark ends each line that we install, and tells it from one that the user wrote.
const lineMark = " # added by handoff init"

// hookLine is committed to projects and outlives any version of ours, so it
// must not change. It prints no error and exits 0 whatever becomes of the
// program. Without one, cat spares the agent a broken pipe.
func hookLine(program, agent string) string { return shellCommand(program, agent) + lineMark }

func shellCommand(program, agent string) string {
	return "{ " + shellWord(program) + " hook " + agent + " || cat >/dev/null; } 2>/dev/null || true"
}

func shellWord(program string) string {
	if program == OnPath {
		return program
	}
	return "'" + strings.ReplaceAll(filepath.ToSlash(program), "'", `'\''`) + "'"
}

func (h commandHooks) moment(name string) hook.Moment {
	if i := slices.IndexFunc(h.events, func(r registration) bool { return r.name == name }); i >= 0 {
		return h.events[i].moment
	}
	return ""
}

func (h commandHooks) name(moment hook.Moment) string {
	if i := slices.IndexFunc(h.events, func(r registration) bool { return r.moment == moment }); i >= 0 {
		return h.events[i].name
	}
	return ""
}

// callSite is a hook that runs us.
type callSite struct {
	path    []node // the root, "hooks", the event, the group, its "hooks", the entry
	command node
	added   bool // by init, not by the user
	partial bool // a matcher keeps some tools or sources from it
}

// callSites returns the hooks of an event that run us.
func (h commandHooks) callSites(root, hooks, event node) (sites []callSite) {
	for _, group := range event.items() {
		entries, matcher := group.member("hooks"), group.member("matcher").text()
		for _, entry := range entries.items() {
			command := entry.member("command")
			line := command.text()
			added := strings.HasSuffix(line, lineMark)
			if strings.Contains(line, " hook "+h.agent) && strings.Contains(line, OnPath) {
				sites = append(sites, callSite{
					path: []node{root, hooks, event, group, entries, entry}, command: command,
					added: added, partial: matcher != "" && matcher != "*",
				})
			}
		}
	}
	return sites
}

// serving returns the hook that an event always calls us through.
func (h commandHooks) serving(doc *document, name string) (callSite, bool) {
	hooks := doc.root.member("hooks")
	for _, site := range h.callSites(doc.root, hooks, hooks.member(name)) {
		if site.added || !site.partial {
			return site, true
		}
	}
	return callSite{}, false
}

// open parses a file and checks the parts that we would add to.
func (h commandHooks) open(content []byte) (*document, error) {
	doc, err := parseDocument(content, h.comments)
	if err != nil {
		return nil, err
	}
	hooks := doc.root.member("hooks")
	if hooks.exists() && hooks.kind() != '{' {
		return nil, doc.fault(hooks.StartOffset, `"hooks" is not an object`)
	}
	for _, r := range h.events {
		if event := hooks.member(r.name); event.exists() && event.kind() != '[' {
			return nil, doc.fault(event.StartOffset, `"`+r.name+`" is not a list`)
		}
	}
	return doc, nil
}

func (h commandHooks) add(content []byte, program string) ([]byte, error) {
	return h.register(content, program, h.required())
}

func (h commandHooks) register(content []byte, program string, events []registration) ([]byte, error) {
	for _, r := range events {
		doc, err := h.open(content)
		if err != nil {
			return nil, err
		}
		entry := h.entry(r, program)
		switch site, ok := h.serving(doc, r.name); {
		case !ok:
			content = doc.append([]string{"hooks", r.name}, marshal(hookGroup{[]hookEntry{entry}}))
		case site.added:
			content = site.update(doc, entry)
		}
	}
	return content, nil
}

// update returns the file with the hook's lines up to date, and with all else that the user set in it.
func (site callSite) update(doc *document, want hookEntry) []byte {
	const field = "commandWindows"
	edited, windows := *doc, site.path[len(site.path)-1].member(field)
	if want.Windows != "" && !windows.exists() {
		indent, _ := doc.indentAt(site.command.start)
		member := "," + doc.newline() + indent + `"` + field + `": ` + string(marshal(want.Windows))
		edited.text = string(doc.splice(site.command.EndOffset, site.command.EndOffset, member))
	}
	for _, old := range slices.Backward(site.path[len(site.path)-1].items()) { // so that the offsets hold
		line := want.Command
		if old.key == field {
			line = want.Windows
		}
		if line != "" && line != old.text() && strings.HasSuffix(old.text(), lineMark) {
			edited.text = string(edited.splice(old.StartOffset, old.EndOffset, string(marshal(line))))
		}
	}
	return []byte(edited.text)
}

// remove looks at every event, since another version may have registered others.
func (h commandHooks) remove(content []byte) ([]byte, error) {
	content, err := h.removeAuto(content)
	if err != nil {
		return nil, err
	}
	return h.unregister(content, func(string) bool { return true })
}

func (h commandHooks) unregister(content []byte, wanted func(event string) bool) ([]byte, error) {
	// A file without a line of ours is none of our business, even if it is broken.
	for bytes.Contains(content, []byte(lineMark)) {
		doc, err := parseDocument(content, h.comments)
		if err != nil {
			return nil, err
		}
		path := h.lastAdded(doc.root, wanted)
		if path == nil {
			break
		}
		// Its matcher does not keep a group alive.
		if entries := path[4]; len(entries.items()) == 1 {
			path = path[:4]
		}
		content = doc.delete(path)
	}
	return content, nil
}

func (h commandHooks) lastAdded(root node, wanted func(event string) bool) (path []node) {
	for _, hooks := range root.items() {
		if hooks.key != "hooks" {
			continue
		}
		for _, event := range hooks.items() {
			for _, site := range h.callSites(root, hooks, event) {
				if site.added && wanted(event.key) {
					path = site.path
				}
			}
		}
	}
	return path
}

func (h commandHooks) inspect(content []byte) (present, missing []string, err error) {
	doc, err := h.open(content)
	if err != nil {
		return nil, nil, err
	}
	for _, r := range h.required() {
		if _, ok := h.serving(doc, r.name); ok {
			present = append(present, r.name)
		} else {
			missing = append(missing, r.name)
		}
	}
	return present, missing, nil
}
