package phrase

import (
	"regexp"
	"slices"
	"strings"

	"handoff/internal/concept"
)

// Forbidden returns the tool calls that a rule of one or more sentences plainly
// forbids: its bans, and what follows from the way that it is built.
func Forbidden(rule string) (deeds []Deed) {
	defer forgive()
	var topic, advised span
	for _, at := range Sentences(rule) {
		s := parse(rule[at.Start:at.End])
		if own := s.topic(); len(own) > 0 || s.hasLiteral() {
			topic = own
		}
		deeds = append(deeds, s.bans()...)
		for i, c := range s.clauses {
			deeds = append(deeds, s.rejected(i)...)
			if s.restrains(c) {
				deeds = append(deeds, s.implied(i, topic)...)
			} else if c.directs() {
				advised = append(advised, c.span...)
				deeds = append(deeds, s.required(i)...)
			}
		}
	}
	for i := range deeds {
		deeds[i].Unless = advised.exceptionTo(deeds[i])
	}
	// A guard takes these for npx, and so would stop the one that is advised.
	runsPackages := advised.anyToken(func(t token) bool { return t.text == "bunx" || t.text == "pnpx" })
	return slices.DeleteFunc(unique(deeds), func(d Deed) bool { return runsPackages && d.Pattern == "npx" })
}

// topic returns the path that a sentence says something of as a whole: "`gen/` is generated".
func (s span) topic() span {
	s = s.skip(definite, concept.Plain, concept.File, preposition)
	if !s.first(1).hasLiteral() || !isPath(s[0].text) {
		return nil
	}
	if rest := s[1:].skip(concept.File, concept.Folder).upToPause(); len(rest) > 0 && (!rest.opens(finite) || !rest.opens(function)) {
		return nil
	}
	return s[:1]
}

// implied reads the bans that need more than their verbs and objects. topic is the path that the rule is about.
func (s sentence) implied(i int, topic span) []Deed {
	ban := s.between(s.banExtent(i))
	switch at := ban.index(concept.Without); {
	case len(ban) == 0 || ban.has(hedge):
		return nil
	case at > 0:
		return s.checkedBy(ban[:at], ban[at+1:])
	case !ban.isUnconditional():
		return nil
	case ban.skipsHooks():
		return item{literals: []string{"--no-verify"}}.deeds()
	case len(topic) > 0 && !ban.hasLiteral() && (ban.has(deictic) || !ban.has(steps...)):
		return s.deeds(ban.about(topic[0]), false)
	}
	return ban.bannedTrailers()
}

// about puts a path in place of "it", or after a verb that has no object.
func (s span) about(path token) (ban span) {
	for _, t := range s {
		if t.is(object) && t.is(deictic) {
			t = path
		}
		ban = append(ban, t)
	}
	if !ban.hasLiteral() {
		ban = append(ban, path)
	}
	return ban
}

func (s span) skipsHooks() bool {
	rest, skips := s.skip(lead, forbid).cut(concept.Skip)
	rest = rest.without(definite, concept.Plain, concept.Commit, approval)
	if len(rest) > 0 && strings.HasPrefix(rest[0].text, "pre-") {
		rest = rest[1:]
	}
	return skips && len(rest) == 1 && strings.TrimSuffix(rest[0].text, "s") == "hook"
}

// required reads "always run `make check` before you push".
func (s sentence) required(i int) []Deed {
	c := s.clauses[i]
	at := c.index(before)
	isFirm := len(s.clauses) == 1 && c.has(always, must) && !c.has(hedge)
	if at < 0 || c.span[at].text != "before" || !isFirm {
		return nil
	}
	return s.checkedBy(c.span[at+1:], c.span[:at])
}

// checkedBy returns the steps, each to be stopped until a check has passed. The check must be one command and nothing else.
func (s sentence) checkedBy(step, check span) []Deed {
	named := check.without(concept.Run, always, must, you, before)
	isOneCommand := len(named) == 1 && named[0].kind == code && !isIdentifier(named[0].text)
	if !isOneCommand || !check.has(concept.Run) || !step.has(steps...) {
		return nil
	}
	deeds := s.deeds(step, false)
	for i := range deeds {
		deeds[i].Without = placeholdersAsStars(named[0].text)
	}
	return deeds
}

var trailer = regexp.MustCompile(`(?i)^[a-z][a-z-]*-by(:|$)`)

// bannedTrailers reads a ban on putting a trailer, or some quoted words, into a commit message or a PR.
func (s span) bannedTrailers() (deeds []Deed) {
	adds := false
	for _, t := range s {
		// In "make a commit that lacks …" the words are no longer the verb's object.
		adds = t.is(none, concept.Create, concept.Use, adding) || adds && !t.is(concept.Commit, concept.PR, relative, concept.Delete)
		text, _, _ := strings.Cut(t.text, "<")
		text = strings.Trim(text, " .…")
		isPhrase := (t.kind == code || t.kind == quoted) && strings.Contains(text, " ") && !isCommand(text) && s.has(concept.Commit, concept.PR)
		if !adds || !isPhrase && !trailer.MatchString(text) {
			continue
		}
		if s.has(concept.Commit) || !s.has(concept.PR) {
			deeds = append(deeds, Deed{On: "run", Pattern: "git commit", Containing: text})
		}
		if s.has(concept.PR) {
			deeds = append(deeds, Deed{On: "run", Pattern: "gh pr create", Containing: text})
		}
	}
	return deeds
}

// rejected reads the B of "use A, not B" and "use A instead of B", which is a thing of the same kind as A.
func (s sentence) rejected(i int) []Deed {
	c := s.clauses[i]
	at := slices.IndexFunc(c.span, func(t token) bool { return t.is(instead, negation) && t.text != "over" && t.text != "no" })
	if at < 0 || !s.isEnglish() || s.has(hedge) {
		return nil
	}
	choice := i
	for at == 0 && choice > 0 && (choice == i || s.depth(s.clauses[choice]) > s.depth(c)) {
		choice--
	}
	order := s.clauses[choice]
	if from, _ := s.extent(choice); !order.directs() || order.negative || from < choice {
		return nil
	}
	chosen := order.span
	if choice == i {
		chosen = chosen[:at]
	}
	_, to := s.extent(i)
	other := s.reduce(s.span[c.start+at+c.span[at].length(instead, negation) : s.clauses[to].end()])
	verb, ok := chosen.verbFor(other)
	if !ok || !other.isUnconditional() {
		return nil
	}
	return s.deeds(slices.Concat(span{standIn(forbid), standIn(verb)}, slices.DeleteFunc(other, token.saysBare)), false)
}

func (t token) saysBare() bool { return t.text == "plain" || t.text == "bare" || t.text == "raw" }

// verbFor returns what an order would have the agent do with the other thing, had it chosen that.
func (s span) verbFor(other span) (verb class, ok bool) {
	if other.skip(concept.Plain).opens(preposition) && s.has(concept.Branch) && s.has(concept.Commit, work) {
		return concept.Commit, true // "work on a branch, not on main"
	}
	rest := s.without(function, every, standing, only, concept.Plain)
	if len(rest) == 0 || s.has(condition) {
		return "", false
	}
	// Words after the choice say where it holds: "use `npm ci` in the image".
	switch last := rest[len(rest)-1]; {
	case isCommand(last.text) && last.kind == code:
		return concept.Run, true
	case isProgram(last.text), last.kind == code && s.has(concept.Use, concept.Run):
		return concept.Use, true
	}
	return concept.Change, s.opens(concept.Change) && len(rest) == 2 && isPath(rest[1].text)
}

// exceptionTo returns the advised command that a ban would stop too, as one on `pip` would `uv pip`.
func (s span) exceptionTo(deed Deed) string {
	command, flag, _ := strings.Cut(deed.Pattern, " --")
	isPlainCommand := deed.On == "run" && deed.Containing == "" && deed.Without == ""
	for _, t := range s {
		switch {
		case t.is(concept.Rebase) && deed.Pattern == "gh pr merge":
			return "gh pr merge --rebase"
		case !isPlainCommand, t.kind != code && t.kind != name, t.text == deed.Pattern:
		case flag != "" && strings.HasPrefix(t.text, "--"+flag+"-"):
			return command + " " + t.text
		case strings.Contains(" "+t.text+" ", " "+deed.Pattern+" "), flag != "" && strings.HasPrefix(t.text, deed.Pattern+"-"):
			return placeholdersAsStars(t.text)
		}
	}
	return ""
}
