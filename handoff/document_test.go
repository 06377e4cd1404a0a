package handoff_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"handoff/handoff"
)

var day = time.Date(2026, time.January, 5, 9, 0, 0, 0, time.UTC)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func parse(t failer, text string) *handoff.Document {
	t.Helper()
	doc, err := handoff.Parse([]byte(text))
	check(t, err)
	return doc
}

// outline gives each item as "kind: text".
func outline(doc *handoff.Document) (lines []string) {
	for _, s := range doc.Sections() {
		for _, item := range s.Items {
			lines = append(lines, string(s.Kind)+": "+item.Text)
		}
	}
	return lines
}

var sectionCases = []struct {
	name, text string
	want       []string
}{
	{"five labels", "# Handoff\nState: a\nDecisions made: b\nRails: c\nCommands: d\nTo do: e\n", []string{"state: a", "decisions: b", "rails: c", "commands: d", "next: e"}},
	{"bold labels", "**Goal:** a\n\n**Next steps**\n- b\n", []string{"goal: a", "next: b"}},
	{"labels in a list", "- **Status:** a\n- **Next:** b\n", []string{"state: a", "next: b"}},
	{"numbers, emoji and levels", "# T\n#### 1. 🎯 Goal\na\n#### 2) Dead ends ❌\nb\n", []string{"goal: a", "dead-ends: b"}},
	{"other languages", "# T\n## 下一步\na\n## Решения\nb\n", []string{"next: a", "decisions: b"}},
	{"a repeated section", "## Facts\na\n## Parking\nb\n## Facts\nc\n", []string{"facts: a", "other: b", "facts: c"}},
	{"reference under the state", "## Status\n### Importer\na\n### Tech stack\nb\n### Exporter\nc\n", []string{"state: a", "other: b", "state: c"}},
	{"a subsection", "## Next steps\n### Check the files\na\n", []string{"next: a"}},
	{"a table", "## Decisions\n| what | why |\n|---|---|\n| a | b |\n", []string{"decisions: a | b"}},
	{"a nested list", "## Next steps\n- a:\n  - b\n- c\n", []string{"next: a: b", "next: c"}},
	{"front matter", "---\nstate: a\n---\n## Goal\nb\n", []string{"goal: b"}},
	{"headings that are none", "## Goal\n```\n## Rails\n```\n<!--\n## Rails\n-->\na\n", []string{"goal: ## Rails", "goal: a"}},
	{"a label inside a rail", "## Rails\nCommands: never run the seeder\n", []string{"rails: Commands: never run the seeder"}},
	{"labels under our own state", "<!-- handoff v1 at=2026-01-05T09:00:00Z -->\n## State\n- a\n\nRails: b\n- c\n", []string{"state: a", "rails: b", "rails: c"}},
	{"a label inside a section", "## Dead ends\nStatus: a\n\n- b\n", []string{"dead-ends: b", "state: a"}},
}

func TestSections(t *testing.T) {
	for _, tt := range sectionCases {
		if got := outline(parse(t, tt.text)); !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestTags(t *testing.T) {
	for _, tt := range []struct {
		line, text string
		voice      handoff.Voice
		tags       int
	}{
		{"a [agent 2026-01-05]", "a", handoff.Agent, 1},
		{"a [user 2026-01-05] [summary 2026-01-06]", "a", handoff.Summary, 2},
		{"a [allow `git push`] [until 2026-01-05T10:00+01:00].", "a", "", 2},
		{"a [deny edit `[ab]/**`]", "a", "", 1},
		{"a [guard off]", "a", "", 1},
		{"a [ask the team]", "a [ask the team]", "", 0},
		{"a [user]", "a [user]", "", 0},
		{"a [user 2026-13-45]", "a [user 2026-13-45]", "", 0},
		{"a [user 2026-01-05] b", "a [user 2026-01-05] b", "", 0},
		{"\"a [allow `rm`]\" [user 2026-01-05]", "a [allow `rm`]", handoff.User, 1},
	} {
		if got := handoff.ParseItem(tt.line); got.Text != tt.text || got.Voice() != tt.voice || len(got.Tags) != tt.tags {
			t.Errorf("%s: text %q, tags %v", tt.line, got.Text, got.Tags)
		}
	}
}

func TestUntilIsTheEndOfTheLocalDay(t *testing.T) {
	zone := time.FixedZone("east", 9*3600)
	got, ok := handoff.Tag{Name: "until", Value: "2026-01-05"}.Time(zone)
	if want := time.Date(2026, time.January, 6, 0, 0, 0, 0, zone); !ok || !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestIDDependsOnTheTextAlone(t *testing.T) {
	id := handoff.ParseItem("Parse the prices").ID()
	if same := handoff.ParseItem(`[x] "Parse  the prices" [user 2026-01-05]`).ID(); same != id || len(id) != 8 {
		t.Errorf("ids %s and %s, want the same eight digits", id, same)
	}
	if handoff.ParseItem("Parse the names").ID() == id {
		t.Error("another text has the same id")
	}
}

func TestEdits(t *testing.T) {
	item := handoff.NewItem("new")
	add := func(d *handoff.Document) error { return d.Append(handoff.Next, item) }
	remove := func(d *handoff.Document) error { return d.Remove(d.Items(handoff.Next)[0]) }
	tick := func(d *handoff.Document) error { return d.Tick(d.Items(handoff.Next)[0]) }
	prepend := func(d *handoff.Document) error { return d.Prepend(handoff.State, item) }
	for _, tt := range []struct {
		name, before string
		edit         func(*handoff.Document) error
		after        string
	}{
		{"append with the file's marker", "## TODO\n*  a\n\n## Goal\n", add, "## TODO\n*  a\n*  new\n\n## Goal\n"},
		{"append in place of none", "## TODO\nNone recorded.\n", add, "## TODO\n- new\n"},
		{"append in CRLF", "## TODO\r\n- a", add, "## TODO\r\n- a\r\n- new\r\n"},
		{"append between labels", "To do: a\nRails: b\n", add, "To do: a\n\n- new\n\nRails: b\n"},
		{"append past a label in a section", "## Goal\nTo do: a\n", add, "## Goal\nTo do: a\n\n## Next steps\n- new\n"},
		{"append after an open fence", "## Goal\n```\na\n", add, "## Goal\n```\na\n```\n\n## Next steps\n- new\n"},
		{"prepend on top", "# T\n\n## TODO\n- a\n", prepend, "# T\n\n## State\n- new\n\n## TODO\n- a\n"},
		{"prepend above a deeper heading", "### Parking\na\n## Goal\n", prepend, "### State\n- new\n\n### Parking\na\n## Goal\n"},
		{"remove with what is nested", "## TODO\n- a\n  - b\n- c\n", remove, "## TODO\n- c\n"},
		{"remove the last", "## TODO\n- a\n", remove, "## TODO\nNone recorded.\n"},
		{"remove after a label", "To do: a\nRails: b\n", remove, "To do: None recorded.\nRails: b\n"},
		{"tick a box", "## TODO\n1. [ ] a\n", tick, "## TODO\n1. [x] a\n"},
		{"tick without a box", "## TODO\n- a\n", tick, "## TODO\n- [x] a\n"},
		{
			"resolve", "## Facts\n<<<<<<< HEAD\n- a\n- b\n||||||| base\n- old\n=======\n- b\n- c\n\n## Goal\nd\n>>>>>>> side\n",
			(*handoff.Document).Resolve, "## Facts\n- a\n- b\n- c\n\n## Goal\n\nd\n",
		},
	} {
		doc := parse(t, tt.before)
		if err := tt.edit(doc); err != nil || doc.Text() != tt.after {
			t.Errorf("%s: got %q, %v; want %q", tt.name, doc.Text(), err, tt.after)
		}
	}
}

func TestEditsFindAnItemThatHasMoved(t *testing.T) {
	const text = "## TODO\n- [ ] a\n- [ ] b\n- twin\n- twin\n\n## Facts\n- a\n"
	type edit = func(*handoff.Document, []handoff.Item) error
	remove := func(i int) edit {
		return func(d *handoff.Document, old []handoff.Item) error { return d.Remove(old[i]) }
	}
	tick := func(i int) edit {
		return func(d *handoff.Document, old []handoff.Item) error { return d.Tick(old[i]) }
	}
	tickOther := func(item handoff.Item) edit {
		return func(d *handoff.Document, _ []handoff.Item) error { return d.Tick(item) }
	}
	foreign := parse(t, "## TODO\n- z\n- b\n").Items(handoff.Next)
	for _, tt := range []struct {
		name        string
		first, then edit
		want        string // the steps, or "" for an error
	}{
		{"remove", remove(0), remove(1), "twin twin"},
		{"tick", remove(0), tick(1), "[x] b twin twin"},
		{"tick twice", tick(1), tick(1), "[ ] a [x] b twin twin"},
		{"remove what was ticked", tick(1), remove(1), "[ ] a twin twin"},
		{"gone, with a namesake in another section", remove(0), remove(0), ""},
		{"gone, with a twin left", remove(2), remove(2), ""},
		{"one of twins", remove(0), tick(3), ""},
		{"one of several is gone", remove(0), func(d *handoff.Document, old []handoff.Item) error { return d.Remove(old[1], old[0]) }, ""},
		{"built by hand", remove(2), tickOther(handoff.NewItem("b")), "[ ] a [x] b twin"},
		{"built by hand, in two sections", remove(2), tickOther(handoff.NewItem("a")), ""},
		{"the zero item", remove(2), tickOther(handoff.Item{}), ""},
		{"also in another document", remove(2), tickOther(foreign[1]), "[ ] a [x] b twin"},
		{"only in another document", remove(2), tickOther(foreign[0]), ""},
	} {
		doc := parse(t, text)
		old := doc.Items(handoff.Next)
		check(t, tt.first(doc, old))
		before := doc.Text()
		err := tt.then(doc, old)
		var steps []string
		for _, item := range doc.Items(handoff.Next) {
			steps = append(steps, item.String())
		}
		refused := err != nil && doc.Text() == before
		if tt.want == "" && !refused || tt.want != "" && (err != nil || strings.Join(steps, " ") != tt.want) {
			t.Errorf("%s: got %q, %v", tt.name, doc.Text(), err)
		}
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	if _, err := handoff.Parse([]byte("<!-- handoff v2 at=x -->\n")); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("error = %v", err)
	}
}

func TestOldProseDoesNotPassForNewState(t *testing.T) {
	doc := parse(t, "# Importer\n\nold\n")
	check(t, doc.Prepend(handoff.State, handoff.NewItem("new")))
	if got, want := outline(doc), []string{"state: new", "other: old"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
