package guard

import (
	"iter"
	"strings"

	"handoff/internal/markdown"
	"handoff/rails"
)

// Call is a tool call, in terms that hold for every agent.
type Call struct {
	Tool    string // the agent's name for it; MCP tools as mcp__server__tool
	Command string // a shell command line
	Dir     string // where it runs, if that is not the event's folder
	Reads   []string
	Edits   []Edit
	Earlier iter.Seq[rails.Step] // as in [rails.Call]
}

// Edit is a change to one file. With neither Content nor Changes, what it does is unknown.
type Edit struct {
	Path    string
	Content *string // all of the new content; empty for a deletion
	Changes []Change
}

// Change replaces text in a file. An empty Old adds New at the end.
type Change struct {
	Old, New string
	All      bool // every occurrence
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
