package shell

import (
	"path"
	"slices"
	"strings"
)

// Matches reports whether c does at least what p says. Use it for a restriction.
func (p Pattern) Matches(c Command) bool {
	if c.unparsed {
		return p.appearsIn(c.Args)
	}
	for i := range c.calls {
		if p.matchesAt(c, i) {
			return true
		}
	}
	return false
}

// Covers reports whether c does what p says and nothing more dangerous. Use it
// for a permission. What cannot be known is not covered, nor is sudo or ssh
// unless p names it.
func (p Pattern) Covers(c Command) bool {
	for i, actual := range c.calls {
		if p.matchesAt(c, i) {
			return c.staysWithin(p.call, actual) && (actual.wraps || !c.hidesDanger(p.call))
		}
		if actual.elevated && !slices.ContainsFunc(p.wrappers, func(w call) bool { return w.name == actual.name }) {
			return false
		}
	}
	return false
}

// hidesDanger reports whether any reading of c is forced, when pattern is not:
// `git switch -f x` reads as `git checkout x` too.
func (c Command) hidesDanger(pattern call) bool {
	return !pattern.has("--force") && !pattern.isPush() &&
		slices.ContainsFunc(c.calls, func(each call) bool { return !each.wraps && each.name == pattern.name && each.has("--force") })
}

func (p Pattern) appearsIn(words []string) bool {
	wanted := p.words
	for len(wanted) > 1 && wanted[len(wanted)-1] == "*" {
		wanted = wanted[:len(wanted)-1]
	}
	for i := 0; len(wanted) > 0 && i+len(wanted) <= len(words); i++ {
		if glob(baseName(wanted[0]), baseName(words[i])) && slices.EqualFunc(wanted[1:], words[i+1:i+len(wanted)], glob) {
			return true
		}
	}
	return false
}

// matchesAt compares p with the i'th call of c, and its wrappers with those before.
func (p Pattern) matchesAt(c Command, i int) bool {
	if p.text == "" || !c.matches(p.call, c.calls[i]) {
		return false
	}
	for _, wanted := range p.wrappers {
		if !slices.ContainsFunc(c.calls[:i], func(actual call) bool { return c.matches(wanted, actual) }) {
			return false
		}
	}
	return true
}

func (c Command) matches(pattern, actual call) bool {
	switch {
	case !glob(pattern.name, actual.name), actual.has(inertFlags) && !pattern.has(inertFlags):
		return false
	case pattern.isPush():
		return actual.isPush() && c.matchesPush(pattern, actual)
	}
	_, ok := c.pairOperands(pattern, actual)
	return ok && hasFlags(pattern, actual, "")
}

// hasFlags reports whether actual has every flag of pattern, apart from those listed.
func hasFlags(pattern, actual call, except string) bool {
	for _, want := range pattern.flags {
		// A "--" before a path only separates; `git checkout -- .` is `git checkout .`.
		if has(except, want.name) || want.name == "--" && strings.Trim(want.value, "*") != "" {
			continue
		}
		if !slices.ContainsFunc(actual.flags, func(got flag) bool {
			return glob(want.name, got.name) && (want.value == "" || want.guessed || glob(want.value, got.value))
		}) {
			return false
		}
	}
	return true
}

// pairOperands finds each operand of pattern in actual, and returns those left
// over. Subcommands must come in their place; the rest may come anywhere.
func (c Command) pairOperands(pattern, actual call) (rest []operand, ok bool) {
	rest = slices.Clone(actual.operands)
	placed := true
	for i, want := range pattern.operands {
		if want.text == "*" && i == len(pattern.operands)-1 {
			return nil, true
		}
		mayBeSubcommand := pattern.depth == 0 && i == 0 && !pattern.targets && isWord(want.text)
		placed = placed && (i < pattern.depth || mayBeSubcommand)
		found := slices.IndexFunc(rest, func(got operand) bool {
			return c.sameOperand(want.text, got.text) || placed && !want.maybeValue && !got.maybeValue
		})
		if found < 0 || !c.sameOperand(want.text, rest[found].text) {
			return nil, false
		}
		rest = slices.Delete(rest, found, found+1)
	}
	return rest, true
}

// isWord tells what may be a subcommand from a path, an address or a phrase.
func isWord(text string) bool {
	return !strings.ContainsAny(text, "/. =") && !strings.HasPrefix(text, "*")
}

// sameOperand also compares operands as paths, and as phrases in any letter case.
func (c Command) sameOperand(want, got string) bool {
	if strings.Contains(got, "/..") {
		got = path.Clean(got) // so that build/* does not stand for build/../src
	}
	switch {
	case glob(want, got):
		return true
	case strings.Contains(want, " "):
		return glob(strings.ToLower(want)+"*", strings.ToLower(got))
	case want == "" || got == "":
		return false
	case glob(path.Clean(want), path.Clean(got)):
		return true
	}
	if below, ok := strings.CutPrefix(want, "~"); ok && c.place.Home != "" {
		want = c.place.Home + below
	}
	wantPath, gotPath := resolve(c.place.Dir, want), resolve(c.Dir, got)
	return wantPath != "" && (glob(wantPath, gotPath) || gotPath == path.Join(wantPath, "*"))
}

// staysWithin reports whether a call that matches pattern does nothing more dangerous.
func (c Command) staysWithin(pattern, actual call) bool {
	if slices.ContainsFunc(actual.operands, func(o operand) bool { return !known(o.text) && !o.maybeValue }) {
		return false
	}
	if pattern.isPush() {
		return c.coversPush(pattern, actual)
	}
	for _, f := range actual.flags {
		if !known(f.name) || has(dangerousFlags, f.name) && !pattern.has(f.name) && !actual.wraps {
			return false
		}
	}
	if actual.isPush() {
		return c.coversPush(parseCall([]string{"git", "push"}), actual)
	}
	return !pattern.namesTargets() || c.hasOnlyTargets(pattern, actual)
}

// namesTargets reports whether a pattern says what to act on, beyond its subcommand.
func (c *call) namesTargets() bool {
	return len(c.operands) > c.depth && (c.depth > 0 || c.targets || hasExtension(c.name))
}

func (c Command) hasOnlyTargets(pattern, actual call) bool {
	rest, _ := c.pairOperands(pattern, actual)
	for _, extra := range rest {
		named := slices.ContainsFunc(pattern.operands, func(want operand) bool { return c.sameOperand(want.text, extra.text) })
		if !named && !extra.maybeValue && !isAssignment(extra.text) && strings.Trim(extra.text, "0123456789") != "" {
			return false
		}
	}
	return true
}
