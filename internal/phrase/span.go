package phrase

import "slices"

// span is a run of tokens.
type span []token

// index returns where the first phrase of one of the classes starts, or -1.
func (s span) index(classes ...class) int {
	return slices.IndexFunc(s, func(t token) bool { return t.is(classes...) })
}

func (s span) has(classes ...class) bool { return s.index(classes...) >= 0 }

// opens reports whether the span starts with a phrase of one of the classes.
func (s span) opens(classes ...class) bool { return len(s) > 0 && s[0].is(classes...) }

// cut returns the span without its opening phrase of one of the classes.
func (s span) cut(classes ...class) (span, bool) {
	if !s.opens(classes...) {
		return s, false
	}
	return s[min(len(s), s[0].length(classes...)):], true
}

// skip returns the span without all its opening phrases of the classes.
func (s span) skip(classes ...class) span {
	for cut := true; cut; {
		s, cut = s.cut(classes...)
	}
	return s
}

// without returns the tokens that are neither punctuation nor part of a phrase of the classes.
func (s span) without(classes ...class) span {
	rest := make(span, 0, len(s))
	for s = s.skip(classes...); len(s) > 0; s = s[1:].skip(classes...) {
		if s[0].kind != pause {
			rest = append(rest, s[0])
		}
	}
	return rest
}

// isOnly reports whether the span is one phrase of the class, and nothing else.
func (s span) isOnly(c class) bool { return s.opens(c) && len(s.skip(c)) == 0 }

// consistsOf reports whether the span has nothing but punctuation and phrases of the classes.
func (s span) consistsOf(classes ...class) bool {
	for s = s.skip(classes...); len(s) > 0; s = s[1:].skip(classes...) {
		if s[0].kind != pause {
			return false
		}
	}
	return true
}

// closes reports whether the last token is of one of the classes.
func (s span) closes(classes ...class) bool { return s.last(1).opens(classes...) }

func (s span) startsWith(text string) bool { return len(s) > 0 && s[0].text == text }

func (s span) endsWith(text string) bool { return s.last(1).startsWith(text) }

func (s span) anyToken(match func(token) bool) bool { return slices.ContainsFunc(s, match) }

func (s span) hasLiteral() bool { return s.anyToken(token.isLiteral) }

func (s span) hasNumber() bool {
	return s.anyToken(func(t token) bool { return t.kind == name && isNumber(t.text) || t.is(numeral) })
}

// first, last and drop take a span of any length.
func (s span) first(n int) span { return s[:min(n, len(s))] }
func (s span) last(n int) span  { return s[max(0, len(s)-n):] }
func (s span) drop(n int) span  { return s[min(n, len(s)):] }

// after returns what follows the first phrase of one of the classes, or all if there is none.
func (s span) after(classes ...class) span {
	rest, _ := s[max(0, s.index(classes...)):].cut(classes...)
	return rest
}

// upTo returns the span as far as the first token that ends it.
func (s span) upTo(ends func(token) bool) span {
	if end := slices.IndexFunc(s, ends); end >= 0 {
		return s[:end]
	}
	return s
}

// since returns what follows the last token that divides the span.
func (s span) since(divides func(token) bool) span {
	for i, t := range slices.Backward(s) {
		if divides(t) {
			return s[i+1:]
		}
	}
	return s
}

func (s span) upToPause() span { return s.upTo(token.isPause) }

func (s span) upToStop() span { return s.upTo(token.isStop) }

// upToFirst returns the span as far as its first phrase of one of the classes, or all if it opens with one.
func (s span) upToFirst(classes ...class) span {
	if at := s.index(classes...); at > 0 {
		return s[:at]
	}
	return s
}

// upToNext is like upToFirst, but looks past an opening phrase.
func (s span) upToNext(classes ...class) span {
	if at := s.drop(1).index(classes...); at >= 0 {
		return s[:at+1]
	}
	return s
}

// main returns the span up to its first dependent clause.
func (s span) main() span { return s.upToNext(condition, relative) }
