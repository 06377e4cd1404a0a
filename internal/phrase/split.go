package phrase

// split cuts the sentence at punctuation, and where a new clause starts without any.
func (s sentence) split() (clauses []clause) {
	start := 0
	for i := 0; i <= len(s.span); i++ {
		atPause := i == len(s.span) || s.span[i].kind == pause
		if !atPause && !s.startsClause(s.span[start:i], s.span[i:]) {
			continue
		}
		if i > start {
			clauses = append(clauses, clause{span: s.span[start:i], start: start})
		}
		if start = i; atPause {
			start++
		}
	}
	return clauses
}

func (s sentence) startsClause(sofar, rest span) bool {
	if !rest.opens(joiner, verb, forbid, ensure, always, intend, unwish, may, confirm, only) {
		return false
	}
	said := sofar.skip(lead, assent, joiner, standing)
	if len(said) == 0 || sofar.isOpenAtEnd() {
		return false
	}
	if after, joined := rest.cut(joiner); joined {
		if s.isEnglish() && rest[0].isAdverbAfter(sofar[len(sofar)-1]) {
			return false
		}
		after = after.skip(lead)
		return after.opens(forbid, polite, may, intend, unwish, ensure, standing, only, subject) || after.opens(verb) && !after[1:].opens(finite)
	}
	last := sofar[len(sofar)-1]
	awaitsVerb := last.is(governing, must, negation, you) || last.is(relative, subject) && !last.is(object)
	if !s.isEnglish() || awaitsVerb {
		return false
	}
	switch {
	case rest.opens(intend, unwish, may) && !rest.opens(finite):
		return !said.opens(condition) && !last.is(condition, embedding, finite)
	case rest.opens(ensure) && rest[0].length(ensure) > 1:
		return !last.is(joiner, lead)
	case sofar.isFronted():
		return rest.opensOrderAfter(last)
	}
	// "fix the totals don't touch payments"
	after, marked := rest.cut(forbid, always)
	followsWholeOrder := said.opens(verb, forbid, proceed) && !last.is(finite) && !said.has(relative, condition)
	if !marked || !after.opens(act) || !followsWholeOrder {
		return false
	}
	// In "check the workers don't touch the cache", the workers are the subject.
	return !said.has(embedding) || said.opens(oneOff) && after[1:].opens(determiner)
}

// isAdverbAfter tells the "also" of "it will also fail" from one that joins clauses.
func (t token) isAdverbAfter(last token) bool {
	isAuxiliary := last.is(finite) && last.is(function)
	return t.is(adverb) && (isAuxiliary || last.is(future, must, you, speaker, negation) && !last.is(object))
}

// isFronted reports whether the span is a whole phrase of the sort that stands
// before an order: "when in doubt", "for scripts", "whenever you add a route".
func (s span) isFronted() bool {
	for len(s) > 0 && !s.opens(condition) && s.opens(lead, assent, joiner, standing) {
		s, _ = s.cut(lead, assent, joiner, standing)
	}
	rest, ok := s.cut(condition, preposition)
	if !ok || len(rest) == 0 || s.opens(forbid) {
		return false
	}
	return !s.opens(preposition) || !rest.has(finite, subject, must)
}

// opensOrderAfter reports whether an order starts here, where a noun could go on as well.
func (s span) opensOrderAfter(last token) bool {
	if last.is(determiner, preposition, joiner, condition, always) && !last.is(object) {
		return false
	}
	if after, marked := s.cut(forbid, always, only); marked {
		return after.opens(act, plainVerb) && !last.is(finite)
	}
	takesObject := s[1:].opens(determiner, object) && !s[1:].opens(relative) || len(s) > 1 && s[1].kind == code
	return s.opens(verb) && (s.opens(plainVerb) || takesObject || s.opens(wait, dissent))
}

// isOpenAtEnd reports whether a phrase of the span runs on past its end.
func (s span) isOpenAtEnd() bool {
	for i, t := range s {
		if i+t.length(forbid, mustNot, unwish, noAsk, wait, lead, instead, proceed, polite, may, ensure, approval, myself) > len(s) {
			return true
		}
	}
	return false
}
