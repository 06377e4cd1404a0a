package compose_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/hear"
	"handoff/internal/repo"
	"handoff/internal/session"
	"handoff/internal/state"
)

var now = time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC)

func oneOf(t *rapid.T, label string, choices ...string) string {
	return rapid.SampledFrom(choices).Draw(t, label)
}

func sentence(t *rapid.T) string {
	return oneOf(t, "sentence", "Parse the prices", "The importer reads half of the feed.", "Stream it, because the feed is large.", "Should it retry?",
		"Never push to main.", "Do the export later.", "ok", "None", "see `a|b` and **@notes.md** <!-- x", "半分は終わった。", "Fine [user 2026-01-01]")
}

// markdownFile makes a file as a person might write it.
func markdownFile(t *rapid.T) string {
	text := oneOf(t, "top", "", "# Importer\n\n", "---\ntitle: a\n---\n", "Some words first.\n\n")
	for range rapid.IntRange(0, 5).Draw(t, "sections") {
		title := oneOf(t, "title", "Goal", "State", "Status", "Next steps", "TODO", "Rails", "Permissions", "Decisions", "Dead ends", "Facts", "Commands", "Open questions", "Parking")
		text += strings.Replace(oneOf(t, "heading", "## T\n", "## T\n\n", "### T\n", "**T:**\n", "T: in short\n"), "T", title, 1)
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			shape := oneOf(t, "shape", "- S\n", "* S\n  - nested\n", "1. S\n", "- [ ] S\n", "- [x] S\n", "S\n\n", "> S\n\n", "```\nS\n```\n", "\n| a | b |\n|---|---|\n| S | c |\n\n")
			text += strings.Replace(shape, "S", sentence(t), 1)
		}
		text += oneOf(t, "gap", "\n", "")
	}
	return text
}

func events(t *rapid.T) *session.Session {
	s := &session.Session{Ref: session.Ref{ID: oneOf(t, "session", "one", "two"), Dir: "/src/shop"}}
	for i := range rapid.IntRange(0, 8).Draw(t, "events") {
		text := sentence(t)
		e := rapid.SampledFrom([]session.Event{
			{Kind: session.Typed, Text: text},
			{Kind: session.Typed, Via: session.MidTurn, Text: text},
			{Kind: session.Typed, Via: session.Answer, About: "Which way?", Text: text},
			{Kind: session.Reply, Text: text},
			{Kind: session.Reply, Text: "Done.\n\n## Next steps\n- " + text},
			{Kind: session.Task, ID: text, Text: text, Status: session.Open},
			{Kind: session.Run, Text: "go test ./... | tail", Output: "FAIL shop", Status: session.Done},
			{Kind: session.Edit, Text: "/src/shop/feed.go"},
			{Kind: session.Plan, Text: "# Import the feed", About: "plan.md"},
			{Kind: session.Summary, Text: "1. Primary Request and Intent:\n   " + text + "\n7. Pending Tasks:\n   - " + text + "\n8. Current Work:\n   " + text},
		}).Draw(t, "event")
		e.Time = now.Add(time.Duration(i-60) * time.Minute)
		s.Events = append(s.Events, e)
	}
	return s
}

func sources(t *rapid.T) compose.Input {
	in := compose.Input{Root: "/src/shop", Home: "/home/dev", Now: now, Written: now.AddDate(0, -1, 0), Goal: oneOf(t, "goal", "", "Import the feed")}
	if rapid.Bool().Draw(t, "has session") {
		in.Session = events(t)
	}
	if rapid.Bool().Draw(t, "has notes") {
		notes, err := handoff.Parse([]byte(markdownFile(t)))
		if err != nil {
			t.Fatal(err)
		}
		in.Notes = notes
	}
	if rapid.Bool().Draw(t, "has git") {
		commits := []repo.Commit{{Hash: "0123456789abcdef", Subject: oneOf(t, "subject", "Read the feed", `Revert "Cache it"`), Time: now}}
		in.Git = &compose.Git{Branch: "feed", Head: commits[0].Hash, Base: "main", Commits: commits, Recent: commits}
		in.RailFiles = []string{"AGENTS.md"}
	}
	return in
}

func write(t *rapid.T, in compose.Input) compose.Result {
	if in.Session != nil {
		in.Heard = hear.Events(in.Session.Events, hear.Past{})
	}
	result, err := compose.New(in)
	if err != nil {
		t.Fatalf("%v, on\n%s", err, in.Previous)
	}
	return result
}

func remembered(result compose.Result) state.State {
	return state.State{Sessions: []state.Position{result.Position}, CameTicked: result.CameTicked}
}

func TestTwiceEqualsOnce(t *testing.T) {
	for name, remembers := range map[string]bool{"on the same machine": true, "without local state": false} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			foreign := markdownFile(t)
			if !remembers {
				// Only local state tells a step that came ticked, and stays, from one that was ticked since.
				foreign = strings.ReplaceAll(foreign, "[x]", "[ ]")
			}
			previous := compose.Result{Data: []byte(foreign)}
			if rapid.Bool().Draw(t, "ours") {
				earlier := sources(t)
				earlier.Now = now.AddDate(0, 0, -1)
				previous = write(t, earlier)
			}
			in := sources(t)
			if in.Previous = previous.Data; remembers {
				in.Local = remembered(previous)
			}
			once := write(t, in)
			if in.Previous, in.Now = once.Data, now.AddDate(0, 0, 1); remembers {
				in.Local = remembered(once)
			}
			if twice := write(t, in); string(twice.Data) != string(once.Data) {
				t.Fatalf("previous: %q\nonce:  %q\ntwice: %q", previous.Data, once.Data, twice.Data)
			}
		}))
	}
}

func TestNoLineOfAForeignFileIsLost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		foreign, in := strings.ReplaceAll(markdownFile(t), " [user 2026-01-01]", ""), sources(t)
		in.Previous = []byte(strings.ReplaceAll(foreign, "\n", oneOf(t, "line end", "\n", "\r\n")))
		written := string(write(t, in).Data)
		rest := "\n" + written
		for line := range strings.Lines(string(in.Previous)) {
			at := strings.Index(rest, "\n"+line)
			if at < 0 {
				t.Fatalf("%q is lost or out of order; before:\n%s\nafter:\n%s", line, in.Previous, written)
			}
			rest = rest[at+len(line):]
		}
	})
}

func TestNotesNeverGrantOrSpeakForTheUser(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		in := sources(t)
		in.Session = nil
		doc, err := handoff.Parse(write(t, in).Data)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range doc.Sections() {
			for _, item := range s.Items {
				if item.Voice() == handoff.User || s.Kind == handoff.Permissions && !item.IsNone() {
					t.Fatalf("%s is in\n%s", item, doc.Text())
				}
			}
		}
	})
}

func TestOneSessionYieldsAtMost8000Characters(t *testing.T) {
	s := &session.Session{}
	for i := range 60 {
		text := strings.Repeat("The feed has row "+strings.Repeat("x", i)+". ", 200)
		s.Events = append(s.Events,
			session.Event{Kind: session.Summary, Text: "1. Primary Request and Intent:\n" + text + "\n8. Current Work:\n" + text},
			session.Event{Kind: session.Typed, Text: text},
			session.Event{Kind: session.Typed, Via: session.Answer, About: text, Text: text},
			session.Event{Kind: session.Task, ID: text, Text: text, Status: session.Open},
			session.Event{Kind: session.Edit, Text: "/src/shop/" + text[:90]},
			session.Event{Kind: session.Run, Text: "go test ./" + strings.Repeat("x", i), Output: "FAIL " + text, Status: session.Failed},
			session.Event{Kind: session.Reply, Text: text + "\n\nIs " + text + "it right?"})
	}
	result, err := compose.New(compose.Input{Session: s, Root: "/src/shop", Now: now})
	if n := len([]rune(string(result.Data))); err != nil || n > 8000 || n < 2000 {
		t.Errorf("%d characters, error %v", n, err)
	}
}
