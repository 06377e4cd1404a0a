package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"handoff/internal/cli"
	"handoff/internal/sessiontest"
)

// workday is a project in which a user works with an agent, on a clock of its own.
type workday struct {
	example
	now   time.Time
	chats []*sessiontest.Claude // the last one is in use
	story []string
}

func (d *workday) chat() *sessiontest.Claude { return d.chats[len(d.chats)-1] }

func (d *workday) handoff(stdin string, args ...string) string {
	d.t.Helper()
	var out strings.Builder
	if args[0] != "hook" {
		args = append(args, "-C", d.dir)
	}
	getenv := func(name string) string { return map[string]string{"HOME": d.home, "USERPROFILE": d.home}[name] }
	if cli.Run(cli.Process{Args: args, Stdin: strings.NewReader(stdin), Stdout: &out, Stderr: &out, Getenv: getenv, Now: d.now}) == 2 {
		d.t.Fatalf("%q after %q: %s", args, d.story, &out)
	}
	return out.String()
}

func (d *workday) hook(c *sessiontest.Claude, event string, fields sessiontest.Fields) string {
	d.t.Helper()
	fields["hook_event_name"], fields["session_id"], fields["transcript_path"], fields["cwd"] = event, c.ID, c.Path(d.home), d.dir
	payload, _ := json.Marshal(fields)
	return d.handoff(string(payload), "hook", "claude")
}

// record adds to a transcript.
func (d *workday) record(c *sessiontest.Claude, add func()) {
	d.t.Helper()
	c.Now = d.now.Add(time.Second)
	add()
	d.now = c.Now
	if err := c.Flush(c.Path(d.home)); err != nil {
		d.t.Fatal(err)
	}
	if err := os.Chtimes(c.Path(d.home), d.now, d.now); err != nil {
		d.t.Fatal(err)
	}
}

func (d *workday) say(c *sessiontest.Claude, text string) {
	d.record(c, func() { c.Typed(text).Reply("It is done.") })
}

// start begins a session, and returns its brief.
func (d *workday) start(source string) string {
	d.chats = append(d.chats, sessiontest.NewClaude(fmt.Sprintf("s%03d", len(d.chats)), d.dir, d.now))
	brief := d.hook(d.chat(), "SessionStart", sessiontest.Fields{"source": source})
	d.say(d.chat(), "Look at the label printer once more.")
	return brief
}

func (d *workday) stops(command string) bool {
	return strings.Contains(d.hook(d.chat(), "PreToolUse", sessiontest.Fields{"tool_name": "Bash", "tool_input": sessiontest.Fields{"command": command}}), `"ask"`)
}

func (d *workday) rewrite(pattern, with string) {
	path := filepath.Join(d.dir, "HANDOFF.md")
	if old, err := os.ReadFile(path); err == nil {
		if err := os.WriteFile(path, regexp.MustCompile(pattern).ReplaceAll(old, []byte(with)), 0o644); err != nil {
			d.t.Fatal(err)
		}
	}
}

func TestATypedRailEndsOnlyByTheUsersAct(t *testing.T) {
	needShell(t)
	for seed := range uint64(12) {
		// Not in parallel: urfave/cli writes to its global help flag in each run.
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			liveAWorkday(t, rand.New(rand.NewPCG(seed, 1)), seed%4 == 3)
		})
	}
}

func liveAWorkday(t *testing.T, random *rand.Rand, readOnly bool) {
	const steps = 25
	d := &workday{example: newExample(t), now: time.Date(2026, 3, 4, 9, 0, 0, 0, time.UTC)}
	if readOnly {
		d.run("echo in the way > .git/handoff") // root ignores modes
	}
	rails, command := 0, ""
	typeRail := func() {
		rails++
		command = fmt.Sprintf("make wipe%d", rails)
		d.say(d.chat(), "rail: Never run `"+command+"`.")
	}
	writeHandoff := func() { d.handoff("", "new", "--session", d.chat().ID) }
	delivered := func(text string) {
		if !strings.Contains(text, command) {
			t.Fatalf("the rail is not delivered after %q:\n%s", d.story, text)
		}
	}
	end := func(how func()) func() {
		return func() {
			if readOnly {
				return
			}
			if how(); d.stops(command) {
				t.Fatalf("the rail holds after %q", d.story)
			}
			if d.start("clear"); d.stops(command) {
				t.Fatalf("the rail is back after %q and /clear", d.story)
			}
			typeRail()
		}
	}
	type action struct {
		name string
		do   func()
	}
	actions := []action{
		{"new", writeHandoff},
		{"new", writeHandoff},
		{"new without a session", func() { d.handoff("## State\n- Half is done.\n", "new", "--no-session", "--notes", "-") }},
		{"new for the first session", func() { d.say(d.chats[0], "And the cutter?"); d.handoff("", "new", "--session", d.chats[0].ID) }},
		{"add", func() { d.handoff("", "add", "fact", fmt.Sprint("Roll ", len(d.story))) }},
		{"lint --fix", func() { d.handoff("", "lint", "--fix") }},
		{"compaction", func() { d.record(d.chat(), func() { d.chat().Compact("The printer is being mended.", true) }) }},
		{"/clear", func() { delivered(d.start("clear")) }},
		{"another session", func() { delivered(d.start("startup")) }},
		{"a stamp from a fast clock", func() { d.rewrite(`at=2026`, "at=2031") }},
		{"unrail", end(func() { d.say(d.chat(), "unrail: Never run `"+command+"`.") })},
		{"rails drop", end(func() { d.handoff("", "rails", "drop", "Never run `"+command+"`.", "--session", d.chat().ID) })},
		{"deleting its line", end(func() { writeHandoff(); d.rewrite(`(?m)^- "Never run .`+command+"`.*\n", "") })},
		{"new --reset", end(func() { writeHandoff(); d.handoff("", "new", "--reset", "--session", d.chat().ID) })},
	}
	for _, line := range []string{
		"git add -A; git commit -qm Save", "git add -A; git commit -qm Save", "git add -A", "git stash -qu", "git stash pop -q || git reset -q --hard", "git restore HANDOFF.md",
		"git checkout -qf -B side main", "git checkout -qf main", "git reset -q --hard HEAD~", "git clean -qfdx",
	} {
		actions = append(actions, action{line, func() { d.run(line) }})
	}
	if !readOnly {
		actions = append(actions, action{"a month off", func() { d.now = d.now.AddDate(0, 1, 0); delivered(d.start("startup")) }})
	}
	d.start("startup")
	typeRail()
	for range steps {
		next := actions[random.IntN(len(actions))]
		d.story = append(d.story, next.name)
		next.do()
		d.now = d.now.Add(time.Duration(random.IntN(3)) * time.Minute)
		if !d.stops(command) {
			t.Fatalf("the rail is not guarded after %q", d.story)
		}
		delivered(d.hook(d.chat(), "SessionStart", sessiontest.Fields{"source": "compact"}))
	}
}
