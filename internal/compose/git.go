package compose

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/display"
	"handoff/internal/markdown"
	"handoff/internal/repo"
)

// Git is what the repository shows.
type Git struct {
	Branch, Head string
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
	var subjects []string
	for _, commit := range git.Commits {
		subjects = append(subjects, fmt.Sprintf("%s (%s)", c.prose(commit.Subject, 80), short(commit.Hash)))
	}
	var text string
	switch {
	case git.Head == "":
		text = fmt.Sprintf("No commits yet on %s.", where)
	case git.Base == "":
		text = fmt.Sprintf("Latest commits on %s: %s.", where, strings.Join(subjects[:min(len(subjects), 3)], ", "))
	case len(subjects) == 0:
		text = fmt.Sprintf("No commits on %s since %s (%s).", where, c.code(git.Base, 120), short(git.Head))
	default:
		text = fmt.Sprintf("%s on %s since %s: %s.", display.Count(len(subjects), "commit"), where, c.code(git.Base, 120), some(subjects, 5))
	}
	items := []handoff.Item{c.said(handoff.Git, c.Now, text)}
	if len(git.Uncommitted) > 0 {
		items = append(items, c.said(handoff.Git, c.Now, "Uncommitted: "+c.paths(git.Uncommitted, 8)+"."))
	}
	return items
}

func (c *composer) paths(names []string, most int) string {
	spans := slices.Clone(names)
	for i := range min(len(spans), most) {
		spans[i] = c.code(spans[i], 100)
	}
	return some(spans, most)
}

// reverts returns the dead ends that git records, and the reverts that were reverted in turn.
func (c *composer) reverts() (items []handoff.Item, undone []string) {
	if c.Git == nil {
		return nil, nil
	}
	for _, commit := range c.Git.Recent {
		subject, target, why, ok := readRevert(commit)
		if !ok || slices.ContainsFunc(undone, func(hash string) bool { return strings.HasPrefix(commit.Hash, hash) }) {
			continue
		}
		// Each further revert of a revert turns it round.
		depth := 1
		if strings.HasPrefix(commit.Subject, "Reapply ") {
			depth = 2
		}
		for ; strings.HasPrefix(subject, `Revert "`) || strings.HasPrefix(subject, `Reapply "`); subject = unquoteSubject(subject) {
			if depth++; strings.HasPrefix(subject, "Reapply") {
				depth++
			}
		}
		if target != "" {
			undone = append(undone, target)
		}
		if depth%2 == 1 && !c.Local.TookRevert(commit.Hash) {
			items = append(items, c.revertItem(subject, why, commit.Hash, commit.Time))
		}
	}
	slices.Reverse(items)
	return items, undone
}

func (c *composer) revertItem(subject, why, hash string, at time.Time) handoff.Item {
	text := fmt.Sprintf("%s: reverted in %s", c.prose(subject, 120), short(hash))
	if why != "" {
		text += `, "` + c.prose(why, 240) + `"`
	}
	return c.said(handoff.Git, at, text+".")
}

func readRevert(commit repo.Commit) (subject, target, why string, ok bool) {
	var reason []string
	for line := range strings.Lines(commit.Body) {
		label, _, _ := strings.Cut(line, ": ")
		if rest, isLink := strings.CutPrefix(line, "This reverts commit "); isLink {
			after := strings.TrimLeft(rest, "0123456789abcdef")
			target, line = rest[:len(rest)-len(after)], strings.TrimLeft(after, "., ")
			if strings.HasPrefix(line, "reversing") {
				continue
			}
		} else if strings.HasSuffix(strings.ToLower(label), "-by") || strings.HasPrefix(line, "changes made to ") {
			continue
		}
		reason = append(reason, line)
	}
	subject, lower := commit.Subject, strings.ToLower(commit.Subject)
	switch {
	case strings.HasPrefix(lower, `revert "`), strings.HasPrefix(lower, `reapply "`):
		subject = unquoteSubject(subject)
	case strings.HasPrefix(lower, "revert:"), strings.HasPrefix(lower, "revert("):
		_, subject, _ = strings.Cut(subject, ":")
	case target == "":
		return "", "", "", false
	}
	return strings.TrimSpace(subject), target, markdown.Fold(strings.Join(reason, " ")), !commit.Merge
}

func unquoteSubject(subject string) string {
	_, inner, _ := strings.Cut(subject, `"`)
	if end := strings.LastIndexByte(inner, '"'); end >= 0 {
		return inner[:end]
	}
	return inner
}
