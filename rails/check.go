package rails

import (
	"cmp"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"handoff/internal/shell"
)

// Call is a tool call that is about to be made. Any field may be empty.
type Call struct {
	Tool         string   // its name
	Command      string   // a shell command line; it is parsed, never run
	Edits, Reads []string // paths

	// Root is the project's folder, from which path patterns start, and Dir is where the call is made.
	// Both are absolute, and either stands in for the other. With neither, a relative path starts
	// from the root, and a guard stops an absolute one that it would stop under any root.
	Root, Dir string
	Home      string // from which patterns with ~/ start
	// Branch returns the branch checked out in a folder. It is called only where the answer depends on it.
	Branch func(dir string) string
	// Earlier yields what the session did before, the latest first. It is used only for a guard with Without.
	Earlier iter.Seq[Step]
	// Leads returns where a path leads through links, or "" if that is the path itself.
	Leads func(path string) string
}

// Stop is one part of a call that a guard objects to.
type Stop struct {
	Rail    Rail
	Guard   Guard
	Subject string // the one command, path or tool that matched
}

// Check returns what the guards make of a call, the strongest decision first.
// Nothing lifts a deny; an ask is lifted by a confirmed permission that has not ended at now.
func (s Set) Check(call Call, now time.Time) []Stop {
	call.Root, call.Dir = cmp.Or(call.Root, call.Dir, "."), cmp.Or(call.Dir, call.Root, ".")
	var stops []Stop
	// Without a guard, the call is not even parsed.
	parse := sync.OnceValues(call.parts)
	for _, rail := range s.Rails {
		for _, guard := range rail.Guards {
			parts, line := parse()
			matches := call.matcherIn(rail.Folder, guard.On, guard.Pattern, false)
			for _, p := range parts {
				applies := p.on == guard.On && matches(p) && call.meets(rail.Folder, guard, p, line)
				if applies && (guard.Decision == Deny || !s.permits(call, p, guard, now)) {
					stops = append(stops, Stop{rail, guard, p.subject(call.Root)})
				}
			}
		}
	}
	// Backwards by name, "deny" comes before "ask".
	slices.SortStableFunc(stops, func(a, b Stop) int { return cmp.Compare(b.Guard.Decision, a.Guard.Decision) })
	return stops
}

// part is one thing that a call does.
type part struct {
	on      Action
	command shell.Command
	access  shell.Access
	tool    string
}

func (p part) subject(root string) string {
	if p.on == OnRun {
		return p.command.String()
	}
	return p.tool + strings.TrimPrefix(p.access.Path, filepath.ToSlash(root)+"/")
}

func (c Call) parts() ([]part, shell.Script) {
	var parts []part
	if c.Tool != "" {
		parts = append(parts, part{on: OnTool, tool: c.Tool})
	}
	var script shell.Script
	if c.Command != "" {
		script = shell.Parse(c.Command, shell.Place{Dir: filepath.ToSlash(c.Dir), Home: filepath.ToSlash(c.Home), Branch: c.Branch})
	}
	for _, command := range script.Commands {
		parts = append(parts, part{on: OnRun, command: command})
	}
	add := func(on Action, accesses []shell.Access, names []string) {
		const mostLinks = 200 // each costs a look at the disk
		for i, access := range accesses {
			parts = append(parts, part{on: on, access: access})
			if c.Leads != nil && i < mostLinks {
				if access.Path = c.leads(access); access.Path != "" {
					parts = append(parts, part{on: on, access: access})
				}
			}
		}
		for _, name := range names {
			if !filepath.IsAbs(name) {
				name = filepath.Join(c.Dir, name)
			}
			parts = append(parts, part{on: on, access: shell.Access{Path: path.Clean(filepath.ToSlash(name))}})
		}
	}
	add(OnEdit, script.Writes, c.Edits)
	add(OnRead, script.Reads, c.Reads)
	return parts, script
}

func (c Call) leads(access shell.Access) string {
	followed, name := access.Path, ""
	if access.Entry {
		followed, name = path.Split(followed)
	}
	if target := c.Leads(filepath.Clean(followed)); target != "" {
		return path.Join(filepath.ToSlash(target), name)
	}
	return ""
}

// matcher compiles a pattern. For a permission it must cover all that a part does; for a guard, any of it.
func (c Call) matcher(on Action, pattern string, whole bool) func(part) bool {
	switch on {
	case OnRun:
		parsed := compiled(pattern)
		if whole {
			return func(p part) bool { return parsed.Covers(p.command) }
		}
		return func(p part) bool { return parsed.Matches(p.command) }
	case OnTool:
		return func(p part) bool { return matchName(strings.ToLower(pattern), strings.ToLower(p.tool)) }
	default:
		return func(p part) bool { return c.matchPath(pattern, p, whole) }
	}
}

// Target returns the branch that a guard is about, or "" if it names none.
func (g Guard) Target() string {
	words := slices.DeleteFunc(strings.Fields(g.Pattern), func(word string) bool { return word[0] == '-' })
	isPushToBranch := g.On == OnRun && len(words) > 3 && words[0] == "git" && words[1] == "push" // git push REMOTE BRANCH
	if isPushToBranch && words[len(words)-1] != "*" {
		return words[len(words)-1]
	}
	return g.Branch
}

// patterns spares a replay of many calls from parsing the same few again.
// A Guard is a plain value that callers build and compare, so it cannot hold its own.
var patterns sync.Map

func compiled(text string) shell.Pattern {
	if known, ok := patterns.Load(text); ok {
		return known.(shell.Pattern)
	}
	pattern, _ := shell.ParsePattern(text) // one that does not parse matches nothing
	patterns.Store(text, pattern)
	return pattern
}
