package cli

import (
	"slices"

	"handoff/internal/agent"
	"handoff/internal/githook"
	"handoff/internal/safefile"
)

// planAgentRemoval reports whether hooks are left in this project afterwards.
func (in *invocation) planAgentRemoval(plan *setup, named []agent.Agent) (left bool, err error) {
	scopes := []agent.Scope{agent.Local, agent.Project}
	if in.IsSet("scope") {
		scopes = []agent.Scope{in.scope()}
	}
	for _, a := range agent.All() {
		var sites []agent.Site
		if len(named) == 0 || slices.ContainsFunc(named, func(n agent.Agent) bool { return n.Name == a.Name }) {
			for _, scope := range scopes {
				site, err := a.Site(in.place(), scope)
				if err != nil {
					return false, err
				}
				sites = append(sites, site)
			}
		}
		staying := slices.DeleteFunc(in.installations(a), func(i agent.Installation) bool {
			return slices.ContainsFunc(sites, func(s agent.Site) bool { return s.Hooks == i.Hooks })
		})
		for _, site := range sites {
			in.planSiteRemoval(plan, site, staying)
			if site.Scope == agent.Local || site.Scope == agent.Project && a.LocalHooks == a.Hooks {
				in.planWorktreeRemoval(plan, a)
			}
		}
		if len(sites) > 0 && a.HasPlugin(in.place()) {
			plan.note("%s keeps the hooks of the handoff plugin; `claude plugin uninstall handoff@handoff` removes those", a.Title)
		}
		for _, i := range staying {
			left = left || i.Scope != agent.User
			if len(sites) > 0 {
				plan.note("%s keeps its hooks in %s; %s", a.Title, in.workspace.Name(i.Hooks), howToRemove(i))
			}
		}
	}
	return left, nil
}

func (in *invocation) planSiteRemoval(plan *setup, site agent.Site, staying []agent.Installation) {
	p := in.workspace
	// All worktrees share one exclude file.
	keepIgnored := slices.ContainsFunc(staying, func(i agent.Installation) bool { return i.Inherited })
	remove := func(edit safefile.Edit, folders []string) {
		if in.checkInside(site, edit.Path) != nil {
			return
		}
		plan.folders = append(plan.folders, folders...)
		plan.edits = append(plan.edits, edit)
		if p.Repo != nil && site.Scope != agent.User && !keepIgnored {
			plan.edits = append(plan.edits, githook.Include(p.Repo.CommonDir, in.nameInGit(edit.Path)))
		}
	}
	in.noteTheirs(plan, site.Hooks, site.PluginIsTheirs())
	remove(site.RemoveHooks())
	if !sharesSkills(site, staying) {
		for _, skill := range slices.Backward(site.Skills()) { // the first may have made the folder of all
			in.noteTheirs(plan, skill.Path, skill.IsTheirs())
			remove(skill.Remove())
		}
	}
}
