package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/brief"
	"handoff/internal/display"
	"handoff/internal/project"
)

func loadCommand() command {
	return command{
		name: "load", usage: "print the brief for a new session", formats: []string{"json"},
		flags: []cli.Flag{&cli.IntFlag{Name: "budget", Usage: "print at most `CHARS` characters", DefaultText: "6000"}},
		run:   runLoad,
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
	p, contents, err := in.read()
	if err != nil {
		return err
	}
	budget := p.Config.Budget.Brief
	if in.IsSet("budget") {
		if budget = in.Int("budget"); budget < 1 {
			return fmt.Errorf("a budget of %d holds nothing; give a number of characters, such as 6000", budget)
		}
	}
	report := loadJSON{Brief: in.brief(contents, budget), Sections: []sectionJSON{}}
	if contents.Doc == nil && (report.Brief == "" || in.IsSet("file")) {
		return fmt.Errorf("there is no %s to load; write one with `handoff new`", contents.Handoff.Name)
	}
	if !in.wantsJSON() {
		in.out.write(report.Brief)
		return nil
	}
	if contents.Doc != nil {
		for _, s := range contents.Doc.Sections() {
			if s.Title != "" {
				report.Sections = append(report.Sections, sectionJSON{s.Kind, display.Excerpt(s.Title, 200), s.Line})
			}
		}
	}
	return in.out.json(report)
}

func (in *invocation) brief(contents project.Contents, budget int) string {
	input, err := brief.Gather(in.project, contents, in.Now)
	if err != nil {
		in.log.warn("the freshness line is incomplete: %v", err)
	}
	return brief.Start(input, brief.Budget{Chars: budget})
}
