package lint

import (
	"fmt"
	"strings"

	"handoff/internal/project"
)

func wrongBranch() rule {
	return rule{"wrong-branch", Warning, func(p *pass) {
		git := p.project.Repo
		if !p.checksHandoff() || git == nil {
			return
		}
		stated, _ := project.StatedFields(p.Doc)
		stamp, stampLine := p.Doc.Stamp()
		if stampLine > 0 {
			stated = project.Field{Value: stamp.Branch, Line: stampLine}
		}
		name, current := strings.TrimPrefix(stated.Value, "origin/"), git.Branch()
		if name == "" || current == "" || name == current {
			return
		}
		fresh, err := p.freshness()
		// A stamp that was committed here, or whose head is behind us, came with a merge or a new branch.
		if p.failed(err) || fresh.Merged || stampLine > 0 && (fresh.Commit != "" || git.Shallow()) {
			return
		}
		if base, _ := git.Base(); strings.TrimPrefix(base, "origin/") == name {
			return
		}
		tip, exists, err := git.Resolve(name)
		if p.failed(err) {
			return
		}
		if !exists && (git.Shallow() || stampLine > 0 && stamp.Head != "" && p.knows(stamp.Head)) {
			return // squashed and deleted
		}
		if _, merged, err := git.Behind(tip.Hash); exists && (p.failed(err) || merged) {
			return
		}
		p.report(p.inHandoff(stated.Line), fmt.Sprintf("this was written on the branch %q, which is not part of %q", name, current),
			"switch to that branch, or refresh the handoff with `handoff new`")
	}}
}

func (p *pass) knows(rev string) bool {
	_, known, err := p.project.Repo.Resolve(rev)
	return !p.failed(err) && known
}
