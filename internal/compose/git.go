package compose

import (
	"fmt"
	"slices"
	"strings"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/repo"
)

// Git is what the repository shows.
type Git struct {
	Branch, Head string
	UnderWay     string        // the git command that has stopped halfway, if any
	Base         string        // the branch that this one left, if Commits are its own
	Commits      []repo.Commit // newest first
	Recent       []repo.Commit // those that the previous handoff has not seen
	Uncommitted  []string
}

func short(hash string) string { return hash[:min(len(hash), 7)] }

func (c *composer) gitState() []handoff.Item {
	git := c.Git
	if git == nil {
		return nil
	}
	where := "a detached HEAD"
	if git.Branch != "" {
		where = c.code(git.Branch, 120)
	}
	shown := git.Commits[:min(len(git.Commits), 5)]
	if git.Base == "" { // nothing says how many are the task's
		shown = shown[:min(len(shown), 3)]
	}
	var text string
	switch {
	case git.UnderWay != "":
		text, shown = fmt.Sprintf("A `git %s` on %s has stopped halfway. `git status` shows what is left; go on with `git %[1]s --continue`.", git.UnderWay, where), nil
	case git.Head == "":
		text = fmt.Sprintf("No commits yet on %s.", where)
	case git.Base == "":
		text = fmt.Sprintf("Latest commits on %s:", where)
	case len(shown) == 0:
		text = fmt.Sprintf("No commits on %s since %s (%s).", where, c.code(git.Base, 120), short(git.Head))
	default:
		text = fmt.Sprintf("%s on %s since %s:", display.Count(len(git.Commits), "commit"), where, c.code(git.Base, 120))
	}
	items := []handoff.Item{c.withCommits(text, shown)}
	if len(git.Uncommitted) > 0 {
		items = append(items, c.said(handoff.Git, c.Now, "Uncommitted: "+c.paths(git.Uncommitted, 8)+"."))
	}
	return items
}

// withCommits lists commits after a lead: on its line, or as sub-items if any gives a reason.
func (c *composer) withCommits(lead string, commits []repo.Commit) handoff.Item {
	room, explained := 900, false // characters for all the reasons, the newest first
	var lines []string
	for _, commit := range commits {
		line := fmt.Sprintf("%s (%s)", c.prose(commit.Subject, 80), short(commit.Hash))
		if why := c.prose(reasonIn(commit.Body), min(room, 300)); room > 80 && why != "" {
			line, room, explained = line+": "+why, room-len(why), true
		}
		lines = append(lines, line)
	}
	if more := len(c.Git.Commits) - len(commits); more > 0 && c.Git.Base != "" && len(lines) > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	if !explained && len(lines) > 0 {
		lead, lines = lead+" "+strings.Join(lines, ", ")+".", nil
	}
	return c.dated(handoff.NewItem(lead, handoff.Git.On(c.Now)).WithSubItems(lines...), c.Now)
}

// reasonIn returns a commit's body without its trailers and what git or a tool has added.
func reasonIn(body string) string {
	var reason []string
	for line := range strings.Lines(body) {
		label, _, labelled := strings.Cut(line, ": ")
		isTrailer := labelled && strings.Contains(label, "-") && !strings.Contains(label, " ")
		if rest, isLink := strings.CutPrefix(line, revertLink); isLink {
			line = strings.TrimLeft(strings.TrimLeft(rest, "0123456789abcdef"), "., ")
		}
		if !isTrailer && !strings.HasPrefix(line, "reversing") && !strings.HasPrefix(line, "changes made to ") && !strings.Contains(line, "Generated with [") {
			reason = append(reason, line)
		}
	}
	return markdown.Fold(strings.Join(reason, " "))
}

const revertLink = "This reverts commit "

func (c *composer) paths(names []string, most int) string {
	spans := slices.Clone(names)
	for i := range min(len(spans), most) {
		spans[i] = c.code(spans[i], 100)
	}
	return some(spans, most)
}
