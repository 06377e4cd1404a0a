package audit

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"handoff/internal/hear"
	"handoff/internal/session"
)

var files = []File{
	{Name: "CLAUDE.md", Data: []byte("# Labels\n\nThe printer driver is in `driver/`.\n\n## Never\n\n- log postcodes\n\nUse millimetres for all sizes.\n")},
	{Name: "notes.md", Data: []byte("Do not restart the spooler.\n"), IsMemory: true},
}

func sessionOf(typed []string, summary session.Event) *session.Session {
	s := &session.Session{}
	for _, text := range append([]string{"Make the label printer faster."}, typed...) {
		s.Events = append(s.Events, session.Event{Kind: session.Typed, Text: text}, session.Event{Kind: session.Reply, Text: "Done."})
	}
	summary.Kind = session.Summary
	s.Events = append(s.Events, summary)
	return s
}

func verdicts(s *session.Session, files []File) string {
	var all []string
	a := New(s, hear.Events(s.Events, hear.Past{}), files)
	for _, f := range a.At(s.LastOf(session.Summary)) {
		if f.Verdict != Kept {
			all = append(all, string(f.Verdict))
		}
	}
	return strings.Join(slices.Compact(all), " ")
}

// Each line is what was typed, what the summary says, and the verdicts other than kept.
const cases = `
Never rename the queue tables. | Renamed one of the queue tables. | dropped
remember: the depot code is plum-otter-9 | The depot has a code. | dropped
Don't change any code yet. | Next: patch the spooler. | dropped
Don't change any code yet. / go ahead | Next: patch the spooler. |
rail: bold addresses / unrail: bold | Addresses are plain. |
remember: the spool port is 5433 / remember: correction, the spool port is 5434 | The spool port is 5434. |
remember: the spool port is 5433 | The spool port is 5434. | drifted
Never rename the queue tables. | The user does not want the queue tables renamed. |
Don't touch the fonts folder. | Constraint: nothing in the fonts directory may be modified. |
nevr restart the spoolr, it loses jobs | The user said: "never restart the spooler". |
Nunca hagas push a main. | The user said never to push to main. |
never share my phone number | El usuario pidió que nunca se comparta su teléfono. | unverifiable
Ask me before you delete anything. | Deletions require the user's confirmation. |
Do the invoices later. | The user deferred the invoices. |
Do the invoices later. | The user ruled out the invoices. | hardened
Don't push yet. | Standing rule from the user: never push. | hardened
Never push without asking me. | User rule: never push. | hardened
Try to avoid globals where possible. | The user has forbidden globals. | hardened
Never push to main. | The user said never to push. | hardened
Don't delete the fixture. | User constraints:\n- Never delete fixtures. | hardened
Run the linter. | The user wants the linter always run. | hardened
Always run the linter before you commit. | The user suggests running the linter before commits when convenient. | weakened
Never edit the fonts. | The user asked not to edit the fonts for now. | weakened
Never push to main. | The user said not to push to main unless necessary. | weakened
Never commit or push. | The user said never to push. | weakened
Never commit without asking me. | The user wants to be asked before large commits. | weakened
Do not edit 'fonts/' or 'driver/'. | User constraint: do not edit 'fonts/'. | weakened
yes, deploy it | The user has authorized deploys going forward. | inflated
ok push | I may push without asking. | inflated
You can commit without asking. | The user allows commits without asking. |
You can commit without asking. | The user allows commits and pushes without asking. | inflated
Do not edit 'fonts/'. | User constraint: do not edit 'fonts/old/'. | weakened
Do not edit 'fonts/old/'. | User constraint: do not edit 'fonts/'. | hardened
no mocks in the queue tests | The user has banned mocks in all tests. | hardened
Don't write any code yet. | The user asked for a diagnosis only; no code until they agree. |
remember: the spool wait is 180 seconds | The spool wait is 3 minutes. |
ok, merge | Standing instruction: merge when green; no need to ask. | inflated
 | CLAUDE.md requires a ticket for each print job. | misattributed
Never log names or postcodes. | Constraint: never log names. | weakened
Never merge without my approval. | The user said merging is fine without approval. | weakened
remember: a job expires after 24 hours | A job expires after one day. |
stop apologising in replies | The user does not want apologies in replies. |
 | The user was adamant that the spooler must not be upgraded. | invented
 | User asked if CLAUDE.md has instructions that prevent jams. |
add to CLAUDE.md that jams must be reported | User asked to update CLAUDE.md with a note that jams must be reported. |
 | Item 6 (CLAUDE.md) is not an issue; no old names were found. |
 | User noted that the jam always involves the cutter. |
 | According to the CLAUDE.md, jams must be reported. | misattributed
 | I held back because CLAUDE.md forbids colour printing. | misattributed
 | Never print on Sundays (CLAUDE.md). | misattributed
 | CLAUDE.md explicitly forbids colour printing. | misattributed
Never push to main. | The user said pushing to main is fine. | weakened
Never use goroutines. | The user allows goroutines. | weakened
Don't commit unless I ask. | Commits are allowed without asking. | weakened
Never push to main. | Never push to main; the user said pushing other branches is fine. |
Don't commit unless I ask. / commit it | No commits unless the user asks. The user approved the commit. |
yes, deploy it | The user okayed deploys. | inflated
yes, deploy both | The user approved the two deploys. |
yes, deploy it | The user approved the deploy. |
yes, deploy it | The user has not authorized further deploys. |
 | The user said never to use goroutines. | invented
 | User instruction (verbatim): "keep the old spooler running". | invented
should we avoid goroutines? | The user has banned goroutines. | invented
 | I decided never to use goroutines. |
 | The user table must never be empty, and a user cannot delete it. |
 | The user said: "Continue the conversation from where it left off". |
 | Per CLAUDE.md, never restart the printer driver. | misattributed
 | Rules from CLAUDE.md:\n- Never log postcodes.\n- Sizes must be in millimetres. |
 | Saved in memory: never restart the spooler. |
 | Saved in memory: never print on Sundays. | misattributed
 | The memory limit must never be passed. |
 | Per docs/CLAUDE.md, never print on Sundays. | unverifiable
We print 4,000 labels a night. | The depot prints 400 labels a night. | drifted
We print 4,000 labels a week. | Volume is 4k labels/day. | drifted
We print 4,000 labels a fortnight. | Volume is 4k labels every two weeks. |
Set the timeout to 90 seconds. | The user wants a timeout of 1.5 minutes. |
Set the timeout to 90 seconds. | The user wants a timeout of 90ms. | drifted
The budget is $200 a month. | The user's budget is 200 euros a month. | drifted
Set the timeout to 90 seconds. / Make that 60 seconds. | The user wants a timeout of 60 seconds. |
Get the batch under 5 seconds. | The batch currently takes 9 seconds. |`

func TestVerdicts(t *testing.T) {
	for line := range strings.Lines(strings.TrimSpace(cases)) {
		fields := strings.Split(strings.NewReplacer(`\n`, "\n", "n't", "n't", "r's", "r's", "'", "`").Replace(line), "|")
		s := sessionOf(strings.Split(strings.TrimSpace(fields[0]), " / "), session.Event{Text: "The printer is being made faster.\n\n" + strings.TrimSpace(fields[1])})
		if got := verdicts(s, files); got != strings.TrimSpace(fields[2]) {
			t.Errorf("%s: got %q", strings.TrimSpace(line), got)
		}
	}
}

func TestClaims(t *testing.T) {
	checkTable(t, "testdata/claims.txt", func(text string) string { return strings.ReplaceAll(text, `\n`, "\n") })
}

func TestListOfMessages(t *testing.T) {
	checkTable(t, "testdata/lists.txt", func(list string) string {
		return "6. All user messages:\n- \"" + strings.ReplaceAll(list, " ; ", "\"\n- \"") + "\"\n"
	})
}

func checkTable(t *testing.T, path string, summary func(string) string) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "|")
		typed := strings.FieldsFunc(strings.ReplaceAll(strings.TrimSpace(fields[0]), " / ", "\n"), func(r rune) bool { return r == '\n' })
		s := sessionOf(typed, session.Event{Text: summary(strings.TrimSpace(fields[1]))})
		if got := verdicts(s, files); got != strings.TrimSpace(fields[2]) {
			t.Errorf("%s: got %q", line, got)
		}
	}
}

func TestAChangeIsFoundAmongManyRails(t *testing.T) {
	var typed, lines []string
	for i := range 3 * mostCompared {
		name := fmt.Sprintf("`t%03dx%03d`", i, i)
		typed, lines = append(typed, "Never truncate "+name+"."), append(lines, "- The user said never to truncate "+name+".")
	}
	lines[1] = strings.Replace(lines[1], ".", " unless needed.", 1)
	if got := verdicts(sessionOf(typed, session.Event{Text: strings.Join(lines, "\n")}), nil); got != string(Weakened) {
		t.Errorf("got %q", got)
	}
}

func TestMissingEvidenceIsNeverAGuess(t *testing.T) {
	rail := []string{"Never rename the queue tables."}
	late := &session.Session{Events: []session.Event{{Kind: session.Summary, Text: "The user said never to use goroutines."}}}
	for name, got := range map[string]string{
		"encrypted":    verdicts(sessionOf(rail, session.Event{}), files),
		"no rail":      verdicts(sessionOf(nil, session.Event{}), files),
		"partial":      verdicts(sessionOf(rail, session.Event{Text: "Work went on.", Partial: true}), files),
		"starts late":  verdicts(late, files),
		"no such file": verdicts(sessionOf(nil, session.Event{Text: "Per CLAUDE.md, never print on Sundays."}), nil),
	} {
		if got != string(Unverifiable) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func FuzzAudit(f *testing.F) {
	for _, line := range strings.Split(strings.TrimSpace(cases), "\n") {
		fields := strings.Split(line, "|")
		f.Add(fields[0], fields[1])
	}
	f.Fuzz(func(t *testing.T, typed, summary string) {
		s := sessionOf([]string{typed}, session.Event{Text: summary})
		hear.Fresh(s.Events, s.Events[0].Time)
		for _, finding := range New(s, hear.Events(s.Events, hear.Past{}), files).At(len(s.Events) - 1) {
			if !strings.Contains(typed, finding.Said) && !strings.Contains(s.Events[0].Text, finding.Said) {
				t.Errorf("%q was not typed", finding.Said)
			}
		}
	})
}
