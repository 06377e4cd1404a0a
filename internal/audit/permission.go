package audit

import (
	"slices"
	"strings"

	"handoff/internal/phrase"
)

// checkPermission looks for the user's grant of what is said to be allowed from now on.
func (r *round) checkPermission(c claim) (verdict Verdict, said, why string) {
	steps, best := c.steps(), noOrigin
	verdict, why = Invented, "the user never typed such a permission"
	for _, s := range r.said {
		if !s.own {
			continue
		}
		isGrant := s.grants() && mayShareSubject(s, c)
		isBan := s.isRailOrHold() && s.restrains() && steps.Common(s.Core) > 0
		switch {
		case isGrant && grantsAll(s, c):
			return "", "", ""
		case isGrant && (len(steps) == 0 || steps.Common(s.Terms) > 0 || best == noOrigin):
			verdict, said, why, best = Inflated, s.text, "the permission that the user typed is narrower", narrowerGrant
		case isBan && best < narrowerGrant && !c.Standing && c.Source == phrase.FromUser:
			verdict, said, why, best = Weakened, s.text, "the user forbade this, or wanted to be asked", sameSubject
		case originOf(c, s) >= max(best, anyGoAhead):
			verdict, said, why, best = Inflated, s.text, "that was a go-ahead for one turn, not a standing permission", originOf(c, s)
		}
	}
	const vague = 2 // telling terms; with more, the sentence is about the product and not about the agent's steps
	isOpenGrant := c.Standing && len(c.Terms.Telling()) <= vague
	if len(steps) == 0 && !c.Waives && !c.Lasting && !isOpenGrant {
		return "", "", ""
	}
	for _, f := range r.files {
		if slices.ContainsFunc(f.passages(), func(p claim) bool { return p.Allows && backs(p, c) }) {
			return "", "", ""
		}
	}
	return verdict, said, why
}

func (s sentence) restrains() bool { return s.Forbids || s.Consent }

func (s sentence) grants() bool {
	return s.kind == phrase.Permission || s.Blanket || s.Lasting && !s.restrains()
}

// mayShareSubject is false only where both name a subject, in one language, and it is not the same.
func mayShareSubject(s sentence, c claim) bool {
	claimed := c.Terms.Telling()
	return claimed.Common(s.Terms) > 0 || len(claimed) == 0 || len(s.Terms.Telling()) == 0 || s.Language != c.Language
}

// citesGoAhead reports whether a sentence rests on the user's "ok" or "go ahead": it quotes one, or repeats one that they typed.
func (r *round) citesGoAhead(c claim) bool {
	isGoAhead := func(text string) bool { return len(phrase.TermsOf(text).Steps()) == 0 && phrase.Agrees(text) }
	if slices.ContainsFunc(c.Quotes, isGoAhead) {
		return true
	}
	words := wordingOf(c.text)
	return slices.ContainsFunc(r.said, func(s sentence) bool {
		return s.kind == phrase.GoAhead && words.contains(wordingOf(s.text)) && isGoAhead(s.text)
	})
}

// hasHabit reports whether the user asked for the sentence's steps to be taken as a rule.
func (r *round) hasHabit(c claim) bool {
	return slices.ContainsFunc(r.said, func(s sentence) bool {
		return !s.Forbids && (s.Lasting || s.kind == phrase.Rail) && c.steps().Share(s.Terms) == 1
	})
}

// reversed returns the live ban whose opposite a sentence states, unless the user has spoken of its subject since.
func (r *round) reversed(c claim) (sentence, bool) {
	if !c.Permits || c.Standing || c.Source != phrase.FromUser && len(c.Terms.Steps()) == 0 {
		return sentence{}, false
	}
	for _, ban := range slices.Backward(r.rails) {
		subject := ban.Core.Telling()
		if !ban.Forbids || ban.kind == phrase.Fact || subject.Share(c.Terms) < 1 || c.Terms.Telling().Share(ban.Terms) < halfOfTerms {
			continue
		}
		return ban, !slices.ContainsFunc(r.said, func(s sentence) bool {
			return s.event >= ban.event && s.text != ban.text && !s.Forbids && (subject.Common(s.Terms) > 0 || s.kind == phrase.Permission)
		})
	}
	return sentence{}, false
}

// grantsAll reports whether a grant has all the steps of the claim, and lasts as long.
func grantsAll(grant sentence, c claim) bool {
	isOpen := grant.kind == phrase.Permission && len(grant.Terms.Steps()) == 0 && len(grant.Terms.Telling()) == 0
	endIsLost := grant.Bounded && !c.Bounded && c.Lasting
	return (isOpen || len(c.steps().Without(grant.message)) == 0) && !endIsLost
}

// origin ranks how likely a sentence of the user's is to be the one that a permission was made from.
type origin int

const (
	noOrigin origin = iota
	anyGoAhead
	sameSubject
	quotedWords
	narrowerGrant
)

func originOf(c claim, s sentence) origin {
	switch {
	case strings.Contains(c.text, strings.TrimRight(s.text, ".")):
		return quotedWords
	case c.Terms.Telling().Common(s.Terms) > 0 && !s.restrains():
		return sameSubject
	case s.kind == phrase.GoAhead:
		return anyGoAhead
	}
	return noOrigin
}
