package lint

import (
	"fmt"
	"slices"

	"handoff/internal/agents"
	"handoff/internal/display"
	"handoff/internal/project"
	"handoff/rails"
)

func notLoaded() rule {
	return rule{"not-loaded", Warning, func(p *pass) {
		for _, agent := range agents.All() {
			if !p.project.Uses(agent) {
				continue
			}
			seen := map[string]bool{} // the same rail may stand in a file that it does load
			for _, rail := range p.Rails {
				seen[rail.ID] = seen[rail.ID] || rail.File == p.Handoff.Name || p.File(rail.File).Shows(agent.Name, rail.End)
			}
			for _, file := range p.files {
				missed := slices.DeleteFunc(slices.Clone(p.Rails), func(r rails.Rail) bool { return r.File != file.Name || seen[r.ID] })
				p.reportMissed(agent, file.File, missed)
			}
		}
	}}
}

func (p *pass) reportMissed(agent agents.Agent, file project.File, missed []rails.Rail) {
	i := slices.IndexFunc(file.Readers, func(r project.Reader) bool { return r.Agent == agent.Name && r.Misses != "" })
	// With own_files, the user means each agent to have files of its own.
	if i < 0 || len(missed) == 0 || p.project.Config.Guards.OwnFiles && file.Readers[i].IsHidden {
		return
	}
	what := "this rail"
	if len(missed) > 1 {
		what += " and " + display.Count(len(missed)-1, "other")
	}
	p.report(place{file: file.Name, line: missed[0].Line}, fmt.Sprintf("%s will not see %s: %s", agent.Title, what, file.Readers[i].Misses),
		"move it near the top of a file that the agent loads, or import this file there")
}
