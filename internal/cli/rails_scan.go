package cli

import (
	"slices"

	"handoff/internal/display"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/redact"
)

func railsScanCommand() command {
	return command{
		name: "scan", usage: "show which of the things typed in a session read as rules, permissions or facts",
		formats: []string{"json"}, flags: sessionFlags(), run: runRailsScan,
	}
}

type heardJSON struct {
	ID    string      `json:"id"`
	Kind  phrase.Kind `json:"kind"`
	Text  string      `json:"text"`
	Time  string      `json:"time"`
	Sure  bool        `json:"sure"`
	Ended bool        `json:"ended"`
}

type scanJSON struct {
	Heard []heardJSON `json:"heard"`
}

func runRailsScan(in *invocation) error {
	w, err := in.readAll(true)
	if err != nil {
		return err
	}
	lines := slices.DeleteFunc(slices.Clone(w.Heard().Lines), hear.Line.IsGrantInAFile)
	if in.wantsJSON() {
		report := scanJSON{[]heardJSON{}}
		for _, line := range lines {
			report.Heard = append(report.Heard, heardJSON{line.ID(), line.Kind, redact.Secrets(line.Text), timeJSON(line.Time), line.Sure, !line.IsLive()})
		}
		return in.out.json(report)
	}
	if len(lines) == 0 {
		in.out.line("Nothing was heard. A line that starts with %s or %s always is.", in.out.bold("rail:"), in.out.bold("remember:"))
		return nil
	}
	for _, line := range lines {
		kind, text := string(line.Kind), display.Excerpt(line.Text, 300)
		if !line.Sure {
			kind += "?"
		}
		if !line.IsLive() {
			text += " (ended)"
		}
		in.out.line("%s  %s  %s  %s", in.out.faint(line.ID()), in.out.faint(line.Time.In(in.Now.Location()).Format("01-02 15:04")),
			in.out.colour(cyan, padded(kind, len("permission?"))), text)
	}
	if slices.ContainsFunc(lines, func(l hear.Line) bool { return !l.Sure }) {
		in.log.note("? is unsure: delivered after a compaction, but not written down or guarded. `handoff rails keep ID` makes a rail standing.")
	}
	return nil
}
