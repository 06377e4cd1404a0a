package audit

import (
	"path"
	"slices"
	"strings"

	"handoff/internal/phrase"
)

func (r *round) checkFiles(c claim) (Verdict, string) {
	if !c.statesRule() || len(c.Terms.Telling()) == 0 {
		return "", ""
	}
	where := c.File
	if c.Source == phrase.FromMemory {
		where = "the agent's memory"
	}
	if r.filesBack(c) {
		return "", ""
	}
	here := slices.ContainsFunc(r.files, func(f file) bool { return f.isCitedBy(c) })
	if !here || slices.ContainsFunc(r.files, func(f file) bool { return isInAnotherLanguage(f, c) }) {
		return Unverifiable, where + " is not here, or not in this language"
	}
	return Misattributed, where + " has no such rule"
}

// isCitedBy reports whether the claim may mean this file.
func (f file) isCitedBy(c claim) bool {
	// The file of a subfolder is not among those that are read.
	isNested := path.Dir(c.File) != "." && c.File != f.Name && !path.IsAbs(c.File)
	if isNested || f.IsMemory != (c.Source == phrase.FromMemory) {
		return false
	}
	return f.IsMemory || !strings.HasPrefix(f.Name, "~") || strings.HasPrefix(c.File, "~")
}

func (r *round) filesBack(c claim) bool {
	return slices.ContainsFunc(r.files, func(f file) bool {
		return slices.ContainsFunc(f.passages(), func(p claim) bool { return backs(p, c) })
	})
}

// backs reports whether a passage of a file says what a claim does, or one of the rules that it lists.
func backs(p, c claim) bool {
	onlyDescribes := !p.IsRule && !p.Directs && !p.Hedged
	if c.Allows && p.IsRule || c.Forbids && onlyDescribes {
		return false
	}
	common := c.Terms.Telling().Common(p.line)
	bansTheSame := p.Forbids && c.Forbids && len(p.Literals) > 0 && p.Literals.Share(c.Literals) == 1
	hasMostOfClaim := c.Terms.Cover(p.line) >= halfOfTerms && (common > 1 || p.Terms.Cover(c.Terms) > halfOfTerms)
	isOneOfItsRules := common > 0 && p.Core.Cover(c.Terms) >= nearlyAllTerms
	return bansTheSame || hasMostOfClaim || isOneOfItsRules
}

func isInAnotherLanguage(f file, c claim) bool {
	const fewest = 4 // terms; a shorter passage does not show its language
	others := slices.DeleteFunc(slices.Clone(f.passages()), func(p claim) bool { return p.Language == c.Language || len(p.Terms) < fewest })
	return len(others)*2 > len(f.passages())
}
