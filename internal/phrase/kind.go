package phrase

import "slices"

// Kind is what a sentence that the user typed does.
type Kind string

// The kinds. Most sentences have none.
const (
	Rail       Kind = "rail"
	Hold       Kind = "hold"
	Permission Kind = "permission"
	GoAhead    Kind = "goahead"
	Deferral   Kind = "deferral"
	Fact       Kind = "fact"
)

// Reading is a sentence's kind. Sure is set only where the grammar leaves no other.
type Reading struct {
	Kind Kind
	Sure bool
}

func (r Reading) rank() int {
	rank := 2 * slices.Index([]Kind{"", GoAhead, Rail, Deferral, Hold, Permission}, r.Kind)
	if r.Sure && r.Kind == Rail {
		return 9 // above a hold
	}
	if r.Sure {
		rank++
	}
	return rank
}

// Classify reads one sentence of a chat message.
func Classify(text string) Reading {
	s := parse(text)
	var best Reading
	for i, c := range s.clauses {
		if r := s.readClause(c, i); r.rank() > best.rank() {
			best = r
		}
	}
	if best.Kind == "" && s.agrees() {
		best = Reading{GoAhead, true}
	}
	const longestSure = 60 // words; a longer sentence says more than one thing
	best.Sure = best.Sure && len(s.span) <= longestSure*s.lex.tokensPerWord()
	return best
}

func (lex *lexicon) tokensPerWord() int {
	if lex.language == "zh" || lex.language == "ja" || lex.language == "ko" {
		return 2
	}
	return 1
}

func (s sentence) readClause(c clause, index int) Reading {
	switch {
	case c.mood == question, c.mood == dependent:
		return Reading{}
	case s.grants(c):
		return Reading{Permission, c.has(noAsk) && s.has(act, process) || c.mood == grant && s.has(freely, standing, noAsk) && !s.has(once)}
	case s.defers(c):
		return Reading{Deferral, c.has(later) && c.mood != statement && len(s.content()) > 0}
	case s.holds(c):
		return Reading{Hold, !c.shaky}
	case c.negative && c.mood != statement:
		return s.readBan(c)
	case s.asksFirst(c):
		return Reading{Rail, c.mood != fragment && s.has(act, process) && s.has(before) && !c.has(deictic)}
	case c.mood == order:
		return s.readOrder(c)
	case s.setsNorm(c, index):
		return Reading{Rail, c.has(banned) && len(c.span) <= 8*s.lex.tokensPerWord() && !c.has(deictic, product) && len(s.clauses) <= 2}
	}
	return Reading{}
}

// content returns the words that say what the sentence is about.
func (s sentence) content() span {
	return s.without(function, lead, assent, proceed, filler, idiom, later, yet, deictic, intend, standing, forbid, negation, hedge, must, mustNot)
}

// aboutProduct reports whether the sentence tells how the program should behave, not how the agent should.
func (s sentence) aboutProduct() bool {
	for _, c := range s.clauses {
		// "If the token has expired, …" is a case in the program; "when you commit, …" is one in the work.
		if at := c.index(condition); at >= 0 && !c.span[at].is(before, reason, standing) && s.lex.language == english {
			if when := c.span[at+1:]; when.has(product) || c.mood == dependent && !when.has(you, gerund, process, act) && !when.opens(subject) && when.has(finite) {
				return true
			}
		}
	}
	return false
}

func (s sentence) grants(c clause) bool {
	if c.has(noAsk) && !c.has(before) {
		return true
	}
	if c.mood == order && !c.negative {
		// "Commit as you go without asking."
		return c.has(freely) && c.has(confirm, approval) && !c.opens(confirm) && c.has(act) && !c.body.opens(confirm) && c.has(before) && !s.has(negation, forbid)
	}
	if c.mood != grant || c.body.opens(idle) || s.aboutProduct() || s.has(approval) && s.has(only) {
		return false
	}
	return !s.has(once) && (s.has(freely, standing) || !s.has(assent, proceed) && c.has(act, process, verb) && !c.topic.has(lead) && !c.has(deictic))
}

func (s sentence) defers(c clause) bool {
	if c.has(idle) && c.has(forbid) && c.has(yet) && !c.has(subject) {
		return true // "don't worry about the docs for now"
	}
	if !c.has(later) || c.negative && !c.has(dissent) && c.mood == order && c.has(act) {
		return false
	}
	switch c.mood {
	case order, promise, fragment, grant:
		return !s.aboutProduct() && !c.has(standing) && (c.mood != fragment || len(c.span) < 8*s.lex.tokensPerWord())
	case statement:
		at := c.index(later)
		return c.body.opens(you) && len(c.body) > 1 && c.body[1].is(future) || c.span[at].is(finite) || c.span[at].length(later) > 1 && c.span[at].is(function) ||
			s.lex.language != english && c.has(you, future)
	}
	return false
}

// holds reports whether the clause stops the work, or a step of it, until the user's word.
func (s sentence) holds(c clause) bool {
	lasting := s.has(standing, never) || s.has(every) && !c.isAllWork()
	switch {
	case lasting, s.aboutProduct():
		return false
	case c.has(wait) && (c.mood == order || c.mood == fragment):
		return !c.negative && (c.has(approval, confirm, myself) || len(c.span) <= 3 && !c.has(dissent) || c.has(work, act, process) && !c.has(product) && c.span[c.index(wait)].is(dissent, only, lead) ||
			c.has(speaker))
	case c.negative && c.mood != statement:
		return (c.mood == order || c.mood == desire) && (s.has(yet) && !c.has(idle) || c.isAllWork())
	case c.mood == fragment && c.opens(none) && !c.span[1:].opens(lack):
		return c.has(yet) && c.has(work, process)
	}
	// "Show me the plan before you implement it."
	if at := s.index(before); at >= 0 && s.asksFirst(c) {
		step := s.span[at+1:].without(function, subject, approval)
		return len(step.without(work)) == 0 || step.opens(work) && !step.has(process) || step.opens(work) && len(step.without(work)) > 3
	}
	return false
}

// isAllWork reports whether the clause is about the task as a whole: "do not change anything".
func (c clause) isAllWork() bool {
	return c.body.has(work) && len(c.body.without(work, function, yet, lead, forbid, negation)) == 0
}

// asksFirst reports whether the user wants a say before a step.
func (s sentence) asksFirst(c clause) bool {
	if s.aboutProduct() {
		return false
	}
	switch c.mood {
	case order, duty, fragment:
		return c.has(confirm) && (s.has(before) || s.has(standing)) && !c.has(product) || c.has(approval) && (s.has(before, only, every) || c.mood == duty)
	case desire:
		return s.has(before) && s.has(act, process)
	}
	return c.has(approval) && c.mood == statement && (s.has(before, every, only) || c.has(process)) && !c.body.opens(subject)
}

// readBan reads "do not …", "you must not …" and "I don't want …".
func (s sentence) readBan(c clause) Reading {
	lasting := c.has(never) || s.has(standing)
	toAgent := c.mood == order || c.topic.has(you) || c.body.opens(you) || len(c.topic) == 0 && c.mood == duty
	switch {
	case len(c.body.without(function)) == 0 && !c.body.has(deictic), s.aboutProduct() && !c.has(process):
		return Reading{}
	case c.mood == duty && !toAgent && (c.topic.has(product, deictic) || !c.has(process, act, never, private)):
		return Reading{}
	case c.mood == desire && !toAgent && c.has(product, deictic) && !c.has(process), c.mood == order && c.body.opens(product) && !lasting:
		return Reading{}
	}
	object := c.body.main()
	clear := len(object.without(function, act, deictic, lead, standing)) > 0 && !object.has(deictic) || object.has(process) && !object.has(deictic) || object.hasLiteral()
	acts := object.skip(you, function).opens(act) || object.has(act) && s.lex.language != english || object.has(process)
	sure := toAgent && clear && !c.shaky && !s.has(once, hedge) && !s.aboutProduct() && (lasting || acts && !c.has(product) && s.isOnlyAbout(c))
	return Reading{Rail, sure}
}

// isOnlyAbout is false where a ban is one part of a request for the moment: "don't stash, rebase onto it".
func (s sentence) isOnlyAbout(ban clause) bool {
	return ban.has(process) || ban.hasLiteral() || !slices.ContainsFunc(s.clauses, func(c clause) bool { return c.mood == order && !c.negative && !c.has(only) })
}

func (s span) hasLiteral() bool {
	return slices.ContainsFunc(s, func(t token) bool { return t.kind == code || t.kind == name && !isNumber(t.text) })
}

func (s span) hasNumber() bool {
	return slices.ContainsFunc(s, func(t token) bool { return t.kind == name && isNumber(t.text) })
}

// readOrder tells an order that lasts from one for the moment.
func (s sentence) readOrder(c clause) Reading {
	if s.aboutProduct() || c.shaky {
		return Reading{}
	}
	general := !c.has(deictic) && !c.has(product)
	switch {
	case s.lasts(c):
		return Reading{Rail, (general || c.has(process)) && !s.has(hedge, once) && s.isStandingOrder(c)}
	case c.has(keep) && c.has(alone, myself):
		return Reading{Rail, general && !s.has(yet, once) && c.span[len(c.span)-1].is(alone) && c.has(process)}
	case s.isRoutine(c):
		return Reading{Rail, general && s.has(every) && c.has(process) && c.has(routine)}
	case c.body.opens(keep) && !c.has(product) && (!c.has(deictic) || c.has(manner, limit, private)), c.has(keep) && s.lex.language != english && s.has(manner, limit, process, private),
		c.has(private) && c.has(keep, verb) && general,
		c.has(prefer) && (general || c.has(process)),
		c.has(only) && !c.has(product) && (c.has(act, process) || c.body.opens(speak)) && (!c.has(deictic) || c.has(process)),
		c.has(ensure) && (c.has(process, manner) || c.has(you)) && !c.has(product),
		c.has(speak) && c.has(manner) && general, c.has(limit) && c.hasNumber() && c.has(process, speak, keep) && general,
		c.means("use") && general && (s.has(instead, negation, manner, every) || c.isGeneric()),
		c.has(every) && c.has(process, speak) && c.has(preposition) && general && c.isGeneric():
		return Reading{Kind: Rail}
	case c.body.opens(proceed) || c.body.has(shipping) && len(c.body) <= 8*s.lex.tokensPerWord() && c.body.skip(function).opens(shipping):
		return Reading{GoAhead, true}
	}
	return Reading{}
}

// lasts reports whether a word of scope governs the clause: in it, or alone before it.
func (s sentence) lasts(c clause) bool {
	if c.main().has(standing) && !(c.has(product) && !c.has(process)) {
		return true
	}
	return slices.ContainsFunc(s.clauses, func(o clause) bool {
		return o.has(standing) && (o.mood == fragment || o.mood == dependent) || o.has(standing) && o.mood == order && o.span[o.index(standing)].is(condition) && o.has(you)
	})
}

// isStandingOrder is true of "always …" and "from now on …", but not of "rename it everywhere".
func (s sentence) isStandingOrder(c clause) bool {
	at := s.index(standing)
	return !s.span[at].is(place) && (c.has(act, process, speak, verb) || s.lex.language != english)
}

// isRoutine is true of "run the tests before you commit" and "after each change, update the log".
func (s sentence) isRoutine(c clause) bool {
	at := s.index(routine)
	if at < 0 || c.has(product) {
		return false
	}
	if s.lex.tokensPerWord() > 1 {
		return s.has(process) && s.has(every, before) && !s.has(deictic)
	}
	occasion := s.span[at+1:]
	if end := slices.IndexFunc(occasion, func(t token) bool { return t.kind == pause }); end >= 0 {
		occasion = occasion[:end]
	}
	return occasion.opens(every) && !occasion.has(product) || !occasion.has(deictic, definite) && occasion.has(process, act, work, gerund) && (occasion.opens(you, gerund, process) || s.lex.language != english)
}

// isGeneric reports whether the clause speaks of things of a sort, not of one that is at hand.
func (c clause) isGeneric() bool { return !c.has(definite, deictic) && !c.has(once) }

// setsNorm reads the clauses that give no order and still say how things are done here.
func (s sentence) setsNorm(c clause, index int) bool {
	if s.aboutProduct() {
		return false
	}
	switch c.mood {
	case promise:
		return c.has(myself) || c.has(shipping, reserved) && !c.has(deictic) && !c.has(routine) || s.has(standing)
	case desire:
		return c.has(standing, keep, prefer, only, myself, private) && !c.has(product) || c.has(manner) && c.has(speak, process, every) || c.body.has(every) && c.has(process)
	case duty:
		return s.isNorm(c)
	case fragment:
		return s.isBareNorm(c, index)
	case statement:
		if c.has(banned) {
			return !c.has(product) && !c.has(past) && !s.hasNumber() && (!c.body.opens(deictic) || len(c.span) < 6)
		}
		return c.has(myself) && !c.has(past) && (c.has(process, act, reserved) || c.span[c.index(myself)].is(finite)) ||
			c.has(private) && !c.has(product, past) && !c.hasLiteral() ||
			c.has(prefer) && !c.has(past) && !c.has(deictic) && (c.body.opens(prefer, speaker) || c.span[c.index(prefer)].length(prefer) > 1 && !c.span[c.index(prefer)].is(verb)) ||
			c.body.opens(every) && c.has(process, speak) && c.has(belongs, manner) && !c.has(past, product)
	}
	return false
}

func (s sentence) isNorm(c clause) bool {
	marked := c.has(standing, only, instead, prefer, manner, keep, private) || c.has(limit) && c.hasNumber() || s.isRoutine(c)
	if c.topic.has(you) {
		return marked || c.means("use") && c.isGeneric()
	}
	if c.topic.has(product, deictic) || c.has(product) && !c.topic.has(process) {
		return false
	}
	return c.topic.has(every) || c.has(process, speak) && (marked || c.isGeneric() || c.body.has(process)) || c.has(standing) && !c.topic.has(definite) || len(c.topic) == 0 && marked
}

// isBareNorm reads clauses without a verb: "no mocks", "metric only", "tabs, not spaces".
func (s sentence) isBareNorm(c clause, index int) bool {
	if rest, ok := c.body.cut(none); ok && len(rest) > 0 {
		return !rest.opens(lack, verb) && !rest.has(inflected) || rest.has(standing, process, manner) && !rest.has(past) && !rest.opens(subject) && (!rest.opens(lack) || rest.opens(process))
	}
	if len(c.span) > 10*s.lex.tokensPerWord() || c.has(product, past, deictic) || slices.ContainsFunc(s.clauses[:index], func(o clause) bool { return o.mood == question }) {
		return false
	}
	topical := s.has(process, manner, speak)
	return c.has(banned, private, myself) || topical && c.has(only, standing, prefer) || c.has(manner) && c.has(speak, process, lead, every) ||
		topical && c.has(limit) && (c.hasNumber() || c.has(process)) || topical && c.has(routine) && c.has(process) && !c.has(definite) && !c.opens(routine) ||
		topical && index > 0 && c.opens(negation) && s.clauses[index-1].mood == fragment && len(s.span) < 9
}

// agrees reports whether the sentence says yes, and does not take it back.
func (s sentence) agrees() bool {
	if len(s.clauses) == 0 || s.clauses[0].mood == question {
		return false
	}
	opening := s.skip(lead)
	rest := s.without(assent, proceed, filler, function, lead)
	return (s.opens(assent) || opening.opens(assent, proceed) || s.has(proceed) && len(rest) == 0) && !s.has(dissent, negation) &&
		(len(rest) == 0 || s.has(proceed) || slices.ContainsFunc(s.clauses, func(c clause) bool { return c.mood == order }) && s.has(yes))
}

// means reports whether the span has a word of a concept.
func (s span) means(concept string) bool { return s.has(class("=" + concept)) }

func isNumber(text string) bool {
	for _, r := range text {
		if r >= '0' && r <= '9' {
			return true
		}
		if r != '$' && r != '€' && r != '£' && r != '~' && r != '#' {
			break
		}
	}
	return false
}
