package guard

import (
	"path"
	"slices"
	"strings"

	"handoff/internal/concept"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/shell"
	"handoff/rails"
)

// covers reports whether the user has just asked for what an ask guard would stop.
func covers(g hear.GoAhead, stop rails.Stop) bool {
	return stop.Guard.Decision != rails.Deny && needOf(stop).isMet(g)
}

// isMet lets the last order that bears on a need decide.
func (n need) isMet(g hear.GoAhead) (covered bool) {
	for _, o := range g.Orders {
		if o.Negative {
			covered = covered && !n.isRefusedBy(o)
		} else {
			covered = covered || n.isMetBy(o, g.Orders)
		}
	}
	return covered
}

// need is what an order must name to cover a stop.
type need struct {
	step    string         // if it is a commit, push, deploy or the like
	also    phrase.Terms   // words that must stand with the step: a branch, a dangerous flag
	names   []phrase.Terms // else any one of these, whole
	changes bool           // so that an order to look does not do
}

func needOf(stop rails.Stop) need {
	guard := stop.Guard
	switch guard.On {
	case rails.OnEdit, rails.OnRead:
		n := need{changes: guard.On == rails.OnEdit}
		for _, name := range []string{path.Base(stop.Subject), lastName(guard.Pattern)} {
			if terms := phrase.TermsOf("`" + name + "`"); len(terms) > 0 {
				n.names = append(n.names, terms)
			}
		}
		return n
	case rails.OnTool:
		words := strings.FieldsFunc(stop.Subject[strings.LastIndex("__"+stop.Subject, "__"):], func(r rune) bool { return r == '_' || r == '-' })
		verb := phrase.TermsOf(strings.Join(words, " "))
		return need{names: []phrase.Terms{verb[:min(1, len(verb))]}}
	default:
		return commandNeed(stop)
	}
}

// lastName returns the last part of a glob that has no wildcard.
func lastName(glob string) string {
	for _, part := range slices.Backward(strings.Split(glob, "/")) {
		if part != "" && !strings.Contains(part, "*") {
			return part
		}
	}
	return ""
}

func commandNeed(stop rails.Stop) (n need) {
	words := strings.Fields(stop.Guard.Pattern)
	all := phrase.TermsOf("`" + path.Base(words[0]) + " " + strings.Join(words[1:], " ") + "`")
	for _, step := range []string{concept.Amend, concept.Merge, concept.PR, concept.Push, concept.Commit, concept.Rebase, concept.Deploy, concept.Publish} {
		if n.step == "" && slices.Contains(all, step) {
			n.step = step
		}
	}
	if n.step == "" {
		n.names, n.changes = commandNames(words, all), true
		// A tag tells how to do what its sentence speaks of: "Ask before deploying. [ask `./go-live`]".
		if steps := phrase.TermsOf(stop.Rail.Text).Steps(); len(steps) == 1 && !stop.Guard.Derived {
			n.step = steps[0]
		}
		return n
	}
	if target := stop.Guard.Target(); target != "" {
		n.also = phrase.TermsOf("`" + target + "`")
	}
	if slices.Contains(words, "--no-verify") {
		n.also = append(n.also, "verifi")
	}
	for _, command := range shell.Parse(stop.Subject, shell.Place{}).Commands {
		if push, ok := command.Push(); ok && push.Force {
			n.step = concept.ForcePush
		} else if ok && push.Delete {
			n.step, n.names = "", []phrase.Terms{{concept.Delete, concept.Branch}}
		}
	}
	return n
}

// commandNames returns the ways to ask for a command: by all its words, or by those after a program such as make.
func commandNames(words []string, all phrase.Terms) []phrase.Terms {
	plain := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word[0] == '-' || word == "run" })
	names := []phrase.Terms{all}
	for from := range min(2, len(plain)) {
		text := path.Base(plain[from]) + " " + strings.Join(plain[from+1:], " ")
		terms := phrase.TermsOf("`" + strings.TrimSuffix(strings.TrimSpace(text), path.Ext(plain[len(plain)-1])) + "`")
		tooCommon := len(terms) == 1 && (terms.Has("appli") || terms.Has(concept.Create) || terms.Has(concept.Change))
		if from == 0 || !tooCommon {
			names = append(names, terms)
		}
	}
	return names
}

func (n need) isMetBy(o phrase.Order, all []phrase.Order) bool {
	if n.step != "" && slices.Contains(hear.Implied(o.Steps), n.step) {
		// A commit on main is needed for a push to main, but a PR against main pushes nothing there.
		return len(n.also) == 0 || slices.ContainsFunc(all, func(other phrase.Order) bool {
			return !other.Negative && n.also.Share(other.Terms) == 1 && slices.ContainsFunc(other.Steps, func(step string) bool {
				return step != concept.PR && step != concept.Rebase && slices.Contains(hear.Implied(phrase.Terms{step}), n.step)
			})
		})
	}
	return (!o.Looks || !n.changes) && slices.ContainsFunc(n.names, func(name phrase.Terms) bool { return name.Share(o.Terms) == 1 })
}

func (n need) isRefusedBy(o phrase.Order) bool {
	if n.step == "" {
		return slices.ContainsFunc(n.names, func(name phrase.Terms) bool { return name.Share(o.Terms) == 1 })
	}
	// "Don't push to main" leaves a push of another branch alone, and its own guard sees to main.
	narrower := o.Terms.Has(concept.Main) && !n.also.Has(concept.Main)
	return !narrower && (slices.Contains(o.Steps, n.step) || n.step == concept.ForcePush && slices.Contains(o.Steps, concept.Push))
}

// asksFor reports whether the user has just given an order with all the terms.
func asksFor(g hear.GoAhead, terms phrase.Terms) bool {
	return need{names: []phrase.Terms{terms}, changes: true}.isMet(g)
}
