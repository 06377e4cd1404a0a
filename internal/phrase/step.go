package phrase

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"handoff/internal/concept"
)

// steps take work out of the worktree.
var steps = []class{
	concept.Commit, concept.Push, concept.ForcePush, concept.PR, concept.Merge, concept.Amend,
	concept.Rebase, concept.Deploy, concept.Publish, concept.Stash, concept.Tag, concept.Ship,
}

// isStep reports whether a term is one that [Order.Steps] may hold.
func isStep(term string) bool { return slices.Contains(steps, class(term)) }

// Implied adds the steps that the given ones need: a PR needs a push, and a push a commit.
func (t Terms) Implied() Terms {
	all := slices.Clone(t)
	for _, need := range [][2]string{
		{concept.ForcePush, concept.Push}, {concept.PR, concept.Push}, {concept.Push, concept.Commit}, {concept.Amend, concept.Commit},
	} {
		if all.Has(need[0]) {
			all = append(all, need[1])
		}
	}
	return all
}

// stepsIn returns the steps that are ordered in git's sense. A call's own words may add to the known branches and remotes.
func (o Order) stepsIn(callWords []string) (found Terms) {
	for i, t := range o.words {
		sense, n := t.concept()
		before, after := o.words[:i], o.words.drop(i+n)
		switch {
		case !isStep(string(sense)) || o.Looks || after.hasOtherFlag(callWords):
		case o.freeOrder:
			named := o.words.without(function, lead, joiner, assent, polite, asking, must, verb, may, freely, concept.Create, concept.Cause, concept.Force)
			if named.isAllGit(sense, callWords) {
				found = found.with(string(sense))
			}
		case before.endsWith("git") && before.leadsToVerb(),
			before.endsWith("gh") && before[:i-1].leadsToVerb() && after.opens(concept.Create),
			t.isOrderedAfter(before) && after.isObjectOf(sense, callWords),
			before.asksForNoun(t) && after.endsNoun() && (!before.has(definite) || after.isObjectOf(sense, callWords)):
			found = found.with(string(sense))
		case sense == concept.PR && before.asksForUpdate() && after.without(function).isAllGit(sense, nil):
			found = found.with(concept.Push)
		}
	}
	if found.Has(concept.Push) && o.words.anyToken(token.forces) {
		found = found.with(concept.ForcePush)
	}
	if found.Has(concept.Ship) {
		found = found.with(concept.Push)
	}
	if found.Has(concept.Commit) && o.words.anyToken(func(t token) bool { return t.text == "--amend" }) {
		found = found.with(concept.Amend)
	}
	return found
}

// asksForUpdate is true of "update the".
func (s span) asksForUpdate() bool {
	return s.skip(lead).opens(concept.Change) && len(s.without(lead, definite)) == 1
}

func (t token) forces() bool {
	return t.is(concept.Force) || t.text == "-f" || strings.HasPrefix(strings.TrimLeft(t.text, "-"), "force-") || t.text == "--force"
}

// isJoint is true of punctuation, "and" and "then".
func (t token) isJoint() bool { return t.kind == pause || t.is(joiner) && !t.is(adverb) }

// leadsToVerb reports whether what follows the span is what is ordered: so after
// "time to" or "shall I run", and not after "add a script to".
func (s span) leadsToVerb() bool {
	s = s.since(token.isJoint)
	isNoun := s.closes(determiner, preposition) && !s.has(concept.Run, concept.Cause, proceed)
	return !isNoun && !s.has(past) && s.consistsOf(function, lead, assent, proceed, prelude, polite, intend,
		concept.Offer, concept.Run, concept.Use, concept.Force, concept.Plain, concept.Commit, concept.Push)
}

// isOrderedAfter takes an inflected verb only as a result: "get it committed and pushed", "(it should) be pushed".
func (t token) isOrderedAfter(before span) bool {
	if t.is(participle) {
		asksForResult := before.skip(lead).opens(prelude) || before.opens(function) && len(before) == 1
		return asksForResult && before.without(lead, prelude, function).isAllGit(concept.Commit, nil)
	}
	return before.leadsToVerb() && (!t.is(gerund, inflected) || t.is(verb) || before.has(proceed))
}

// asksForNoun is true of "make a quick" and "in a separate", and not of "add a label to the".
func (s span) asksForNoun(t token) bool {
	s = s.since(token.isJoint)
	for i, v := range slices.Backward(s) {
		rest := s.drop(i + max(1, v.length(concept.Create, concept.Cause)))
		switch {
		case v.is(concept.Create, concept.Cause) && s[:i].leadsToVerb():
			isMade := t.is(concept.Commit, concept.PR) || v.is(concept.Cause) || rest.opens(indefinite) && v.text != "add"
			return isMade && !rest.has(relative) && !v.is(ensure)
		case v.is(preposition, purpose, concept.Into):
			return t.is(concept.Commit, concept.PR) && !v.is(purpose) && rest.has(numeral, separate)
		}
	}
	return false
}

// endsNoun tells "a PR for this" from "a PR template".
func (s span) endsNoun() bool {
	object, _ := s.object()
	return len(object) == 0 && !s.opens(relative)
}

// object divides what follows a verb into the words that say what it acts on, and those that say where that goes.
func (s span) object() (what, destination span) {
	content := func(s span) span {
		return s.upTo(token.endsObject).without(function, lead, determiner, object, aside, freely, yet, once, concept.Plain)
	}
	if at := slices.IndexFunc(s, token.endsObject); at >= 0 && s[at].is(toward) {
		rest := s[at+1:]
		if isPurpose := rest.opens(verb) && rest[1:].opens(determiner, object); !isPurpose { // "to fix the typo"
			destination = content(rest)
		}
	}
	return content(s), destination
}

func (t token) endsObject() bool {
	opensClause := t.is(relative, subject) && !t.is(deictic, product)
	return t.isJoint() || opensClause || t.is(preposition, toward, condition, before, instead, concept.Except)
}

// isObjectOf tells "the parser changes to origin" from "the button down" and "it to the registry". The last noun decides.
func (s span) isObjectOf(step class, callWords []string) bool {
	object, destination := s.object()
	if step == concept.Deploy { // it has no other sense
		return !object.opens(attribute)
	}
	isPlace := destination.has(concept.Main, concept.Remote, concept.Branch, concept.PR, concept.Commit, stage) ||
		!destination.anyToken(func(t token) bool { return !t.isRef() && !t.isAmong(callWords) })
	return isPlace && (object.last(1).isAllGit(step, callWords) || object.has(concept.PR) && object.isAllGit(step, callWords))
}

// isAllGit reports whether each word is something that the step can act on.
func (s span) isAllGit(step class, callWords []string) bool {
	takesFiles := step == concept.Commit || step == concept.Push || step == concept.Stash
	known := slices.Concat(steps, []class{gitObject, concept.Branch, concept.Main, concept.Remote, concept.Change})
	switch step {
	case concept.Commit:
		known = append(known, process)
	case concept.Publish:
		known = append(known, release)
	}
	return !s.without(known...).anyToken(func(t token) bool {
		isFile := t.is(concept.File, concept.Code) || t.kind != word && isPath(t.text)
		return !t.isRef() && (!isFile || !takesFiles) && (step == concept.Commit || !t.isAmong(callWords))
	})
}

// isRef is true of what looks like a branch, a PR's number, a version or a flag.
func (t token) isRef() bool {
	isFile := strings.ContainsFunc(path.Ext(t.text), unicode.IsLetter)
	return t.kind != word && !isFile && (strings.ContainsAny(t.text, "/0123456789") || strings.HasPrefix(t.text, "-"))
}

func (s sentence) namedSteps(part span) Terms {
	if s.isEnglish() {
		part = part.upToNext(before, condition)
	}
	named := s.lex.terms(part).Steps()
	if named.Has(concept.Push) && part.has(concept.Force) {
		return Terms{concept.ForcePush}
	}
	// "Don't commit the logs" says what goes into the commit, not that there is none.
	if at := part.index(concept.Commit); at >= 0 && len(named) == 1 && s.isEnglish() && !part.has(yet, later, myself, intend) {
		if !part[at+1:].consistsOf(function, deictic, every, standing, lead, oneOff,
			myself, concept.Plain, concept.Code, concept.Change, concept.Main, concept.Branch) {
			return nil
		}
	}
	return named
}
