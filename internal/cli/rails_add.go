package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/project"
	"handoff/rails"
)

func onFlag() cli.Flag {
	return &cli.StringFlag{Name: "on", Value: string(rails.OnRun), Usage: "match on `ACTION`: run (a command), edit or read (a path), or tool (a tool's name)"}
}

func railsAddCommand() command {
	return command{
		name: "add", operands: "TEXT", least: 1, most: -1, usage: "add a standing rail to the instruction file",
		flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "deny", Usage: "always stop a call that matches `PATTERN`", KeepSpace: true},
			&cli.StringSliceFlag{Name: "ask", Usage: "ask about a call that matches `PATTERN`, unless you just asked for it", KeepSpace: true},
			onFlag(),
			&cli.StringSliceFlag{Name: "paths", Usage: "apply it to files that match `GLOB`; it goes to .claude/rules/"},
		},
		run: runRailsAdd,
	}
}

func runRailsAdd(in *invocation) error {
	p, contents, err := in.read()
	if err != nil {
		return err
	}
	text := in.clean(strings.Join(in.operands(), " "))
	tags, err := in.guardTags()
	if err != nil {
		return err
	}
	item := handoff.NewItem(text, tags...)
	if item.IsNone() {
		return errors.New("the text says nothing; write the rule as a sentence")
	}
	path, err := p.RailFile(contents)
	start := ""
	if globs := in.StringSlice("paths"); len(globs) > 0 {
		for _, glob := range globs {
			if err := rails.OnEdit.Validate(glob); err != nil {
				return fmt.Errorf("--paths: %w", err)
			}
		}
		path, start, err = p.ScopedRailFile(contents, globs)
	}
	if err != nil {
		return err
	}
	rail, added, err := in.addRail(path, start, item)
	if err != nil {
		return err
	}
	if added {
		in.out.line("Added to %s:", in.out.bold(rail.File))
	} else {
		in.out.line("%s has that already:", in.out.bold(rail.File))
	}
	in.printRail(rail)
	return nil
}

func (in *invocation) guardTags() ([]handoff.Tag, error) {
	var tags []handoff.Tag
	on := rails.Action(in.String("on"))
	for _, decision := range []rails.Decision{rails.Deny, rails.Ask} {
		for _, pattern := range in.StringSlice(string(decision)) {
			if err := on.Validate(pattern); err != nil {
				return nil, fmt.Errorf("--%s: %w", decision, err)
			}
			tags = append(tags, rails.Guard{Decision: decision, On: on, Pattern: pattern}.Tag())
		}
	}
	if len(tags) == 0 && in.IsSet("on") {
		return nil, errors.New("--on has no pattern to apply to; add --deny or --ask")
	}
	return tags, nil
}

// addRail adds an item to an instruction file, unless the file has the same rail with those guards.
func (in *invocation) addRail(path, start string, item handoff.Item) (rail rails.Rail, added bool, err error) {
	p, name := in.project, in.project.Name(path)
	added, err = p.Store.Update(path, func(old []byte) ([]byte, error) {
		if old == nil {
			old = []byte(start)
		}
		before, err := rails.Read(name, old, p.RailOptions())
		if err != nil {
			return nil, err
		}
		data, err := project.WithRail(old, item)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		after, err := rails.Read(name, data, p.RailOptions())
		at := slices.IndexFunc(after.Rails, func(r rails.Rail) bool {
			return !slices.ContainsFunc(before.Rails, func(b rails.Rail) bool { return b.Start == r.Start && b.ID == r.ID })
		})
		if err != nil || at < 0 {
			return nil, errors.Join(err, fmt.Errorf("at its place in %s this would not be read as a rail; add it there by hand", name))
		}
		rail = after.Rails[at]
		if slices.ContainsFunc(before.Rails, func(b rails.Rail) bool { return b.ID == rail.ID && slices.Equal(b.Guards, rail.Guards) }) {
			return old, nil
		}
		return data, nil
	})
	return rail, added, err
}
