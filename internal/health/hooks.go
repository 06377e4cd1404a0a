package health

import (
	"cmp"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"handoff/internal/agent"
	"handoff/internal/brief"
	"handoff/internal/cost"
	"handoff/internal/display"
	"handoff/internal/githook"
	"handoff/internal/state"
	"handoff/rails"
)

// Agent is how one agent is set up.
type Agent struct {
	Name      string               `json:"name"`
	Found     bool                 `json:"found"`
	Installed bool                 `json:"installed"`
	Plugin    bool                 `json:"plugin"`
	Auto      bool                 `json:"auto"`
	Off       bool                 `json:"off"`     // installed, but the agent will not run them here
	Working   bool                 `json:"working"` // and one has fired since their file was written
	Files     []string             `json:"files"`
	Fired     map[string]time.Time `json:"fired"`
	Fault     *state.Record        `json:"fault"`
	// The estimated tokens in every new context.
	Instructions int `json:"instruction_tokens"`
	Brief        int `json:"hook_tokens"`
}

// modified returns the zero time for a missing file.
func modified(path string) time.Time {
	if info, err := os.Lstat(path); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}

func (c checker) hooks() {
	const stopsShown = 3
	log := c.w.Local().ReadLog()
	slices.Reverse(log)
	for _, record := range log {
		if record.Decision != "" && len(c.Stops) < stopsShown {
			c.Stops = append(c.Stops, record)
		}
	}
	for _, a := range agent.All() {
		status := c.agent(a, log)
		for _, file := range c.w.Files().Instructions {
			if c.w.Files().IsLoaded(a.Name, rails.Place{File: file.Name, End: 1}) {
				status.Instructions += cost.Estimate(string(file.Data))
			}
		}
		if len(status.Files) > 0 || status.Plugin {
			status.Brief = cost.Estimate(c.w.FullBrief(a.Name, brief.Budget{Chars: c.w.Config.Budget.Brief, Cap: a.Cap, Measure: a.Measure}))
		}
		c.Agents = append(c.Agents, status)
	}
	if !slices.ContainsFunc(c.Agents, func(a Agent) bool { return a.Found }) {
		c.report("handoff init --agent NAME", "No coding agent was found; name yours: %s.", strings.Join(agent.Names(), ", "))
	}
	c.preCommit()
}

// agent takes the log with the latest record first.
func (c checker) agent(a agent.Agent, log []state.Record) Agent {
	p, installations := c.w, a.Installations(agent.PlaceIn(c.w.Project))
	inUse := c.Session != nil && c.Session.Agent == a.Name
	status := Agent{
		Name: a.Name, Found: inUse || len(installations) > 0 || a.Sign(agent.PlaceIn(c.w.Project)) != "",
		Installed: slices.ContainsFunc(installations, agent.Installation.Complete), Files: []string{}, Fired: p.Local().LastFired(a.Name),
	}
	status.Off = status.Installed && !slices.ContainsFunc(installations, agent.Installation.Runs)
	install := "handoff init --agent " + a.Name
	if status.Plugin = a.HasPlugin(agent.PlaceIn(c.w.Project)); status.Plugin {
		if status.Installed = true; len(installations) == 0 {
			c.plugin(a, &status, install)
		}
	} else if status.Found && len(installations) == 0 && !a.Borrows(agent.PlaceIn(c.w.Project)) {
		c.report(install, "%s has no hooks, so it gets no brief and no guard.", a.Title)
	}
	for _, i := range installations {
		name, again := p.Name(i.Hooks), install
		status.Auto = status.Auto || i.Auto
		if status.Files = append(status.Files, name); i.Scope != agent.Local {
			again += " --scope " + string(i.Scope)
		}
		for _, at := range status.Fired {
			// Trust and an organisation's policy show only in whether hooks fire.
			status.Working = status.Working || i.Runs() && !at.Before(modified(i.Hooks).Truncate(time.Second))
		}
		switch {
		case i.Err != nil:
			c.report(again, "%s cannot use %s. Mend this first: %v", a.Title, name, i.Err)
		case len(i.Missing) > 0 && !status.Installed:
			c.report(again, "%s lacks the hooks for %s.", name, strings.Join(i.Missing, ", "))
		case i.Off != "" && status.Off:
			c.report(again, "%s does not run the hooks in %s: %s.", a.Title, name, i.Off)
		case inUse && len(status.Fired) == 0 && len(status.Files) == 1 && c.Session.Active.After(modified(i.Hooks)):
			advice := cmp.Or(strings.Join(i.Advice(), ". "), "Restart it, and check that handoff is on its PATH")
			c.report(again, "%s has run since its hooks were installed, and none fired. %s.", a.Title, advice)
		}
	}
	if status.Installed && !status.Off {
		c.worktrees(a, install)
	}
	if at := slices.IndexFunc(log, func(record state.Record) bool { return record.Agent == a.Name && record.Fault != "" }); at >= 0 {
		// Nothing says when a fault is mended, so it stops being a problem by age.
		if status.Fault = &log[at]; c.w.Now.Sub(status.Fault.Time) < 24*time.Hour {
			c.report("handoff lint && "+install, "A hook of %s met a fault %s: %s", a.Title, display.Ago(c.w.Now.Sub(status.Fault.Time)), status.Fault.Fault)
		}
	}
	return status
}

// plugin checks an agent whose only hooks are those of the plugin.
func (c checker) plugin(a agent.Agent, status *Agent, install string) {
	_, err := exec.LookPath(agent.OnPath)
	off := agent.Site{Agent: a, Scope: agent.User}.Off(agent.PlaceIn(c.w.Project))
	switch {
	case off != "":
		c.report("handoff status", "%s does not run the plugin's hooks: %s.", a.Title, off)
	case err != nil:
		c.report(install, "The plugin of %s cannot find handoff. Put it on your PATH, or install hooks with its full path.", a.Title)
	}
	status.Off = off != "" || err != nil
	status.Working = !status.Off && len(status.Fired) > 0
}

// worktrees checks this one if it is linked, and else all that are linked to it.
func (c checker) worktrees(a agent.Agent, install string) {
	if here := agent.PlaceIn(c.w.Project); here.Main != "" && a.Lacks(here) {
		c.report(install, "%s lacks its skills in this worktree.", a.Title)
	}
	var names []string
	for _, linked := range agent.LinkedTo(c.w.Project) {
		if a.Lacks(linked) {
			names = append(names, c.w.Name(linked.Root))
		}
	}
	if len(names) > 0 {
		c.report(install, "%s lacks its hooks or skills in %s: %s.", a.Title, display.Count(len(names), "worktree"), strings.Join(names, ", "))
	}
}

func (c checker) preCommit() {
	p := c.w
	if p.Repo == nil {
		return
	}
	dir, err := p.Repo.HooksDir()
	if err == nil {
		c.PreCommit, err = githook.Installed(p.Root, dir)
	}
	if err != nil {
		c.report("handoff init", "The pre-commit hook cannot be checked: %v", err)
	} else if c.PreCommit != nil && !*c.PreCommit {
		c.report("handoff init", "No pre-commit hook checks the handoff.")
	}
}
