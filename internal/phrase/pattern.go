package phrase

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"handoff/internal/concept"
)

// Deed is a tool call that a sentence speaks of, in the terms of a guard.
type Deed struct {
	On      string // run, edit or read
	Pattern string
	Branch  string // if set, only while this branch is checked out

	Unless, Containing, Without string // the conditions of a guard's tag
}

func runs(patterns ...string) []Deed {
	deeds := make([]Deed, len(patterns))
	for i, pattern := range patterns {
		deeds[i] = Deed{On: "run", Pattern: pattern}
	}
	return deeds
}

func (c item) deeds() (deeds []Deed) {
	if at := slices.Index(c.verbs, verbEnd); at >= 0 {
		first, rest := c, c
		first.verbs, rest.verbs = c.verbs[:at], c.verbs[at+1:]
		if rest.has(verbEnd) {
			return append(first.deeds(), rest.deeds()...)
		}
		c.verbs = slices.Concat(first.verbs, rest.verbs)
	}
	switch isNamed := len(c.literals)+len(c.folders) > 0; {
	case c.has(otherVerb), c.tests && (isNamed || !c.has(concept.Change) || c.has(steps...)):
		return nil
	case c.tests:
		c.folders = []string{"test", "tests", "__tests__"}
		c.literals = []string{"*_test.*", "*.test.*", "*.spec.*", "test_*.py"}
	case !isNamed:
		return c.gitDeeds()
	case len(c.branches) > 0 && len(c.literals) == 1 && strings.HasPrefix(c.literals[0], "git push"):
		return c.pushes(c.literals[0])
	case len(c.literals) == 2 && strings.HasPrefix(c.literals[1], "-"): // "`make` with `--force`"
		c.literals = []string{c.literals[0] + " " + c.literals[1]}
	case len(c.branches) > 0, len(c.literals) > 1:
		return nil
	}
	for _, folder := range c.folders {
		deeds = append(deeds, c.pathDeeds(folder+"/")...)
	}
	for _, literal := range c.literals {
		deeds = append(deeds, c.literalDeeds(literal)...)
	}
	return deeds
}

// taskName matches a task such as db:drop, which is no program but needs a runner.
var taskName = regexp.MustCompile(`^[a-z][\w-]*(:[\w-]+)+$`)

func (c item) literalDeeds(literal string) []Deed {
	gitVerbs := []string{"push", "reset", "commit", "rebase", "checkout", "clean", "stash", "branch"}
	if verb, _, hasMore := strings.Cut(literal, " "); hasMore && slices.Contains(gitVerbs, verb) {
		literal = "git " + literal // "never `reset --hard`"
	}
	isFlag := strings.HasPrefix(literal, "--") && !strings.Contains(literal, " ")
	switch {
	case isFlag && c.has(concept.Commit):
		return runs("git commit " + literal)
	case isFlag && c.has(concept.Push):
		return runs("git push " + literal)
	case c.has(steps...) && isPath(literal):
		return c.pathDeeds(literal)
	case c.has(concept.Commit, concept.Push, concept.PR, concept.Merge, concept.Deploy, concept.Publish):
		return nil
	case strings.HasPrefix(literal, "-"):
		var deeds []Deed
		for _, command := range gitFlags[literal] {
			deeds = append(deeds, runs(command+" "+literal)...)
		}
		return deeds
	case c.has(concept.Run) && taskName.MatchString(literal):
		return runs("rails "+literal, "rake "+literal, "npm run "+literal, "pnpm run "+literal, "yarn run "+literal, "bun run "+literal)
	case c.has(concept.Run) && !isIdentifier(literal), isCommand(literal) && !c.has(concept.Change, concept.Delete, concept.Read):
		return runs(placeholdersAsStars(literal))
	case isPath(literal) || c.has(concept.File) && !strings.Contains(literal, " "):
		return c.pathDeeds(literal)
	}
	return nil
}

func (c item) pathDeeds(name string) (deeds []Deed) {
	glob := name
	// A sentence that says db/migrations means it at any depth.
	anchored := strings.IndexAny(name, "/~*") == 0 || strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../")
	if !anchored && strings.Contains(strings.TrimSuffix(name, "/"), "/") {
		glob = "**/" + name
	}
	switch {
	case c.has(concept.Commit):
		return onPath("git add", name)
	case c.has(steps...), c.has(concept.Run, concept.Use):
		return nil
	}
	if c.has(concept.Change) || c.has(concept.Create) && strings.HasSuffix(name, "/") {
		deeds = append(deeds, Deed{On: "edit", Pattern: glob})
	}
	if c.has(concept.Read) {
		deeds = append(deeds, Deed{On: "read", Pattern: glob})
	}
	if c.has(concept.Delete) && !c.has(concept.Change) {
		deeds = append(deeds, onPath("rm", name)...)
	}
	return deeds
}

// onPath returns a command on a file, or on a folder and what is in it.
func onPath(command, name string) []Deed {
	if folder, ok := strings.CutSuffix(name, "/"); ok || path.Ext(name) == "" {
		return runs(command+" "+folder, command+" "+folder+"/*")
	}
	return runs(command + " " + name)
}

// gitDeeds reads the steps that need no literal. Of two that meet, as in "amend commits", the narrower is meant.
func (c item) gitDeeds() []Deed {
	// "Commit changes" is a commit, and "change commits" is not.
	other := len(c.verbs) > 0 && slices.Contains([]class{concept.Change, concept.Delete, concept.Read}, c.verbs[0])
	switch {
	case c.has(concept.Delete) && c.has(concept.Branch) && len(c.branches) == 0:
		return runs("git branch -d", "git branch -D", "git push --delete")
	case c.has(concept.Delete) && c.has(concept.File):
		return c.anywhere("rm", "git rm")
	case other && !c.has(concept.Push), c.has(concept.Merge) && c.has(concept.Commit):
		return nil
	case c.has(concept.ForcePush), c.has(concept.Force) && c.has(concept.Push):
		return c.pushes("git push --force")
	case c.has(concept.Push) && c.has(concept.Tag):
		return c.anywhere("git push --tags")
	case c.has(concept.Push):
		return c.pushes("git push")
	case c.has(concept.Amend):
		return c.onBranches("git commit --amend")
	case c.has(concept.Rebase):
		return c.onBranches("git rebase")
	case c.has(concept.Merge) && c.has(concept.PR):
		return runs("gh pr merge", "glab mr merge")
	case c.has(concept.Merge):
		return append(c.onBranches("git merge"), runs("gh pr merge", "glab mr merge")...)
	case c.has(concept.PR):
		return c.anywhere("gh pr create", "glab mr create")
	case c.has(concept.Commit):
		return c.onBranches("git commit")
	case c.has(concept.Stash):
		return c.anywhere("git stash")
	case c.has(concept.Deploy):
		return c.anywhere("deploy*", "make deploy*", "npm run deploy*", "fly deploy", "vercel deploy", "wrangler deploy")
	case c.has(concept.Publish):
		return c.anywhere("npm publish", "cargo publish", "twine upload", "gh release create")
	case c.has(concept.Create) && c.has(concept.Branch):
		return c.anywhere("git checkout -b", "git switch -c")
	}
	return nil
}

// anywhere returns the commands, unless a branch narrows the sentence in a way that they cannot show.
func (c item) anywhere(patterns ...string) []Deed {
	if len(c.branches) > 0 {
		return nil
	}
	return runs(patterns...)
}

func (c item) pushes(command string) []Deed {
	deeds := c.anywhere(command)
	for _, branch := range c.branches {
		deeds = append(deeds, runs(command+" * "+branch)...)
	}
	return deeds
}

func (c item) onBranches(command string) []Deed {
	deeds := c.anywhere(command)
	for _, branch := range c.branches {
		deeds = append(deeds, Deed{On: "run", Pattern: command, Branch: branch})
	}
	return deeds
}
