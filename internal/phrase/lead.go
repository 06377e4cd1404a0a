package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// LeadsInto reports whether a line ends in a ban that leaves its object to an item under it:
// "Never run these:", "Generated, do not edit", "Ask first".
func LeadsInto(line, item string) bool {
	defer forgive()
	s := parse(line)
	at := slices.IndexFunc(s.clauses, s.restrains)
	if at < 0 || s.hasLiteral() || item == "" {
		return false
	}
	from, to := s.extent(at)
	ban := slices.DeleteFunc(s.between(from, to), token.pointsAhead)
	open := ban.without(function, forbid, mustNot, banned, approval, confirm, before, standing, lead, concept.Plain, concept.File, concept.Folder)
	if to < len(s.clauses)-1 || len(ban) == 0 {
		return false
	}
	// With a verb of its own it takes things. An item in prose is then more likely advice.
	return len(open) == 0 || item[0] == '`' && (open.consistsOf(act) || s.anyToken(token.pointsAhead))
}

// NeedsLeadIn reports whether a short rule points at what was said before it: "Never edit it."
func NeedsLeadIn(text string) bool {
	defer forgive()
	const longest = 10 // words; a longer one tends to name its subject
	s := parse(text)
	if len(s.clauses) == 0 || len(s.clauses[0].span) > longest || strings.HasSuffix(text, ":") {
		return false
	}
	c := s.clauses[0]
	at := c.index(deictic)
	if !c.directs() && !c.has(never) {
		return false
	}
	if at < 0 {
		return c.prohibits() && len(s.clauses) == 1 && c.body.opens(concept.Change) && c.body.consistsOf(concept.Change, concept.Plain)
	}
	standsAlone := c.span[at].is(object) || at+1 == len(c.span) || c.span[at+1].is(function, concept.Plain)
	return standsAlone && !c.span[at].is(here, relative) && !c.span[:at].hasLiteral() && c.span[:at].consistsOf(function, forbid, standing, verb)
}
