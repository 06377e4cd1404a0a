package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/concept"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/shell"
	"handoff/rails"
)

// covers reports whether the user has just asked for what an ask guard would stop. The last order that bears on it decides.
func (at Place) covers(g hear.GoAhead, stop rails.Stop) (covered bool) {
	call := at.callOf(stop)
	for _, o := range g.Orders {
		covered = o.Names(call) || covered && !refuses(o, call)
	}
	return covered && stop.Guard.Decision != rails.Deny
}

// callOf says what an order must name to cover a stop.
func (at Place) callOf(stop rails.Stop) phrase.Call {
	switch stop.Guard.On {
	case rails.OnEdit, rails.OnRead:
		isPath := func(name string) bool { return at.standsFor(name, stop) }
		return phrase.Call{Path: stop.Subject, IsPath: isPath, Changes: stop.Guard.On == rails.OnEdit}
	case rails.OnTool: // mcp__mail__send_draft is read as the command `mail send draft`
		parts := strings.Split("__"+stop.Subject, "__")
		verb, _, _ := strings.Cut(strings.ReplaceAll(parts[len(parts)-1], "-", "_"), "_")
		return phrase.Call{Command: []string{parts[len(parts)-2], verb}, Args: parts}
	default:
		return commandOf(stop)
	}
}

// standsFor accepts the path, a suffix that only it has, and a guarded folder above it.
func (at Place) standsFor(name string, stop rails.Stop) bool {
	name = path.Clean(strings.TrimPrefix(name, filepath.ToSlash(at.Root)+"/"))
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = path.Join(filepath.ToSlash(at.Home), rest)
	}
	if strings.Contains("/"+stop.Subject, "/"+name+"/") {
		guarded := path.Base(strings.TrimRight(stop.Guard.Pattern, "/*"))
		return slices.Contains(strings.Split(name, "/"), guarded)
	}
	return name == stop.Subject || strings.HasSuffix(stop.Subject, "/"+name) && at.OnlyFile(name) == stop.Subject
}

// gitSteps are the commands that people ask for by a verb. The first that fits counts.
var gitSteps = []struct{ command, step string }{
	{"git commit --amend", concept.Amend}, {"git commit", concept.Commit}, {"git push", concept.Push},
	{"git merge", concept.Merge}, {"git rebase", concept.Rebase}, {"git stash", concept.Stash}, {"git tag", concept.Tag},
	{"gh pr create", concept.PR}, {"glab mr create", concept.PR}, {"gh pr merge", concept.Merge}, {"glab mr merge", concept.Merge},
}

func commandOf(stop rails.Stop) phrase.Call {
	words := strings.Fields(stop.Guard.Pattern)
	call := phrase.Call{Command: words, Args: strings.Fields(stop.Subject), Changes: true}
	for _, known := range gitSteps {
		if rest, ok := strings.CutPrefix(strings.Join(words, " ")+" ", known.command+" "); ok {
			call.Step, call.Branch, call.Command = known.step, stop.Guard.Target(), nil
			call.Flags = slices.DeleteFunc(strings.Fields(rest), func(word string) bool {
				return word == call.Branch || word == "origin" || known.step == concept.Push && (word == "-f" || strings.HasPrefix(word, "--force"))
			})
			return withRiskOf(call, stop.Subject)
		}
	}
	// The rail's sentence may say what its commands do: "Ask before deploying. [ask `./go-live`]".
	prose, _, _ := strings.Cut(stop.Rail.Text, "`")
	if steps := phrase.TermsOf(prose).Steps(); len(steps) == 1 && (steps[0] == concept.Deploy || steps[0] == concept.Publish) {
		call.Step = steps[0]
	}
	return call
}

// withRiskOf holds a push to what it does, whatever the guard's pattern: "push it" asks for no force and no deletion.
func withRiskOf(call phrase.Call, subject string) phrase.Call {
	for _, command := range shell.Parse(subject, shell.Place{}).Commands {
		if push, ok := command.Push(); ok && push.Force {
			call.Step = concept.ForcePush
		} else if ok && push.Delete {
			call.Step, call.Command = "", []string{"git", "delete"}
			call.Args = append(call.Args, "remote", "branch")
		}
	}
	return call
}

// refuses goes by likeness, which is safe where it only takes a go-ahead back.
func refuses(o phrase.Order, call phrase.Call) bool {
	// "Don't push to main" leaves a push of another branch alone, and its own guard sees to main.
	narrower := o.Terms.Has(concept.Main) && !phrase.TermsOf(call.Branch).Has(concept.Main)
	ofStep := slices.Contains(o.Steps, call.Step) || call.Step == concept.ForcePush && slices.Contains(o.Steps, concept.Push)
	name := strings.Join(call.Command[min(1, max(0, len(call.Command)-1)):], " ") + " " + call.Path
	return o.Negative && (ofStep && !narrower || phrase.TermsOf("`"+name+"`").Common(o.Terms) > 0)
}

// asksFor reports whether the user has just given an order with all the terms, and has not taken it back.
func asksFor(g hear.GoAhead, terms phrase.Terms) (asked bool) {
	for _, o := range g.Orders {
		if len(terms) > 0 && terms.Share(o.Terms) == 1 && !o.Looks {
			asked = !o.Negative
		}
	}
	return asked
}
