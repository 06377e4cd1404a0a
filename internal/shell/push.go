package shell

import (
	"cmp"
	"slices"
	"strings"
)

// A Push is what a `git push` does.
type Push struct {
	Remote   string   // "origin" when the command names none
	Branches []string // the destinations, as far as they can be known
	// Force, Delete and All hold for any spelling: +ref, :ref, --mirror.
	Force, Delete, All bool
}

// Push describes c if it is a `git push` that is not a dry run. It asks for the
// current branch if that is a destination.
func (c Command) Push() (p Push, ok bool) {
	for _, each := range slices.Backward(c.calls) {
		if each.isPush() && !each.has(inertFlags) {
			p = parsePush(each)
			p.Branches = slices.DeleteFunc(c.resolveHead(p.Branches), func(branch string) bool { return !known(branch) })
			return p, true
		}
	}
	return Push{}, false
}

func (c *call) isPush() bool { return c.name == "git" && c.operand(0) == "push" }

// head stands for the current branch until that is needed.
const head = "HEAD"

func parsePush(c call) Push {
	p := Push{
		Remote: "origin",
		Force:  c.has("--force --force-with-lease --mirror"),
		Delete: c.has("--delete --prune --mirror"),
		All:    c.has("--all --mirror"),
	}
	if remote, ok := c.value("--repo"); ok {
		p.Remote = remote
	}
	if len(c.operands) > 1 {
		p.Remote = c.operand(1)
	}
	for i := 2; i < len(c.operands); i++ {
		p.addRefspec(c.operand(i))
	}
	if len(c.operands) <= 2 && !p.All && !c.has("--tags") {
		p.Branches = []string{head}
	}
	return p
}

func (p *Push) addRefspec(refspec string) {
	refspec, forced := strings.CutPrefix(refspec, "+")
	source, destination, paired := strings.Cut(refspec, ":")
	if !paired || destination == "" {
		destination = source
	}
	destination = strings.TrimPrefix(strings.TrimPrefix(destination, "refs/heads/"), "heads/")
	if destination == "@" {
		destination = head
	}
	p.Force = p.Force || forced
	p.Delete = p.Delete || source == "" && destination != ""
	p.All = p.All || refspec == ":" || destination == "*"
	if destination != "" {
		p.Branches = append(p.Branches, destination)
	}
}

// resolveHead puts the current branch, or unknown, in the place of HEAD.
func (c Command) resolveHead(branches []string) []string {
	if !slices.Contains(branches, head) {
		return branches
	}
	current := cmp.Or(c.Branch(), unknown)
	branches = slices.Clone(branches)
	for i, branch := range branches {
		if branch == head {
			branches[i] = current
		}
	}
	return branches
}

// pushFlags are the flags whose meaning a Push holds.
const pushFlags = "--force --force-with-lease --delete --all --repo"

func (c Command) matchesPush(pattern, actual call) bool {
	want, got := parsePush(pattern), parsePush(actual)
	switch {
	case want.Force && !got.Force, want.Delete && !got.Delete, pattern.has("--all") && !got.All,
		len(pattern.operands) > 1 && !glob(want.Remote, got.Remote),
		!hasFlags(pattern, actual, pushFlags):
		return false
	case len(pattern.operands) <= 2 || want.All || got.All:
		return true
	}
	branches := c.resolveHead(got.Branches)
	for _, wanted := range c.resolveHead(want.Branches) {
		if slices.ContainsFunc(branches, func(branch string) bool { return glob(wanted, branch) }) {
			return true
		}
	}
	return false
}

// coversPush holds if a push that matches pattern does nothing more.
func (c Command) coversPush(pattern, actual call) bool {
	want, got := parsePush(pattern), parsePush(actual)
	const lease = "--force-with-lease"
	switch {
	case got.Force && !want.Force, got.Delete && !want.Delete,
		pattern.has(lease) && (!actual.has(lease) || actual.has("--force")),
		actual.has("--no-verify") && !pattern.has("--no-verify"):
		return false
	case len(pattern.operands) <= 2 || want.All:
		return true
	case got.All, actual.has("--tags") && !pattern.has("--tags"):
		return false
	}
	allowed := c.resolveHead(want.Branches)
	for _, branch := range c.resolveHead(got.Branches) {
		if !known(branch) || !slices.ContainsFunc(allowed, func(wanted string) bool { return glob(wanted, branch) }) {
			return false
		}
	}
	return true
}
