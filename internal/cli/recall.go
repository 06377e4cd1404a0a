package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"handoff/internal/display"
	"handoff/internal/redact"
	"handoff/internal/session"
)

func recallCommand() command {
	return command{
		name: "recall", operands: "[WORDS]", most: anyNumber, formats: []string{"json"}, flags: sessionFlags(), run: runRecall,
		usage:       "find what you typed, and old lines of the tasks and the archive",
		description: "A message or line matches if it has all the words, in any order and letter case. Without words, all of one session is shown.",
	}
}

type matchJSON struct {
	Text    string `json:"text"`
	Time    string `json:"time"`
	Session string `json:"session"`

	at time.Time
}

type recallJSON struct {
	Matches []matchJSON `json:"matches"`
	Notes   []noteJSON  `json:"notes"`
}

type noteJSON struct {
	Text string `json:"text"`
	File string `json:"file"`
	Line int    `json:"line"`
}

func runRecall(in *invocation) error {
	if _, err := in.open(); err != nil {
		return err
	}
	words := strings.Fields(strings.ToLower(in.operandText()))
	sessions, err := in.recalled(len(words) > 0)
	if err != nil {
		return err
	}
	report := recallJSON{[]matchJSON{}, []noteJSON{}}
	hasAll := func(text string) bool {
		text = strings.ToLower(text)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
	}
	for _, note := range in.workspace.Notes() {
		if len(words) > 0 && hasAll(note.Text) {
			report.Notes = append(report.Notes, noteJSON{redact.Secrets(note.Text), note.File, note.Line})
		}
	}
	seen := map[string]bool{} // a fork repeats its parent's messages
	for _, s := range sessions {
		for _, e := range s.Events {
			text := strings.ToLower(e.Text)
			if e.Kind != session.Typed || e.Via == session.Choice || text == "" || seen[e.Time.String()+text] || !hasAll(text) {
				continue
			}
			seen[e.Time.String()+text] = true
			report.Matches = append(report.Matches, matchJSON{redact.Secrets(e.Text), timeJSON(e.Time), s.ID, e.Time})
		}
	}
	if len(sessions) > 1 {
		slices.SortStableFunc(report.Matches, func(a, b matchJSON) int { return a.at.Compare(b.at) })
	}
	if in.wantsJSON() {
		return in.out.json(report)
	}
	for _, m := range report.Matches {
		in.out.line("%s  %s", in.out.faint(in.localTime(m.at)+" "+shortID(m.Session)), around(m.Text, words))
	}
	for _, note := range report.Notes {
		in.out.line("%s  %s", in.out.faint(fmt.Sprintf("%s:%d", note.File, note.Line)), note.Text)
	}
	if len(report.Matches)+len(report.Notes) == 0 {
		in.log.note("No line of a task matches, and nothing that you typed in %s.", display.Count(len(sessions), "session"))
	}
	return nil
}

// recalled returns the chosen session or, for a search without a choice, all of this project's.
func (in *invocation) recalled(searching bool) ([]*session.Session, error) {
	if !searching || in.namesSession() {
		s, err := in.announce(in.workspace.Choose(in.choice(), session.Options{}))
		if s == nil && err == nil {
			err = errNoSession
		}
		return []*session.Session{s}, err
	}
	var sessions []*session.Session
	for ref := range in.workspace.Sessions(time.Time{}) {
		if s, err := session.Load(ref, session.Options{}); err != nil {
			in.log.warn("%v", err)
		} else {
			sessions = append(sessions, s)
		}
	}
	slices.Reverse(sessions)
	return sessions, nil
}

// around shortens a long message to its lines that hold a word.
func around(text string, words []string) string {
	const whole = 1000
	if len(text) > whole && len(words) > 0 {
		lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
			return !slices.ContainsFunc(words, func(word string) bool { return strings.Contains(strings.ToLower(line), word) })
		})
		text = strings.Join(lines, " … ")
	}
	return strings.ReplaceAll(strings.TrimSpace(strings.ReplaceAll(text, "\r\n", "\n")), "\n", "\n    ")
}
