package compose

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/repo"
)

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
	if _, rest, isLink := strings.Cut("\n"+commit.Body, "\n"+revertLink); isLink {
		target = rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789abcdef"))]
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
	return strings.TrimSpace(subject), target, reasonIn(commit.Body), !commit.Merge
}

func unquoteSubject(subject string) string {
	_, inner, _ := strings.Cut(subject, `"`)
	if end := strings.LastIndexByte(inner, '"'); end >= 0 {
		return inner[:end]
	}
	return inner
}
