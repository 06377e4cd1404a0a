package cli

import (
	"cmp"
	"fmt"
	"strconv"

	"handoff/internal/display"
)

func historyCommand() command {
	return command{
		name: "history", usage: "list the saved versions of the handoff", formats: []string{"json"}, run: runHistory,
		description: "The newest comes first. They are kept on this machine, outside the worktree.",
	}
}

func undoCommand() command {
	return command{
		name: "undo", operands: "[NUMBER]", most: 1, run: runUndo,
		usage: "take back the last change to the handoff, or its deletion",
		description: "Run it again to go further back. With a NUMBER from `handoff history`, it restores that version.\n" +
			"A permission that comes back allows nothing until you confirm it.",
	}
}

type versionJSON struct {
	Time string `json:"time"`
	By   string `json:"by"`
	Goal string `json:"goal"`
}

type historyJSON struct {
	Versions []versionJSON `json:"versions"`
}

func runHistory(in *invocation) error {
	w, err := in.open()
	if err != nil {
		return err
	}
	versions, err := w.History()
	if err != nil {
		return err
	}
	report := historyJSON{[]versionJSON{}}
	for _, v := range versions {
		report.Versions = append(report.Versions, versionJSON{timeJSON(v.Time), v.By, v.Goal})
	}
	if in.wantsJSON() {
		return in.out.json(report)
	}
	for i, v := range versions {
		in.out.line("%s  %s  %s  %s", in.out.bold(fmt.Sprintf("%2d", i+1)), in.out.faint(in.localTime(v.Time)), padded(cmp.Or(v.By, "(edited)"), 11), display.Excerpt(v.Goal, 44))
	}
	if len(versions) == 0 {
		in.log.note("%s has no saved versions.", w.Name(w.Handoff))
	}
	return nil
}

func runUndo(in *invocation) error {
	number := 0
	if in.NArg() > 0 {
		if number, _ = strconv.Atoi(in.operand()); number < 1 { // 0 for what is no number
			return fmt.Errorf("%q is no version; give a number from `handoff history`", in.operand())
		}
	}
	w, err := in.open()
	if err != nil {
		return err
	}
	restored, unconfirmed, err := w.Undo(number)
	if err != nil {
		return err
	}
	in.out.line("Restored %s as it was on %s.", in.handoffName(), in.localTime(restored.Time))
	if restored.Goal != "" {
		in.out.line("Its goal: %s", excerpt(restored.Goal))
	}
	for _, p := range unconfirmed {
		in.log.warn("this permission is back, and allows nothing until you run `handoff rails keep %s`: %s", p.ID, excerpt(p.Text))
	}
	in.log.note("Nothing is lost: `%s` lists the other versions.", w.Command("history"))
	return nil
}
