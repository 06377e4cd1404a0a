package compose_test

import (
	"slices"
	"strings"
	"testing"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/session"
)

func userTypes(text string) session.Event { return session.Event{Kind: session.Typed, Text: text} }
func agentSays(text string) session.Event { return session.Event{Kind: session.Reply, Text: text} }

func agentRuns(command, output string, status session.Status) session.Event {
	return session.Event{Kind: session.Run, Text: command, Output: output, Status: status}
}

// sectionAfter returns the texts of one section of the handoff that events yield.
func sectionAfter(t *testing.T, kind handoff.Kind, dir string, events ...session.Event) []string {
	t.Helper()
	result, err := compose.New(compose.Input{Session: &session.Session{Ref: session.Ref{Dir: dir}, Events: events}, Root: "/src/shop", Now: now})
	if err != nil {
		t.Fatal(err)
	}
	doc, err := handoff.Parse(result.Data)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, item := range doc.Items(kind) {
		texts = append(texts, item.Text)
	}
	return texts
}

func TestStateSaysHowFarTheAgentGot(t *testing.T) {
	const (
		task   = "Import the supplier's feed, and keep each price in cents rather than as a float"
		quoted = `Last request: "` + task + `"`
	)
	edit := session.Event{Kind: session.Edit, Text: "/src/shop/feed.go"}
	summary := session.Event{Kind: session.Summary, Auto: true, Text: "8. Current Work:\n   Parsing the prices."}
	report := strings.TrimSpace(strings.Repeat("The feed is read in full. ", 10))
	for name, test := range map[string]struct {
		events []session.Event
		want   []string
	}{
		"answered":   {[]session.Event{userTypes(task), edit, agentSays("It is in.")}, []string{quoted, "It is in."}},
		"no reply":   {[]session.Event{userTypes(task)}, []string{quoted, "No reply to the last request is recorded."}},
		"only tools": {[]session.Event{userTypes(task), edit}, []string{quoted, "Work on the last request began, and no closing reply is recorded."}},
		"an older reply": {
			[]session.Event{agentSays("The export works."), userTypes(task)},
			[]string{quoted, "No reply to the last request is recorded. Before it, the agent said: The export works."},
		},
		"work after a bare yes": {
			[]session.Event{userTypes(task), agentSays("Nothing is changed yet."), userTypes("ok"), edit, edit},
			[]string{quoted, "Before the last 2 tool calls: Nothing is changed yet."},
		},
		"an announcement is no result": {
			[]session.Event{userTypes(task), agentSays("Now the prices:")},
			[]string{quoted, "Mid-turn, as the transcript ends: Now the prices:"},
		},
		"a compaction cuts the turn": {
			[]session.Event{userTypes(task), agentSays("I will look at the files."), summary},
			[]string{quoted, "Parsing the prices."},
		},
		"a report outranks the summary": {
			[]session.Event{summary, agentSays(report), {Kind: session.Notice}, agentSays("That job ended."), userTypes(task)},
			[]string{quoted, "Earlier reply: " + report, "No reply to the last request is recorded. Before it, the agent said: That job ended."},
		},
		"a pick from a list": {
			[]session.Event{userTypes(task), agentSays("Which way?\n\n1. Round\n2. Truncate\n\n────────"), userTypes("take number 2")},
			[]string{
				`Earlier request: "` + task + `"`, `Last request: "take number 2"`,
				"No reply to the last request is recorded. Before it, the agent said: Which way? (1) Round; (2) Truncate",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := sectionAfter(t, handoff.State, "/src/shop", test.events...); !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestPastedOutputDoesNotCrowdOutTheRequest(t *testing.T) {
	const question = "Could the importer retry when the supplier's server drops the connection?"
	noise := strings.Repeat("10:15:02 fetched page=4 rows=200\n", 30)
	log := noise + "10:15:09 error: connection reset\n" + noise
	for message, want := range map[string][]string{
		log:            {`Earlier request: "Import the feed"`, `Last request: "… 10:15:09 error: connection reset …"`},
		log + question: {`Last request: "… 10:15:09 error: connection reset … ` + question + `"`},
		question + "\n```\n" + strings.Repeat("waiting for the server\n", 40) + "gave up\n```": {`Last request: "` + question + ` … gave up"`},
	} {
		got := sectionAfter(t, handoff.State, "/src/shop", userTypes("Import the feed"), agentSays("It is in."), userTypes(message), agentSays("I see."))
		if want = append(want, "I see."); !slices.Equal(got, want) {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
}

func TestALongListKeepsItsEnd(t *testing.T) {
	got := sectionAfter(t, handoff.State, "/src/shop", agentSays(strings.Repeat("- one more column is read\n", 80)+"- the tax column still fails"))
	if len(got) != 1 || !strings.HasSuffix(got[0], "; the tax column still fails") || len([]rune(got[0])) > 1100 {
		t.Errorf("got %q", got)
	}
}

func TestCommands(t *testing.T) {
	for name, test := range map[string]struct {
		dir    string
		events []session.Event
		want   string
	}{
		"a Windows folder": {`C:\shop`, []session.Event{agentRuns("cd C:/shop/web && npm test", "", session.Done)}, "`cd web && npm test`: passed."},
		"a quoted folder":  {"/my shop", []session.Event{agentRuns(`cd "/my shop" && npm test`, "", session.Done)}, "`npm test`: passed."},
		"run again in a chain": {
			"/src/shop", []session.Event{agentRuns("go vet ./...", "", session.Failed), agentRuns("go vet ./... && go test ./...", "", session.Done)},
			"`go vet ./... && go test ./...`: passed.",
		},
		"a good line and a bad status": {
			"/src/shop", []session.Event{agentRuns("go test ./... && git push", "ok shop/feed", session.Failed)},
			"`go test ./...`: result unknown; the command line that held it failed.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := sectionAfter(t, handoff.Commands, test.dir, test.events...); !slices.Equal(got, []string{test.want}) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
