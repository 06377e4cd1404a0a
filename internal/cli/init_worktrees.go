package cli

import (
	"slices"

	"handoff/internal/agent"
	"handoff/internal/githook"
	"handoff/internal/safefile"
)

// inWorktree plans as if the command had been run in another worktree.
func (in *invocation) inWorktree(root string, plan func(*invocation) error) error {
	there := *in
	if err := there.locate(root); err != nil {
		return err
	}
	defer there.workspace.Close()
	return plan(&there)
}

// planLinked adds the edits for the local scope of each linked worktree, apart from
// those to a file that belongs to its branch. A fault in one does not hold up the rest.
func (in *invocation) planLinked(plan *setup, a agent.Agent, edits func(agent.Place, agent.Site) []safefile.Edit) {
	for _, linked := range agent.LinkedTo(in.workspace.Project) {
		site, _ := a.Site(linked, agent.Local) // only the user scope can fail
		err := in.inWorktree(linked.Root, func(there *invocation) error {
			needed, err := safefile.Needed(edits(linked, site))
			for _, edit := range needed {
				if err := there.checkInside(site, edit.Path); err != nil {
					return err
				}
				name := there.nameInGit(edit.Path)
				switch tracked, err := there.workspace.Repo.Tracked(name); {
				case err != nil:
					return err
				case tracked:
					plan.note("git tracks %s, so it stays as it is; to change it, run this command in that worktree", in.workspace.Name(edit.Path))
				case in.Bool("remove"):
					plan.edits = append(plan.edits, edit)
				default:
					plan.edits = append(plan.edits, edit, githook.Exclude(in.workspace.Repo.CommonDir, name))
				}
			}
			return err
		})
		if err != nil {
			plan.note("the worktree %s is left out for %s: %v", in.workspace.Name(linked.Root), a.Title, err)
		}
	}
}

// planWorktrees gives the linked worktrees what git does not bring them.
func (in *invocation) planWorktrees(plan *setup, a agent.Agent, program string) {
	in.planLinked(plan, a, func(linked agent.Place, site agent.Site) (edits []safefile.Edit) {
		hooks, skills := a.Needs(linked)
		if hooks {
			edits = append(edits, site.AddHooks(program))
		}
		for _, skill := range site.Skills() {
			if skills {
				edits = append(edits, skill.Add(program))
			}
		}
		return edits
	})
}

func (in *invocation) planWorktreeRemoval(plan *setup, a agent.Agent) {
	in.planLinked(plan, a, func(_ agent.Place, site agent.Site) (edits []safefile.Edit) {
		remove := func(edit safefile.Edit, folders []string) {
			edits, plan.folders = append(edits, edit), append(plan.folders, folders...)
		}
		remove(site.RemoveHooks())
		for _, skill := range slices.Backward(site.Skills()) {
			remove(skill.Remove())
		}
		return edits
	})
}

// installations adds the main worktree's to those that serve this one: they share the pre-commit hook and the list of ignored files.
func (in *invocation) installations(a agent.Agent) []agent.Installation {
	at := in.place()
	found := a.Installations(at)
	if at.Main == "" {
		return found
	}
	for _, i := range a.Installations(agent.Place{Root: at.Main, Env: at.Env}) {
		i.Inherited = true
		if i.Scope == agent.Local && !slices.ContainsFunc(found, func(known agent.Installation) bool { return known.Hooks == i.Hooks }) {
			found = append(found, i)
		}
	}
	return found
}
