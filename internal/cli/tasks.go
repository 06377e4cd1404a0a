package cli

import (
	"cmp"

	"handoff/internal/display"
	"handoff/internal/project"
)

func tasksCommand() command {
	return command{
		name: "tasks", usage: "list the tasks", formats: []string{"json"}, run: runTasks,
		description: "A task is a file: HANDOFF.md, or HANDOFF-NAME.md beside it. `handoff new --task NAME` starts one.",
	}
}

type taskJSON struct {
	Name    string `json:"name"`
	File    string `json:"file"`
	Goal    string `json:"goal"`
	Branch  string `json:"branch"`
	Written string `json:"written"`
	Current bool   `json:"current"`
}

type tasksJSON struct {
	Tasks []taskJSON `json:"tasks"`
}

func runTasks(in *invocation) error {
	w, err := in.open()
	if err != nil {
		return err
	}
	tasks, report := w.Tasks(), tasksJSON{[]taskJSON{}}
	for _, t := range tasks {
		report.Tasks = append(report.Tasks, taskJSON{t.Name, t.File, t.Goal, t.Branch, timeJSON(t.Written), t.Current})
	}
	if in.wantsJSON() {
		return in.out.json(report)
	}
	for _, t := range tasks {
		mark, facts := " ", t.File+", written "+in.since(t.Written)
		if t.Current {
			mark = "*"
		}
		if t.Branch != "" {
			facts += " on " + display.Excerpt(t.Branch, 60)
		}
		in.out.line("%s %s  %s", mark, in.out.bold(cmp.Or(t.Name, project.DefaultTask)), in.out.faint(facts))
		in.out.hanging("    ", cmp.Or(excerpt(t.Goal), "No goal is recorded."))
	}
	if len(tasks) == 0 {
		in.log.note("There is no task yet: `handoff new` writes one.")
	}
	in.tellOfGone()
	return nil
}

func (in *invocation) tellOfGone() {
	for _, note := range in.workspace.Gone() {
		in.log.note("%s", note)
	}
}
