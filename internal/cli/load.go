package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/brief"
)

func loadCommand() command {
	return command{
		name: "load", usage: "print the brief for a new session", formats: []string{"json"},
		flags: []cli.Flag{
			&cli.IntFlag{Name: "budget", Usage: "print at most `CHARS` characters", DefaultText: "6000"},
			&cli.BoolFlag{Name: "no-session", Usage: "leave out the recent conversation: read no transcript"},
		},
		run: runLoad,
	}
}

type sectionJSON struct {
	Kind  handoff.Kind `json:"kind"`
	Title string       `json:"title"`
	Line  int          `json:"line"`
}

type loadJSON struct {
	Brief    string        `json:"brief"`
	Sections []sectionJSON `json:"sections"`
}

func runLoad(in *invocation) error {
	w, err := in.open()
	if err == nil {
		w.KeepsRails = true
		err = w.ReadFiles()
	}
	if err != nil {
		return err
	}
	contents, budget := w.Files(), w.Config.Budget.Brief
	if in.IsSet("budget") {
		if budget = in.Int("budget"); budget < 1 {
			return fmt.Errorf("a budget of %d holds nothing; give a number of characters, such as 6000", budget)
		}
	}
	tell := w.FullBrief
	if in.Bool("no-session") || contents.Doc == nil && in.IsSet("file") {
		tell = w.Brief
	} else {
		w.HearCaller()
	}
	report := loadJSON{Brief: tell("", brief.Budget{Chars: budget}), Sections: []sectionJSON{}}
	switch {
	case contents.Doc == nil && (report.Brief == "" || in.pick().IsSet()):
		return w.Missing("load")
	case contents.Doc == nil:
		in.tellOfGone()
	case in.pick().IsSet():
		w.TakeUp()
	}
	if !in.wantsJSON() {
		in.out.text(report.Brief)
		return nil
	}
	if contents.Doc != nil {
		for _, s := range contents.Doc.Sections() {
			if s.Title != "" {
				report.Sections = append(report.Sections, sectionJSON{s.Kind, excerpt(s.Title), s.Line})
			}
		}
	}
	return in.out.json(report)
}
