package cli

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"time"

	"handoff/internal/agent"
	"handoff/internal/brief"
	"handoff/internal/cost"
	"handoff/internal/githook"
	"handoff/internal/hook"
)

type agentStatus struct {
	Name      string                    `json:"name"`
	Found     bool                      `json:"found"`
	Installed bool                      `json:"installed"`
	Files     []string                  `json:"files"`
	Fired     map[hook.Moment]time.Time `json:"fired"`
	Fault     *hook.Record              `json:"fault"`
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

func (in *invocation) statusHooks(r *statusReport, input brief.Input) {
	const stopsShown = 3
	log := hook.ReadLog(in.project)
	slices.Reverse(log)
	for _, record := range log {
		if record.Decision != "" && len(r.Stops) < stopsShown {
			r.Stops = append(r.Stops, record)
		}
	}
	for _, a := range agent.All() {
		status := in.statusOfAgent(r, a, log)
		for _, file := range input.Instructions {
			if slices.Contains(file.LoadedBy, a.Name) {
				status.Instructions += cost.Estimate(string(file.Data))
			}
		}
		if input.Agent = a.Name; len(status.Files) > 0 {
			status.Brief = cost.Estimate(brief.Start(input, brief.Budget{Chars: in.project.Config.Budget.Brief, Cap: a.Cap, Measure: a.Measure}))
		}
		r.Agents = append(r.Agents, status)
	}
	if !slices.ContainsFunc(r.Agents, func(a agentStatus) bool { return a.Found }) {
		r.report("handoff init --agent NAME", "No coding agent was found; name yours: %s.", strings.Join(agent.Names(), ", "))
	}
	in.statusPreCommit(r)
}

// statusOfAgent takes the log with the latest record first.
func (in *invocation) statusOfAgent(r *statusReport, a agent.Agent, log []hook.Record) agentStatus {
	p, installations := in.project, a.Installations(in.place())
	inUse := r.Session != nil && r.Session.Agent == a.Name
	status := agentStatus{
		Name: a.Name, Found: inUse || len(installations) > 0 || a.Sign(in.place()) != "",
		Installed: slices.ContainsFunc(installations, agent.Installation.Complete), Files: []string{}, Fired: hook.LastFired(p, a.Name),
	}
	install := "handoff init --agent " + a.Name
	if status.Found && len(installations) == 0 {
		r.report(install, "%s has no hooks, so it gets no brief and no guard.", a.Title)
	}
	for _, i := range installations {
		name, again := p.Name(i.Hooks), install
		if status.Files = append(status.Files, name); i.Scope != agent.Local {
			again += " --scope " + string(i.Scope)
		}
		switch {
		case i.Err != nil:
			r.report(again, "%s cannot use %s. Mend this first: %v", a.Title, name, i.Err)
		case len(i.Missing) > 0 && !status.Installed:
			r.report(again, "%s lacks the hooks for %s.", name, strings.Join(i.Missing, ", "))
		case inUse && len(status.Fired) == 0 && len(status.Files) == 1 && r.Session.Active.After(modified(i.Hooks)):
			advice := cmp.Or(strings.Join(i.Advice(), ". "), "Restart it, and check that handoff is on its PATH")
			r.report(again, "%s has run since its hooks were installed, and none fired. %s.", a.Title, advice)
		}
	}
	if at := slices.IndexFunc(log, func(record hook.Record) bool { return record.Agent == a.Name && record.Fault != "" }); at >= 0 {
		// Nothing says when a fault is mended, so it stops being a problem by age.
		if status.Fault = &log[at]; in.Now.Sub(status.Fault.Time) < 24*time.Hour {
			r.report("handoff lint && "+install, "A hook of %s met a fault %s: %s", a.Title, brief.Ago(in.Now.Sub(status.Fault.Time)), status.Fault.Fault)
		}
	}
	return status
}

func (in *invocation) statusPreCommit(r *statusReport) {
	p := in.project
	if p.Repo == nil {
		return
	}
	dir, err := p.Repo.HooksDir()
	if err == nil {
		edits, notes, failure := githook.Install(p.Root, dir)
		if err = failure; err == nil && (len(edits) > 0 || len(notes) == 0) { // with notes alone, the user's own manager decides
			r.PreCommit = new(len(edits) == 0)
		}
	}
	if err != nil {
		r.report("handoff init", "The pre-commit hook cannot be checked: %v", err)
	} else if r.PreCommit != nil && !*r.PreCommit {
		r.report("handoff init", "No pre-commit hook checks the handoff.")
	}
}
