package agent

import (
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"handoff/internal/hook"
	"handoff/templates"
)

// notesRequest returns the part of the handoff skill that says how to write notes, so that it has one copy.
func notesRequest(program string) string {
	_, text, _ := strings.Cut(withProgram(templates.Skill(), program), "\n# Write the handoff\n")
	text, _, _ = strings.Cut(text, "\n# ")
	return strings.TrimSpace(text)
}

// program returns how the agent is to call us, which is how `init` wrote it into the allow rule.
func (a Agent) program() string {
	_, missing := exec.LookPath(OnPath)
	if self, err := os.Executable(); err == nil && (missing != nil || a.Detached) {
		return self
	}
	return OnPath
}

// CanAuto reports whether a hook can give the agent one more turn, as `init --auto` needs.
func (a Agent) CanAuto() bool {
	hooks, isCommand := a.installer.(commandHooks)
	return !isCommand || hooks.name(hook.TurnEnd) != ""
}

// AutoAdvice returns what the user should know of `init --auto` with this agent, or "".
func (a Agent) AutoAdvice() string {
	if !a.CanAuto() {
		return a.Title + " cannot be given another turn, so --auto does nothing for it; use the handoff skill there"
	}
	return a.autoAdvice
}

// required returns the events that every installation has.
func (h commandHooks) required() []registration {
	return slices.DeleteFunc(slices.Clone(h.events), func(r registration) bool { return r.moment == hook.TurnEnd })
}

func (h commandHooks) isAuto(content []byte) bool {
	doc, err := h.open(content)
	if err != nil || h.name(hook.TurnEnd) == "" {
		return false
	}
	_, ok := h.serving(doc, h.name(hook.TurnEnd))
	return ok
}

func (h commandHooks) setAuto(content []byte, program string, on bool) ([]byte, error) {
	if !on {
		return h.removeAuto(content)
	}
	wasOn := h.isAuto(content)
	content, err := h.register(content, program, h.events)
	if err != nil || !h.allows {
		return content, err
	}
	doc, err := h.open(content)
	if err != nil {
		return nil, err
	}
	permissions := doc.root.member("permissions")
	if list := permissions.member("allow"); permissions.exists() && permissions.kind() != '{' || list.exists() && list.kind() != '[' {
		return nil, doc.fault(permissions.StartOffset, `"permissions" is not an object with a list in "allow"`)
	}
	rule := "Bash(" + shellWord(program) + ruleEnd
	// A rule can bear no mark. So ours comes and goes with the hook, and one that was there before stays the user's.
	if path := lastRule(doc.root); wasOn && path != nil {
		ours := path[len(path)-1]
		return doc.splice(ours.StartOffset, ours.EndOffset, string(hujson.String(rule))), nil
	}
	return doc.append([]string{"permissions", "allow"}, marshal(rule)), nil
}

// ruleEnd has no wildcard, which would also allow --reset.
const ruleEnd = " new --notes -)"

// lastRule returns the path to the last allow rule that is like ours, or nil.
func lastRule(root node) []node {
	permissions := root.member("permissions")
	list := permissions.member("allow")
	for _, rule := range slices.Backward(list.items()) {
		if text := rule.text(); strings.HasPrefix(text, "Bash(") && strings.Contains(text, OnPath) && strings.HasSuffix(text, ruleEnd) {
			return []node{root, permissions, list, rule}
		}
	}
	return nil
}

// removeAuto takes out our hook at the end of a turn, and its allow rule.
func (h commandHooks) removeAuto(content []byte) ([]byte, error) {
	name := h.name(hook.TurnEnd)
	isTurnEnd := func(event string) bool { return event == name }
	if doc, err := h.open(content); err == nil && h.allows && h.lastAdded(doc.root, isTurnEnd) != nil {
		if path := lastRule(doc.root); path != nil {
			content = doc.delete(path)
		}
	}
	return h.unregister(content, isTurnEnd)
}
