package main

import (
	"strings"
	"testing"
)

func TestStoredTasksOpen(t *testing.T) {
	f := namedTasks.open(t)
	f.expect(f.handoff(0, "", "tasks", "--format", "json"), "tasks.#.name", `["","refunds"]`)
	f.expect(f.handoff(0, "", "history", "--format", "json"), "versions.#.by", `["rails allow","new","","add","add","new"]`)
	if found := f.handoff(0, "", "recall", "sqlite"); !strings.Contains(found, "HANDOFF.archive.md:6") {
		t.Errorf("recall does not find the replaced decision:\n%s", found)
	}
	if brief := f.handoff(0, "", "load", "--no-session"); !strings.Contains(brief, "I split on tabs") {
		t.Errorf("the brief lacks the stored conversation:\n%s", brief)
	}
	f.expect(f.handoff(0, "", "lint", "--format", "json"), `findings.#(severity=="error")#`, `[]`)
}

func TestStoredTasksKeepTheirRails(t *testing.T) {
	f := namedTasks.open(t)
	list := f.handoff(0, "", "rails", "--session", "one", "--format", "json")
	f.expect(list, "rails.#.id", `["2293c2a3","834e61a9","8c40622b","428660d7","aef05480","cebc5868"]`)
	f.expect(list, "permissions.#.[id,confirmed]", `[["a755a8d5",true]]`)

	for _, c := range []struct{ session, call, want string }{
		{"one", "make clean", "ask"},
		{"one", "make seed", "pass"},   // deleted in an editor
		{"one", "make refund", "pass"}, // another task's
		{"one", "sudo make", "pass"},   // permitted
		{"one", "git commit -m Tax", "ask"},
		{"one", "git tag v1", "deny"},
		{"one", "git tag -s v1", "pass"},
		{"one", "git merge -m 'skip ci' tax", "deny"},
		{"one", "git merge tax", "pass"},
		{"one", "git push", "deny"},
		// Session three began with /clear in session two, which worked on the refunds.
		{"three", "make refund", "ask"},
		{"three", "make ledger", "ask"}, // typed after the last handoff
		{"three", "make clean", "pass"},
		{"three", "sudo make", "ask"},
	} {
		status := map[string]int{"ask": 1, "deny": 1}[c.want]
		f.expect(f.handoff(status, "", "rails", "check", c.call, "--session", c.session, "--format", "json"), "decision", `"`+c.want+`"`)
	}
}

func TestStoredFinishCanBeUndone(t *testing.T) {
	f := namedTasks.open(t)
	f.handoff(2, "", "load", "--task", "labels")
	f.handoff(0, "", "undo", "--task", "labels")
	if text := f.read("HANDOFF-labels.md"); !strings.Contains(text, "batches of fifty") {
		t.Errorf("the finished task came back without its goal:\n%s", text)
	}
	f.handoff(1, "", "rails", "check", "make print", "--task", "labels", "--session", "four")
}

func TestAStoredQuestionFromNotesStays(t *testing.T) {
	f := namedTasks.open(t)
	f.handoff(0, "The form now sends a token.", "new", "--task", "refunds", "--session", "three", "--summary", "-")
	if text := f.read("HANDOFF-refunds.md"); !strings.Contains(text, "Who pays the postage?") {
		t.Errorf("the question is gone:\n%s", text)
	}
}
