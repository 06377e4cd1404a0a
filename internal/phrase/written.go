package phrase

import (
	"slices"
	"strings"
)

// Restricts reports whether a sentence of an instruction file constrains its
// reader. There, unlike in chat, every order is meant to last.
func Restricts(text string) bool {
	s := parse(text)
	for i, c := range s.clauses {
		switch {
		case c.mood == question:
		case c.negative && c.mood != statement, c.has(banned, mustNot), c.shouts():
			return true
		case c.mood == order && (c.main().has(standing) && !c.has(place) || c.has(keep) && c.has(alone) || c.opens(only)), s.asksFirst(c):
			return true
		case c.mood == fragment && c.body.opens(none) && len(c.body) > 1 && (i == 0 || s.clauses[i-1].mood != statement) && !c.body[1:].opens(lack):
			return true
		case c.has(never) && !c.describesWithNever(s.lex):
			return true
		case c.mood == fragment && c.opens(negation) && i > 0 && s.clauses[i-1].mood == order:
			return true // "use pnpm, not npm"
		}
	}
	return false
}

// shouts reports whether a negation is in capitals in a clause about people, as in "we do NOT vendor".
func (c clause) shouts() bool {
	return slices.ContainsFunc(c.span, func(t token) bool {
		return t.is(negation, never) && len(t.raw) > 2 && t.raw == strings.ToUpper(t.raw) && t.raw != t.text && (t.is(never) || c.has(you))
	})
}

// describesWithNever tells "it never blocks" from "from the header, never the body".
func (c clause) describesWithNever(lex *lexicon) bool {
	at := c.index(never)
	before, after := c.span[:at], c.span[at+1:]
	if lex.language != english {
		return after.opens(finite) || before.has(subject)
	}
	if len(after) == 0 || c.mood == dependent {
		return true
	}
	if before.has(you) && !before.has(future, finite) && !after.opens(idle) {
		return false
	}
	return after.opens(inflected, finite, idle) && !after.opens(verb) && (len(before) > 0 || !after.opens(process)) || len(before) > 0 && after.opens(verb) && !before.opens(verb) && c.mood != order
}

// Commands reports whether a sentence forbids something in the imperative.
func Commands(text string) bool {
	s := parse(text)
	return len(s.clauses) > 0 && slices.ContainsFunc(s.clauses[:min(2, len(s.clauses))], func(c clause) bool { return c.mood == order && c.negative && !c.shaky && len(c.body) > 0 })
}

// LeadsBans reports whether a title, such as "Never:" or "Things to avoid", makes a prohibition of each item under it.
func LeadsBans(title string) bool {
	const longest = 80
	if len(title) > longest {
		return false
	}
	tokens, _ := read(title)
	rest := tokens.without(forbid, mustNot, banned, never, banList, function, lead, you, relative, standing)
	return len(rest) == 0 && tokens.has(forbid, mustNot, banned, never, banList) && !tokens.has(joiner) && !tokens.opens(always)
}

// GivesReason reports whether a decision or dead end says why.
func GivesReason(text string) bool {
	tokens, _ := read(text)
	// "Store credit: the accountant cannot book it" needs no "because".
	for i, t := range tokens {
		if t.kind == pause && t.text != "," && t.text != "、" && i > 0 && len(tokens[i:].without()) >= 2 {
			return true
		}
	}
	return tokens.has(reason)
}

// OpensWithReason reports whether a line, such as "Why: …", explains the one before it.
func OpensWithReason(text string) bool {
	tokens, _ := read(text)
	return tokens.opens(reason)
}

// IsFiller reports whether a message, such as "hi" or "yes, go on", says nothing of the task.
func IsFiller(text string) bool {
	const longest = 120
	if len(text) > longest {
		return false
	}
	tokens, _ := read(text)
	return len(tokens.without(filler, function, assent, proceed, lead, idiom)) == 0
}

// SaysNoTask reports whether a line under "Pending tasks" only says that there is none.
func SaysNoTask(text string) bool {
	tokens, _ := read(text)
	return len(tokens) == 0 || tokens.opens(noTask) || tokens.skip(definite).opens(noTask) || strings.EqualFold(strings.Trim(text, ". "), "n/a")
}

// AnnouncesPaste reports whether a line, such as "got this feedback:", introduces someone else's text.
func AnnouncesPaste(line string) bool {
	tokens, _ := read(line)
	return tokens.has(paste) && !tokens.has(standing, never)
}

// EndsOpen reports whether a line stops on a word that no sentence ends with, such as "the" or "without".
func EndsOpen(line string) bool {
	tokens, _ := read(line)
	return len(tokens) > 0 && tokens[len(tokens)-1].is(definite, preposition, joiner, condition, before, negation, must) && !tokens[len(tokens)-1].is(lead)
}
