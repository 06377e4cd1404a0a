package compose_test

import (
	"slices"
	"strings"
	"testing"

	"handoff/handoff"
	"handoff/internal/compose"
	"handoff/internal/hear"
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
	s := &session.Session{Ref: session.Ref{Dir: dir}, Events: events}
	result, err := compose.New(compose.Input{Session: s, Heard: hear.Events(events, hear.Past{}), Root: "/src/shop", Now: now})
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
	report := strings.TrimSpace(strings.Repeat("The whole feed is read, and every price column is parsed. ", 5))
	for name, test := range map[string]struct {
		events []session.Event
		want   []string
	}{
		"answered":   {[]session.Event{userTypes(task), edit, agentSays("It is in.")}, []string{quoted, "It is in."}},
		"no reply":   {[]session.Event{userTypes(task)}, []string{quoted, "No reply to the last request is recorded."}},
		"only tools": {[]session.Event{userTypes(task), edit}, []string{quoted, "Work on the last request began, and no closing reply is recorded."}},
		"an older reply": {
			[]session.Event{agentSays("The export works."), userTypes(task)},
			[]string{quoted, "No reply to the last request is recorded.", "Before that request, the agent said: The export works."},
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
			[]string{quoted, "No reply to the last request is recorded.", "Before that request, the agent said: " + report + " That job ended."},
		},
		"a bare order is no request": {
			[]session.Event{userTypes(task), edit, agentSays(report), userTypes("commit this"), agentSays("Committed as 3f9c2ab.")},
			[]string{quoted, report, "After that: Committed as 3f9c2ab."},
		},
		"marked lines are no request": {
			[]session.Event{userTypes(task), edit, agentSays(report), userTypes("remember: the file comes at six\n\nrail: keep the old table"), agentSays("Both are noted for later.")},
			[]string{quoted, report, "After that: Both are noted for later."},
		},
		"a cut turn keeps its findings": {
			[]session.Event{
				userTypes(task), agentSays("Let me read the parser."), edit, agentSays("Rounding fails because the feed has three decimals. Let me check the tests."), edit,
				agentSays("Now the tax column:"), edit,
			},
			[]string{
				quoted, "Mid-turn, 1 tool call before the transcript ends: Now the tax column:",
				"Earlier in that turn, oldest first; later lines win: Rounding fails because the feed has three decimals.",
			},
		},
		"a pick from a list": {
			[]session.Event{userTypes(task), agentSays("Which way?\n\n1. Round\n2. Truncate\n\n────────"), userTypes("take number 2")},
			[]string{
				`Earlier request: "` + task + `"`, `Last request: "take number 2"`,
				"No reply to the last request is recorded.", "Before that request, the agent said: Which way? (1) Round; (2) Truncate",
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
		"an unknown result beside a known one": {
			"/src/shop", []session.Event{agentRuns("go vet ./...", "", session.Done), agentRuns("go test ./... | tail", "", session.Done)}, "`go vet ./...`: passed.",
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

func TestGoalIsTheLatestPieceOfWork(t *testing.T) {
	const old, current = "Repair the barcode font on the shipping labels", "Print the customs form on the second tray of the printer"
	edit, commit := session.Event{Kind: session.Edit, Text: "/src/shop/a.go"}, agentRuns("git commit -am x", "", session.Done)
	for name, test := range map[string]struct {
		events []session.Event
		want   string
	}{
		"after a commit":        {[]session.Event{userTypes(old), edit, commit, userTypes(current), edit}, current},
		"past a bare order":     {[]session.Event{userTypes(old), commit, userTypes(current), edit, userTypes("commit and push"), commit}, current},
		"past an answer":        {[]session.Event{userTypes(current), agentSays("Which size?"), userTypes("yes, take the A5 sheets from the lower drawer"), edit}, current},
		"past a rule":           {[]session.Event{userTypes(current), edit, userTypes("Use landscape, our broker cannot read narrow columns."), edit}, current},
		"past a question":       {[]session.Event{userTypes(current), edit, userTypes("which driver version is installed on that machine?")}, current},
		"a plan's title":        {[]session.Event{userTypes(old), {Kind: session.Plan, Text: "# Plan: Swap the label font"}, edit}, "Swap the label font"},
		"a task with its rail":  {[]session.Event{userTypes("Print the customs form but never change the driver.")}, "Print the customs form but never change the driver."},
		"a task without a rail": {[]session.Event{userTypes(current + ". Never change the driver.")}, current + "."},
	} {
		if got := sectionAfter(t, handoff.Goal, "/src/shop", test.events...); !slices.Equal(got, []string{test.want}) {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestOnlyWhatIsLeftIsANextStep(t *testing.T) {
	const left = "Oil the cutter"
	pending := func(step string) session.Event {
		return session.Event{Kind: session.Summary, Text: "7. Pending Tasks:\n   - " + step + "\n   - " + left}
	}
	for name, events := range map[string][]session.Event{
		"finished work":  {agentSays("## Next steps\n- Replaced the toner\n- ✅ New rollers\n- " + left)},
		"called off":     {userTypes("Scrap the night report."), pending("Write the night report")},
		"not wanted":     {userTypes("We don't need the night report."), pending("Write the night report")},
		"a rail":         {userTypes("Never edit the drivers folder."), pending("Update the drivers folder")},
		"done in a list": {{Kind: session.Task, ID: "1", Text: "Write night report", Status: session.Done}, pending("Write the night report")},
	} {
		if got := sectionAfter(t, handoff.Next, "/src/shop", events...); !slices.Equal(got, []string{left}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
	for name, events := range map[string][]session.Event{
		"ordered again":       {userTypes("Scrap the night report."), userTypes("Write the night report after all."), pending("Write the night report")},
		"a part is dropped":   {userTypes("Drop the blue header row from the night report."), pending("Write the night report")},
		"the step is a drop":  {userTypes("Drop the labels table."), pending("Drop the labels table")},
		"it only needs a yes": {userTypes("Never push unless I ask."), pending("Push the branch")},
	} {
		if got := sectionAfter(t, handoff.Next, "/src/shop", events...); len(got) != 2 {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
