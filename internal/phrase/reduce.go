package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// reduce cuts a ban down to its verbs, objects and conditions. Reasons, asides and the words of a call for consent go.
func (s sentence) reduce(part span) (kept span) {
	for i := 0; i < len(part); i++ {
		t, rest := part[i], part[i:].upToPause()
		switch {
		case t.text == "(":
			end := i + 1 + len(part[i+1:].upTo(func(t token) bool { return t.text == ")" }))
			kept, i = kept.withAside(part[i+1:end]), end
		case t.isColon() && !kept.hasLiteral():
			kept = slices.DeleteFunc(kept, token.pointsAhead)
		case t.isStop() && kept.hasLiteral() && !part[i+1:].isCondition():
			return kept
		case t.kind == code && i > 0 && part[i-1].kind == code: // `a`/`b`
			kept = append(kept, comma, t)
		case kept.endsInFlag() && rest.isMerePurpose():
			i += len(rest.main()) - 1 // a flag does the same harm whatever it is used for
		case !s.isEnglish():
			kept = append(kept, t)
		case i > 0 && (rest.opens(condition) && rest.opens(reason) || t.text == "even"), t.isComma() && part[i+1:].advises():
			return kept
		case rest.leavesToUser(kept) && (i > 0 || len(rest) < len(part)):
			kept, i = append(kept, standIn(approval)), i+len(rest)-1
		case t.is(example) && part[i:].skip(example).first(1).hasLiteral():
			i = len(part) - len(part[i:].skip(example))
			kept = kept.withExample(part[i])
		case t.is(means) && len(rest) > 1 && kept.isDoneWith(rest[1]):
			kept = append(kept[:len(kept)-len(kept.lastEntry())], standIn(forbid), standIn(concept.Run))
		default:
			kept = append(kept, t)
		}
	}
	return kept
}

var comma = token{kind: pause, text: ","}

// standIn returns a word of a class, to put in place of what a sentence says at length or leaves unsaid.
func standIn(c class) token { return token{text: string(c), matches: []match{{c, 1, 1}}} }

func (t token) pointsAhead() bool { return t.text == "these" || t.text == "following" }

// isMerePurpose is true of "to save time", and false of "to main".
func (s span) isMerePurpose() bool {
	return (s.opens(purpose) || s.startsWith("for")) && !s.hasLiteral() && !s.has(concept.Main, concept.Branch, concept.Production)
}

// advises is true of what turns from a ban to the remedy: "use `pnpm`".
func (s span) advises() bool { return s.opens(concept.Use) && !s.upToStop().has(alternative) }

// leavesToUser reports whether the span is an exception that the user decides: their consent,
// or any that excuses a dangerous flag.
func (s span) leavesToUser(ban span) bool {
	if len(s) < 2 || !s.opens(condition, before, concept.Except) {
		return false
	}
	return s.seeksConsent() || ban.endsInFlag() && s.opens(concept.Except, concept.Without) && !s.hasLiteral()
}

// withAside adds what a parenthesis names as examples of the ban, or the condition that it sets.
func (s span) withAside(aside span) span {
	if aside.isCondition() {
		if aside.leavesToUser(s) {
			return s
		}
		return append(s, aside...)
	}
	examples := aside.without(example, joiner, function)
	hasProse := examples.anyToken(func(t token) bool { return t.kind != code })
	explainsLiteral := s.lastEntry().hasLiteral() && !aside.opens(alternative)
	if aside.has(negation, only) || hasProse || explainsLiteral {
		return s
	}
	for _, t := range examples {
		s = s.withExample(t)
	}
	return s
}

func (s span) withExample(t token) span {
	if isGitsOwnFlag(t.text) {
		return append(s, comma, standIn(concept.Run), t)
	}
	return append(s, comma, t)
}

// isDoneWith reports whether a ban on some action in prose is in truth one on the command that does it:
// "do not discard edits with `git restore`". A bare program has too many other uses.
func (s span) isDoneWith(t token) bool {
	entry := s.lastEntry()
	hasObject := len(entry.without(forbid, function, lead)) > 1 // "do not interfere with `make`" has none
	if !hasObject || entry.hasLiteral() || entry.has(steps...) || entry.has(before, condition) {
		return false
	}
	return isGitsOwnFlag(t.text) || t.kind == code && isCommand(t.text) && strings.Contains(t.text, " ")
}

func (s span) lastEntry() span {
	return s.since(func(t token) bool { return t.kind == pause || t.is(alternative) })
}

func (s span) endsInFlag() bool {
	return len(s) > 0 && s[len(s)-1].kind == code && hasFlag(" "+s[len(s)-1].text)
}
