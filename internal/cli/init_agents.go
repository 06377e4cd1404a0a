package cli

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/agent"
	"handoff/internal/githook"
	"handoff/internal/safefile"
)

func (in *invocation) place() agent.Place { return agent.PlaceIn(in.workspace.Project) }

func (in *invocation) scope() agent.Scope { return agent.Scope(in.String("scope")) }

func scopeNames() (names []string) {
	for _, scope := range agent.Scopes() {
		names = append(names, string(scope))
	}
	return names
}

// namedAgents returns the agents of --agent, each once.
func (in *invocation) namedAgents() (agents []agent.Agent, err error) {
	if err := oneOf("scope", string(in.scope()), scopeNames()); err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq(strings.Join(in.StringSlice("agent"), ","), func(r rune) bool { return r == ',' }) {
		a, err := namedAgent(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(agents, func(known agent.Agent) bool { return known.Name == name }) {
			agents = append(agents, a)
		}
	}
	return agents, nil
}

func (in *invocation) detectAgents(plan *setup) (agents []agent.Agent) {
	for _, a := range agent.All() {
		if sign := a.Sign(in.place()); sign != "" {
			agents = append(agents, a)
			in.out.line("Found %s %s.", a.Title, in.out.faint("("+in.workspace.Name(sign)+")"))
		}
	}
	if len(agents) == 0 {
		plan.note("found no coding agent here, so none gets hooks; name one with --agent: %s", strings.Join(agent.Names(), ", "))
	}
	return agents
}

// program returns what a site's hooks are to run.
func (in *invocation) program(plan *setup, site agent.Site) string {
	forAll := site.Scope == agent.Project
	if repo := in.workspace.Repo; repo != nil && site.SharesFile() {
		forAll, _ = repo.Tracked(in.nameInGit(site.Hooks)) // planIgnoring reports a failure
	}
	if found, err := exec.LookPath(agent.OnPath); err == nil {
		if site.Agent.Detached && !forAll && filepath.IsAbs(found) {
			return found
		}
		return agent.OnPath
	}
	self, err := os.Executable()
	if err != nil || forAll {
		plan.note("handoff is not on your PATH, and the hooks do nothing until it is")
		return agent.OnPath
	}
	plan.note("handoff is not on your PATH, so the agents' hooks run %s and the pre-commit hook does nothing; put it there and run `handoff init` again", self)
	return self
}

func (in *invocation) planAgents(plan *setup, agents []agent.Agent) error {
	if len(agents) == 0 {
		agents = in.detectAgents(plan)
	}
	for _, a := range agents {
		if err := in.planAgent(plan, a); err != nil {
			return err
		}
	}
	return nil
}

func (in *invocation) planAgent(plan *setup, a agent.Agent) error {
	if in.leaveToPlugin(plan, a) {
		return nil
	}
	if main := in.place().Main; main != "" && a.MainHooks && in.scope() == agent.Local {
		return in.inWorktree(main, func(there *invocation) error { return there.planAgent(plan, a) })
	}
	site, err := a.Site(in.place(), in.scope())
	if err != nil {
		return err
	}
	for _, path := range filesOf(site) {
		if err := in.checkInside(site, path); err != nil {
			return err
		}
	}
	others := slices.DeleteFunc(a.Installations(in.place()), func(i agent.Installation) bool { return i.Hooks == site.Hooks || i.Inherited && a.MainHooks })
	// The project's skill serves the local scope too, and is not ours to hide or to point at this machine.
	shared := site.Scope == agent.Local && sharesSkills(site, others)
	program := in.program(plan, site)
	in.planAuto(plan, &site)
	plan.edits = append(plan.edits, site.AddHooks(program))
	in.noteTheirs(plan, site.Hooks, site.PluginIsTheirs())
	written := []string{site.Hooks}
	for _, skill := range site.Skills() {
		in.noteTheirs(plan, skill.Path, skill.IsTheirs())
		if !skill.IsTheirs() && !shared {
			plan.edits, written = append(plan.edits, skill.Add(program)), append(written, skill.Path)
		}
	}
	if err := in.planIgnoring(plan, site.Scope, written); err != nil {
		return err
	}
	if site.Scope == agent.Local && !shared {
		in.planWorktrees(plan, a, program)
	}
	if off := site.Off(in.place()); off != "" {
		plan.note("%s will not run these hooks: %s", a.Title, off)
	}
	plan.notes = append(plan.notes, site.Advice()...)
	for _, other := range others {
		plan.note("%s also has hooks in %s; one file is enough, and %s", a.Title, in.workspace.Name(other.Hooks), howToRemove(other))
	}
	return nil
}

// filesOf returns the paths of a site's hooks and skills.
func filesOf(site agent.Site) []string {
	paths := []string{site.Hooks}
	for _, skill := range site.Skills() {
		paths = append(paths, skill.Path)
	}
	return paths
}

func sharesSkills(site agent.Site, others []agent.Installation) bool {
	return slices.ContainsFunc(others, func(i agent.Installation) bool { return i.Skills()[0] == site.Skills()[0] })
}

// leaveToPlugin reports whether the agent's plugin does all that is asked for. It serves
// no teammate, finds us only on the PATH, and would not keep earlier hooks up to date.
func (in *invocation) leaveToPlugin(plan *setup, a agent.Agent) bool {
	if !a.HasPlugin(in.place()) {
		return false
	}
	_, err := exec.LookPath(agent.OnPath)
	asksForMore := in.IsSet("agent") || in.Bool("auto") || in.scope() == agent.Project
	if err != nil || asksForMore || len(a.Installations(in.place())) > 0 {
		plan.note("%s also has the handoff plugin, which stays silent wherever these hooks run", a.Title)
		return false
	}
	plan.note("%s has its hooks and skills from the handoff plugin; `handoff init --agent %s` installs them all the same", a.Title, a.Name)
	return true
}

func (in *invocation) planAuto(plan *setup, site *agent.Site) {
	if in.IsSet("auto") {
		site.SetAuto = new(in.Bool("auto"))
	}
	if advice := site.Agent.AutoAdvice(); in.Bool("auto") && advice != "" {
		plan.note("%s", advice)
	}
}

func (in *invocation) noteTheirs(plan *setup, path string, theirs bool) {
	if theirs {
		plan.note("%s is yours or has your changes, so it stays as it is", in.workspace.Name(path))
	}
}

func howToRemove(i agent.Installation) string {
	text := fmt.Sprintf("`handoff init --remove --agent %s --scope %s` removes those", i.Agent.Name, i.Scope)
	if i.Inherited {
		text += " when run in the main worktree"
	}
	return text
}

// checkInside keeps a link in a checkout from steering our writes out of it.
func (in *invocation) checkInside(site agent.Site, path string) error {
	if site.Scope == agent.User {
		return nil
	}
	if _, err := in.workspace.Writable(path); err != nil {
		return fmt.Errorf("%s leads out of the project through a link; replace the link, or use --scope user", in.workspace.Name(path))
	}
	return nil
}

// planIgnoring keeps the local scope's files out of git, and lets the project's in.
func (in *invocation) planIgnoring(plan *setup, scope agent.Scope, paths []string) error {
	p := in.workspace
	if p.Repo == nil || scope == agent.User {
		return nil
	}
	for _, path := range paths {
		if scope == agent.Project {
			plan.edits = append(plan.edits, githook.Include(p.Repo.CommonDir, in.nameInGit(path)))
			continue
		}
		switch tracked, err := p.Repo.Tracked(in.nameInGit(path)); {
		case err != nil:
			return err
		case tracked:
			plan.note("git tracks %s, so a change to it is not local", p.Name(path))
		default:
			plan.edits = append(plan.edits, githook.Exclude(p.Repo.CommonDir, in.nameInGit(path)))
		}
	}
	return nil
}

// nameInGit follows links, since git sees the file where it really is.
func (in *invocation) nameInGit(path string) string {
	target, _ := in.workspace.Writable(path) // checkInside has passed it
	return in.workspace.Name(cmp.Or(target, path))
}

// storeFor keeps the backups of the user's own settings, which may hold keys, out of the project.
func (in *invocation) storeFor(path string) safefile.Store {
	for _, a := range agent.All() {
		if site, err := a.Site(in.place(), agent.User); err == nil && slices.Contains(filesOf(site), path) {
			state := cmp.Or(in.Getenv("XDG_STATE_HOME"), in.Getenv("LOCALAPPDATA"), filepath.Join(in.workspace.Env.Home, ".local", "state"))
			if !filepath.IsAbs(state) {
				return safefile.Store{}
			}
			return safefile.Store{Dir: filepath.Join(state, "handoff", "user")}
		}
	}
	return in.workspace.Store
}
