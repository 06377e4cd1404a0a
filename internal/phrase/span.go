package phrase

import (
	"slices"
)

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

// upToStop returns the span as far as its first punctuation that is no comma.
func (s span) upToStop() span {
	if end := slices.IndexFunc(s, func(t token) bool { return t.kind == pause && !t.isComma() }); end >= 0 {
		return s[:end]
	}
	return s
}

// upTo returns the span as far as a mark.
func (s span) upTo(mark string) span {
	if end := slices.IndexFunc(s, func(t token) bool { return t.text == mark }); end >= 0 {
		return s[:end]
	}
	return s
}

func (s span) opensWithLiteral() bool { return s[:min(1, len(s))].hasLiteral() }

func (s span) opensWithWord() bool { return len(s) > 0 && s[0].kind == word && s[0].raw == s[0].text }
