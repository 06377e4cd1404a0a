package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/internal/sessiontest"
)

// terminal is one of the places in which a user runs an agent.
type terminal struct {
	*workday
	chat *sessiontest.Claude
}

func (d *workday) open(request string) *terminal {
	d.chats = append(d.chats, sessiontest.NewClaude(fmt.Sprintf("s%03d", len(d.chats)), d.dir, d.now))
	t := &terminal{d, d.chat()}
	d.hook(t.chat, "SessionStart", sessiontest.Fields{"source": "startup"})
	d.say(t.chat, request)
	return t
}

// clear returns the brief of the session that follows.
func (t *terminal) clear() string {
	t.hook(t.chat, "SessionEnd", sessiontest.Fields{"reason": "clear"})
	t.chat = sessiontest.NewClaude(fmt.Sprintf("s%03d", len(t.chats)), t.dir, t.now)
	t.chats = append(t.chats, t.chat)
	return t.hook(t.chat, "SessionStart", sessiontest.Fields{"source": "clear"})
}

func (t *terminal) handOff(notes string) string {
	return t.handoff(notes, "new", "--session", t.chat.ID, "--notes", "-")
}

func (t *terminal) answer(command string) string {
	return t.hook(t.chat, "PreToolUse", sessiontest.Fields{"tool_name": "Bash", "tool_input": sessiontest.Fields{"command": command}})
}

// expect fails unless the text has each of the words, and lacks those that start with "!".
func (d *workday) expect(what, text string, words ...string) {
	d.t.Helper()
	for _, word := range words {
		if word, lacks := strings.CutPrefix(word, "!"); strings.Contains(text, word) == lacks {
			d.t.Fatalf("%s: is %q there? want %t:\n%s", what, word, !lacks, text)
		}
	}
}

func TestAWeekWithTwoTasks(t *testing.T) {
	needShell(t)
	d := &workday{example: newExample(t), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	d.run("git switch -qc week")
	labels := d.open("Print the parcel labels on the narrow rolls.\nrail: Never run `make flash`.")
	routes := d.open("Plan the van routes by postcode.\nrail: Never run `make maps`.")
	for round := 1; round <= 30; round++ {
		d.say(labels.chat, fmt.Sprintf("Go on with label layout %d.", round))
		d.say(routes.chat, fmt.Sprintf("Go on with district %d.", round))
		d.say(labels.chat, "Thanks.")
		notes := fmt.Sprintf("## Goal\n- Print parcel labels\n## Next steps\n- Lay out label %d\n## Facts\n- %d label tests pass.\n", round+1, 100+round)
		switch round {
		case 1:
			notes += "## Decisions\n- Keep layouts in SQLite, because it needs no server.\n"
		case 12:
			notes += "## Decisions\n- Keep layouts in Postgres, because two printers write at once.\n## No longer true\n- Keep layouts in SQLite\n- 111 label tests\n"
		default:
			notes += fmt.Sprintf("## No longer true\n- %d label tests pass.\n", 99+round)
		}
		labels.handOff(notes)
		report := routes.handOff(fmt.Sprintf("## Goal\n- Plan the van routes\n## Next steps\n- Cover district %d\n", round+1))
		if round == 1 {
			d.expect("the second new", report, "HANDOFF-print-parcel-labels.md")
		}
		d.expect("labels", labels.clear(), fmt.Sprintf("Lay out label %d", round+1), "make flash", "!district", "!make maps", "Other tasks here: default")
		d.expect("routes", routes.clear(), fmt.Sprintf("Cover district %d", round+1), "make maps", "!Lay out", "!make flash", "print-parcel-labels")
		d.expect("the guard of labels", labels.answer("make flash")+labels.answer("make maps"), "make flash", "!make maps", "typed by the user")
		d.expect("the guard of routes", routes.answer("make flash")+routes.answer("make maps"), "make maps", "!make flash")
		d.now = d.now.Add(5 * time.Hour)
	}
	d.expect("a change of task", labels.answer("handoff load --task default"), `"ask"`)
	d.run("git add -A && git commit -qm 'Plan routes, print labels' && git switch -q main && git merge -q --no-ff -m Merge week")
	d.expect("finish", d.handoff("", "finish"), "Never run `make maps`", "rails keep", "handoff undo")
	d.expect("after finish", routes.clear()+routes.answer("make maps"), "!district", "!make maps")
	d.expect("lint", d.handoff("", "lint"), "!error", "!rail-removed")
	d.run("git add -A && git commit -qm 'Finish the routes'")

	mate := &workday{example: newExample(t), now: d.now}
	if err := os.RemoveAll(mate.dir); err != nil {
		t.Fatal(err)
	}
	d.run("git clone -q . '" + filepath.ToSlash(mate.dir) + "'")
	mate.expect("the teammate's first brief", mate.handoff("", "load"), "print-parcel-labels", "!van routes")
	brief := mate.handoff("", "load", "--task", "print-parcel-labels")
	t.Log(brief)
	mate.expect("the teammate's brief", brief, "Postgres", "130 label tests", "Lay out label 31", "not typed on this machine", "!SQLite", "!129 label")
	mate.expect("recall", mate.handoff("", "recall", "sqlite"), "HANDOFF.archive.md:", "needs no server")
	reason := mate.handoff("", "rails", "check", "make flash", "--task", "print-parcel-labels")
	mate.expect("the teammate's stop", reason, "(HANDOFF-print-parcel-labels.md:", "!typed by the user")
}
