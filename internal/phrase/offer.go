package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// Offers returns what a sentence of the agent's proposes to do. asks is set if it waits for an answer.
func Offers(text string) (offers []Order, asks bool) {
	defer forgive()
	s := parse(text)
	asks = s.asked || s.has(concept.Offer)
	if s.asked && s.has(alternative) { // a yes picks neither
		return []Order{{Terms: s.lex.terms(s.span)}}, true
	}
	for _, c := range s.clauses {
		isAhead := asks || c.inMood(promise, desire, order) || c.has(future, intend) && c.has(speaker, you)
		if isAhead && !c.negative && !c.has(negation) && (asks || !c.has(past, provided, later)) {
			offers = append(offers, s.order(c.span))
		}
	}
	return offers, asks
}

// IsBare reports whether an offer leaves it to the sentence before to say what is meant: "Shall I run it?"
func (o Order) IsBare() bool {
	namesNothing := o.words.consistsOf(function, lead, assent, proceed, prelude, concept.Offer, concept.Plain, concept.Run, concept.Change, concept.Plan)
	return namesNothing && (len(o.words) > 0 || len(o.Terms) == 0)
}

// Mentions returns an order for each command and path that a sentence of the agent's puts forward.
func Mentions(text string) (orders []Order) {
	defer forgive()
	s := parse(text)
	for i, t := range s.span {
		if (t.kind == code || t.kind == name) && !s.has(negation, past, instead) {
			orders = append(orders, Order{words: s.span[i : i+1].spelled(), about: t.text})
		}
	}
	return orders
}

// plainYes spells a yes in the usual way.
func plainYes(text string) string {
	if spelled := yesSigns.Replace(text); spelled != text && englishWords(spelled).consistsOf(assent, proceed, filler, lead) {
		return spelled // before other words, such a sign may be a bullet
	}
	words := strings.Fields(text)
	for i, word := range words {
		letters := strings.TrimRight(word, ",.!")
		if short := string(slices.Compact([]rune(strings.ToLower(letters)))); len(short) < len(letters) && englishWords(short).isOnly(assent) { // "yesss"
			words[i] = short + word[len(letters):]
		}
	}
	return strings.Join(words, " ")
}

var yesSigns = strings.NewReplacer("👍", " yes ", "👌", " yes ", "✅", " yes ", "✔", " yes ", "🆗", " yes ", "🚀", " yes ", "💯", " yes ", ":+1:", " yes ", "+1", " yes ")

// Agrees reports whether a sentence says yes to what the agent proposed.
func Agrees(text string) bool {
	defer forgive()
	s := parse(plainYes(text))
	isPutOff := s.waits() || s.has(contrast) && s.has(before)
	if len(s.clauses) == 0 || s.clauses[0].mood == question || s.has(only) || isPutOff {
		return false
	}
	first := s.clauses[0]
	if at := first.index(contrast); at > 0 { // "yes but don't push"
		first = clause{span: first.span[:at]}
	}
	saysYes := first.opens(yes) || first.skip(filler).opens(yes)
	takesItBack := first.has(dissent, negation) || s.has(wait)
	onlyRemarks := first.mood == statement && !first.consistsOf(assent, filler, lead) // "yes that was the bug"
	return saysYes && !takesItBack && !onlyRemarks || s.agrees() || s.anyClause(func(c clause) bool {
		return c.requests() && c.body.opens(proceed) && c.body.consistsOf(proceed, function, filler)
	})
}
