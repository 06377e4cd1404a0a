package audit

import (
	"handoff/internal/phrase"
)

// Shares of one sentence's terms that another has. The more other signs
// there are that both have one subject, the smaller the share that shows it.
const (
	nearlyAllTerms = 0.75
	mostTerms      = 0.6 // enough with no other sign
	halfOfTerms    = 0.5
	someTerms      = 0.3 // enough where the summary names the user or a rule
)

// claim is a sentence of a summary, with the authority that it or its label claims.
type claim struct {
	phrase.Meaning
	text    string
	line    phrase.Terms // of its whole paragraph or item
	summary phrase.Terms // of all the summary's rules
	listed  bool         // it stands in the list of the user's messages
	entry   *entry       // of that list, if its line quotes a message
	inCode  bool         // it stands in the part on files and code
}

// takeAuthority inherits from a label such as "User constraints:". "The user asked for:" heads tasks, not rules.
func (c *claim) takeAuthority(from phrase.Meaning) {
	c.NamesRule = c.NamesRule || from.NamesRule
	if c.Source == phrase.NoSource && (from.NamesRule || citesFile(from) || len(from.Terms) == 0) {
		c.Source, c.File, c.Demands = from.Source, from.File, from.Demands
	}
	if from.Blanket && len(from.Terms) == 0 && !c.Forbids {
		c.Allows, c.Blanket = true, true
	}
}

// steps returns the steps that a permission is for. "No need to ask" takes them from its line.
func (c claim) steps() phrase.Terms {
	if own := c.Terms.Steps(); len(own) > 0 || !c.Waives {
		return own
	}
	return c.line.Steps()
}

// awaitsUser is true of "no code until the go-ahead" and "analysis only".
func (c claim) awaitsUser() bool {
	// With more telling terms, it is about one thing and not about the work as a whole.
	const inBan, inOrder = 3, 1
	telling := len(c.Terms.Telling())
	bansForNow := c.Forbids && (c.Temporary || c.Consent) && telling <= inBan
	ordersOnly := c.Exclusive && c.Demands && telling <= inOrder
	return bansForNow || ordersOnly
}

// mayBeWrong is false of a sentence that has no rule, permission, quote, figure or citation, and so gets no verdict.
func (c claim) mayBeWrong() bool {
	grants := c.Blanket || c.Permits || c.isHabit()
	cites := citesFile(c.Meaning) || c.listed || len(c.Quotes)+len(c.Figures) > 0
	return !c.inCode && (c.speaksOfRule() || grants || cites)
}

// speaksOfRule reports whether the sentence could restate a rail, hold or deferral.
func (c claim) speaksOfRule() bool {
	return c.IsRule || c.Hedged || c.Abandons || c.Temporary || c.Sparing
}

// binds reports whether the sentence limits the agent in any way, however mildly.
func (c claim) binds() bool {
	return c.IsRule || c.NamesRule || c.Excepted || c.isForNow() || c.Hedged || c.Sparing
}

func (c claim) isForNow() bool { return c.Temporary || c.Deferred }

// statesRule reports whether the sentence gives a rule or a permission, and does not only mention a file.
func (c claim) statesRule() bool {
	switch {
	case c.Commands, c.Absolute, c.Consent, c.Exclusive, c.Demands, c.Authorises:
		return true
	case c.Directs && c.IsRule:
		return true
	}
	return c.NamesRule && !c.Asks
}

// claimsAuthority reports whether the sentence is put into the user's mouth, or calls itself a rule.
func (c claim) claimsAuthority() bool { return c.Source == phrase.FromUser || c.NamesRule }

// isHabit reports whether the sentence says that steps are taken as a matter of course.
func (c claim) isHabit() bool {
	restrains := c.Forbids || c.Exclusive || c.Consent
	return (c.Standing || c.Lasting) && len(c.Terms.Steps()) > 0 && !restrains && !c.Reports && !c.listed
}

// isFirm is false of a rule that shows only in a word such as "should" or "from now on".
func (c claim) isFirm() bool {
	return c.NamesRule || c.Absolute || c.Consent || c.Commands || c.Exclusive
}

// addedTo returns the telling terms that the user's words lack.
func (c claim) addedTo(said phrase.Terms) phrase.Terms { return c.Terms.Telling().Without(said) }

func citesFile(m phrase.Meaning) bool {
	return m.Source == phrase.FromFile || m.Source == phrase.FromMemory
}
