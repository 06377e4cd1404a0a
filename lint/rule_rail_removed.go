package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/project"
	"handoff/rails"
)

func railRemoved() rule {
	return rule{"rail-removed", Warning, func(p *pass) {
		if p.project.Repo == nil || len(p.files) == 0 || p.staged && !slices.ContainsFunc(p.changed, mayHoldRails) {
			return
		}
		// A HEAD that is unborn or cannot be read has no rails to lose, and this commit may be what mends it.
		head, _ := p.project.Head().Contents()
		local, err := p.project.Local().Read()
		if p.failed(err) {
			return
		}
		shared := slices.DeleteFunc(slices.Clone(p.Rails), func(r rails.Rail) bool { return p.File(r.File).Global })
		for _, loss := range rails.Diff(head.Rails, shared) {
			old := loss.Old
			excused := p.aside
			if old.File == head.Handoff.Name {
				userDropped := old.Voice == handoff.User && local.Removed.Covers(old.ID, time.Time{})
				excused = userDropped || p.isStray || p.isArchived(old)
			}
			if excused || head.File(old.File).Global {
				continue
			}
			p.reportLoss(loss)
		}
	}}
}

// isArchived reports whether a rail went to the archive with its task.
func (p *pass) isArchived(rail rails.Rail) bool {
	_, archive, _ := p.project.Worktree().Archived() // one that cannot be read holds nothing
	return archive != nil && slices.ContainsFunc(archive.Items(handoff.Rails), func(item handoff.Item) bool { return item.ID() == rail.ID })
}

func mayHoldRails(name string) bool {
	return slices.Contains([]string{".md", ".mdc", ".markdown", ".txt", ""}, strings.ToLower(path.Ext(name)))
}

func (p *pass) reportLoss(loss rails.Loss) {
	const remedy = "put it back, unless the user ended it"
	was := markdown.Clip(loss.Old.Text, 120)
	switch {
	case loss.New != nil:
		for _, guard := range loss.Old.Guards {
			if !guard.Derived {
				was += " " + guard.Tag().String()
			}
		}
		p.report(place{file: loss.New.File, line: loss.New.Line}, fmt.Sprintf("this rail is weaker than in HEAD, which has: %s", was), remedy)
	case p.File(loss.Old.File).Path != "":
		p.report(place{file: loss.Old.File}, fmt.Sprintf("a rail in HEAD (line %d) is gone: %s", loss.Old.Line, was), remedy)
	default: // the whole file is gone, or no longer imported
		p.files = append(p.files, &source{File: project.File{Name: loss.Old.File}, text: &markdown.File{}})
		p.report(place{file: loss.Old.File}, "this file is no longer read, so a rail in HEAD is gone: "+was, remedy)
	}
}
