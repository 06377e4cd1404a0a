package phrase

import (
	"path"
	"slices"
	"strings"

	"handoff/internal/concept"
)

// Call is what words must name to lift a guard. Any one of Step, Command and Path will do.
// Words are compared whole and unstemmed: what is merely alike names nothing.
type Call struct {
	Step   string   // commit, push or the like
	Branch string   // must be named with the step
	Flags  []string // so must these

	Command []string // the guarded words, the program first
	Args    []string // all the words of the call

	Path string
	// IsPath reports whether a name, as it was typed, stands for Path.
	IsPath  func(name string) bool
	Changes bool // so that an order to look does not do
}

// Names reports whether an order asks for the call.
func (o Order) Names(c Call) bool {
	defer forgive()
	if o.Negative || o.Looks && c.Changes {
		return false
	}
	if c.Path != "" {
		return o.namesPath(c)
	}
	return o.namesStep(c) || len(c.Command) > 0 && o.namesCommand(c) && o.words.namesBranch(c.Branch)
}

// NamesBranch reports whether a permission names a branch as one where work may go.
func NamesBranch(text, branch string) bool {
	defer forgive()
	return parse(text).anyClause(func(c clause) bool {
		return (!c.has(negation, concept.Except) || c.has(noAsk)) && c.spelled().namesBranch(branch)
	})
}

// namesBranch tells "to main" from "the main thing". Nothing needs to name no branch.
func (s span) namesBranch(pattern string) bool {
	for i, t := range s {
		if matches, _ := path.Match(pattern, t.text[strings.LastIndex(t.text, ":")+1:]); matches || t.text == "origin/"+pattern {
			rest, _ := s[i+1:].object()
			if isNoun := s[:i].closes(determiner) && !rest.opens(concept.Branch); !isNoun && !s[:i].endsWith("from") {
				return true
			}
		}
	}
	return pattern == ""
}

func (o Order) namesStep(c Call) bool {
	ordered := o.stepsIn(partsOf(c.Args...))
	if o.words == nil { // a slash command's name
		ordered = o.Steps
	}
	if c.Branch != "" { // a commit on main is needed for a push to main, but a PR against main pushes nothing there
		ordered = slices.DeleteFunc(slices.Clone(ordered), func(step string) bool { return step == concept.PR && c.Step != step })
	}
	return ordered.Implied().Has(c.Step) && o.words.namesBranch(c.Branch) && o.words.hasAll(partsOf(c.Flags...))
}

func (o Order) namesCommand(c Call) bool {
	command, args := partsOf(c.Command...), partsOf(slices.Concat(c.Command, c.Args)...)
	runsAnywhere := o.freeOrder && o.words.has(concept.Run, concept.Use)
	for i, t := range o.words {
		before, rest := o.words[:i], o.words[i:]
		if !t.isAmong(command) || !before.leadsToVerb() && !runsAnywhere {
			continue
		}
		n := len(rest.upTo(func(t token) bool { return !t.isAmong(args) }))
		if rest[n:].hasOtherFlag(args) {
			return false
		}
		mayBeProse := t.is(verb) && !before.has(concept.Run) // "make clean code"
		if rest[:n].hasAll(command) && !mayBeProse || rest.isShortFor(c.Command, args) {
			return true
		}
	}
	return false
}

// isShortFor reports whether the span orders a command without its runner, and has no other object: "deploy to prod".
func (s span) isShortFor(command, args []string) bool {
	runner := partsOf(command[0])
	own := slices.DeleteFunc(partsOf(command[1:]...), func(word string) bool { return word == "run" })
	if len(own) == 0 {
		own = runner
	}
	object, destination := s[1:].object()
	isOther := func(t token) bool { return !t.isAmong(args) }
	if s.hasAll(runner) || s[0].is(steps...) { // "apply the terraform changes", "publish the package"
		object = object.without(gitObject, release, concept.Change)
	}
	isPlace := !destination.anyToken(isOther) || destination.has(stage) && !englishWords(strings.Join(args, " ")).has(stage)
	// "Delete it" is said of anything.
	isVague := s[0].is(concept.Delete, concept.Change, concept.Create, oneOff) && len(object) == 0 && !s.hasAll(runner)
	isOtherVerb := s[1:].endsWith("up") // "clean it up"
	return s.hasAll(own) && !object.anyToken(isOther) && isPlace && !isVague && !isOtherVerb
}

// hasOtherFlag reports whether a command goes on with a flag that the call lacks, such as --dry-run.
func (s span) hasOtherFlag(args []string) bool {
	return len(args) > 0 && len(s) > 0 && strings.HasPrefix(s[0].text, "--") && !s[0].isAmong(args)
}

func (o Order) namesPath(c Call) bool {
	for i, t := range o.words {
		name, after := t.raw, o.words[i+1:]
		if t.kind != word {
			name, _, _ = strings.Cut(strings.TrimPrefix(t.text, "@"), ":") // a line's number may follow
		}
		if after.opens(concept.Folder) {
			name, after = strings.TrimSuffix(name, "/")+"/", after[1:]
		} else if t.kind == word && t.raw == t.text {
			continue
		}
		if (o.freeOrder || !c.Changes && !after.opens(toward) || o.words[:i].actsOn(after)) && c.IsPath(name) {
			return true
		}
	}
	return o.about != "" && c.IsPath(o.about)
}

// actsOn reports whether the path between the span and after is what changes, and no source, model or mere text.
func (s span) actsOn(after span) bool {
	for len(s) > 0 && (s.closes(determiner, joiner, concept.File) || s[len(s)-1].kind != word) {
		s = s[:len(s)-1]
	}
	if len(s) == 0 || s.has(borrow, concept.Run, concept.Use) && !s.has(concept.Change) {
		return false
	}
	switch last := s[len(s)-1]; {
	case last.is(inside):
		return true
	case last.is(toward):
		return s.has(concept.Create, concept.Write)
	case last.text == "from":
		return s.has(concept.Delete)
	default: // "add vendor/ to the ignore list" changes the list
		return last.is(verb) && s[:len(s)-1].leadsToVerb() && (last.is(concept.Change) || !after.opens(toward, inside))
	}
}

// partsOf returns the words of a command as people say them: "./bin/db-reset.sh" is "db" and "reset".
func partsOf(words ...string) (parts []string) {
	for _, word := range words {
		if ext := path.Ext(word); strings.Contains(word, "/") || ext == ".sh" {
			word = strings.TrimSuffix(path.Base(word), ext)
		}
		parts = append(parts, strings.FieldsFunc(strings.ToLower(word), func(r rune) bool { return !isLetter(r) && r != '.' })...)
	}
	return parts
}

func (t token) isAmong(words []string) bool {
	parts := partsOf(t.text)
	return len(parts) > 0 && !slices.ContainsFunc(parts, func(part string) bool { return !slices.Contains(words, part) })
}

func (s span) hasAll(words []string) bool {
	var said []string
	for _, t := range s {
		said = append(said, partsOf(t.text)...)
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(said, word) })
}

// spelled opens up the commands in code spans, and "commit/push", so that they read like any other words.
func (s span) spelled() (words span) {
	for _, t := range s {
		switch listed := strings.ReplaceAll(t.text, "/", " and "); {
		case t.kind == name && englishWords(listed).consistsOf(joiner, concept.Commit, concept.Push, concept.PR):
			words = append(words, englishWords(listed)...)
		case t.kind == code && strings.Contains(t.text, " "), t.kind == quoted && isCommand(t.text):
			words = append(words, englishWords(strings.ReplaceAll(t.text, "&&", " and "))...)
		default:
			words = append(words, t)
		}
	}
	return words
}
