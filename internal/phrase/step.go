package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// steps take work out of the worktree.
var steps = []class{
	concept.Commit, concept.Push, concept.ForcePush, concept.PR, concept.Merge, concept.Amend,
	concept.Rebase, concept.Deploy, concept.Publish, concept.Stash, concept.Tag, concept.Ship,
}

// isStep reports whether a term is one that [Order.Steps] may hold.
func isStep(term string) bool { return slices.Contains(steps, class(term)) }

func (s sentence) order(body span) Order {
	if at := body[min(1, len(body)):].index(before, instead, condition); at >= 0 && s.isEnglish() && !body.has(concept.Offer) && !body[at+1].is(lead) {
		body = body[:at+1]
	}
	verbs := body
	if !body.opens(verb) {
		verbs = body.skip(lead, adverb)
	}
	o := Order{Terms: s.lex.terms(body), Looks: verbs.opens(concept.Read, concept.Show, concept.Plan, concept.Examine)}
	for i, t := range body {
		switch sense, _ := t.concept(); {
		case t.kind == code && isCommand(t.text), t.kind == name && !strings.Contains(t.text, "."): // `git push`, commit/push, /commit
			if !o.Looks {
				o.Steps = o.Steps.with(s.lex.wordTerms(t).Steps()...)
			}
		case !isStep(string(sense)):
		case !s.isEnglish() && !o.Looks, s.isEnglish() && isDone(body, i):
			o.Steps = o.Steps.with(string(sense))
		case sense == concept.PR && verbs.opens(concept.Change, concept.Create): // "update the PR", "add it to the PR"
			o.Steps = o.Steps.with(concept.Push)
		}
	}
	if o.Steps.Has(concept.Push) && (o.Terms.Has(concept.Force) || slices.ContainsFunc(body, token.forces)) {
		o.Steps = o.Steps.with(concept.ForcePush)
	}
	if o.Steps.Has(concept.Ship) {
		o.Steps = o.Steps.with(concept.Push)
	}
	return o
}

func (t token) forces() bool { return t.kind != word && slices.Contains(strings.Fields(t.text), "-f") }

// isDone tells "commit it" and "make a commit" from "fix the commit message".
func isDone(body span, i int) bool {
	const reach = 6 // words from a light verb to its noun
	t, earlier := body[i], body[max(0, i-reach):i]
	_, n := t.concept()
	object := body[min(len(body), i+n):]
	ofProduct := t.is(concept.Push, concept.Merge) && object.skip(definite, deictic).opens(product) && !object.has(process, concept.Change)
	if object.opens(attribute) || ofProduct {
		return false
	}
	if at := slices.IndexFunc(earlier, func(t token) bool { return t.is(concept.Create, concept.Cause) }); at >= 0 {
		between := earlier[min(len(earlier), at+max(1, earlier[at].length(concept.Create))):]
		if !between.has(preposition, relative, purpose, ensure) && !earlier[at].is(ensure) {
			return true
		}
	}
	inOwn := earlier.has(indefinite, numeral, separate) && earlier.has(preposition, concept.Into)
	if inOwn && t.is(concept.Commit, concept.PR) && !body.opens(concept.Read, concept.Examine) {
		return true // "in a separate commit"
	}
	if t.is(gerund, participle) || t.is(inflected) && !t.is(verb) {
		continuesList := i > 1 && body[i-1].is(joiner) && body[i-2].is(steps...) && isDone(body, i-2)
		isResult := i > 0 && i < 3 && body[i-1].is(deictic) // "get this merged"
		return continuesList || isResult || body[:i].has(proceed) && len(body) < 8
	}
	return i == 0 || body[i-1].isBeforeVerb() && (!t.is(concept.PR) || !body[i-1].is(purpose)) || body[i-1].is(steps...) && t.is(concept.Push)
}

func (t token) isBeforeVerb() bool {
	return t.is(joiner, adverb, speaker, you, future, purpose, assent, concept.Force) ||
		t.is(lead) && !t.is(verb) || t.text == "git" || t.text == "us" || t.text == "go"
}

func (s sentence) namedSteps(part span) Terms {
	if at := part[min(1, len(part)):].index(before, condition); at >= 0 && s.isEnglish() {
		part = part[:at+1]
	}
	named := s.lex.terms(part).Steps()
	if named.Has(concept.Push) && part.has(concept.Force) {
		return Terms{concept.ForcePush}
	}
	// "Don't commit the logs" says what goes into the commit, not that there is none.
	if at := part.index(concept.Commit); at >= 0 && len(named) == 1 && s.isEnglish() && !part.has(yet, later, myself, intend) {
		object := part[at+1:].without(function, deictic, every, standing, lead, oneOff,
			myself, concept.Plain, concept.Code, concept.Change, concept.Main, concept.Branch)
		if len(object) > 0 {
			return nil
		}
	}
	return named
}
