package lint

import (
	"fmt"

	"handoff/internal/project"
)

func unknownCommit() rule {
	return rule{"unknown-commit", Warning, func(p *pass) {
		git := p.project.Repo
		if !p.checksHandoff() || git == nil || git.Shallow() {
			return
		}
		_, stated := project.StatedFields(p.Doc)
		if stated.Value == "" {
			return
		}
		commit, known, err := git.Resolve(stated.Value)
		if known {
			_, known, err = git.Behind(commit.Hash)
		}
		if !p.failed(err) && !known {
			p.report(p.inHandoff(stated.Line), fmt.Sprintf("the commit %s is not in this history", stated.Value),
				"fetch or switch to its branch, or refresh the handoff with `handoff new`")
		}
	}}
}
