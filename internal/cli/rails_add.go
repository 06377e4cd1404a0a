package cli

import (
	"bytes"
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
	_, contents, err := in.read()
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
	globs := in.StringSlice("paths")
	for _, glob := range globs {
		if err := rails.OnEdit.Validate(glob); err != nil {
			return fmt.Errorf("--paths: %w", err)
		}
	}
	rail, added, err := in.placeRail(contents, globs, item)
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

var errNameTaken = errors.New("another command has just made a rule file of this name")

// placeRail adds an item to the instruction file, or to the rule file for some globs.
func (in *invocation) placeRail(contents project.Contents, globs []string, item handoff.Item) (rail rails.Rail, added bool, err error) {
	for {
		var path, start string
		if len(globs) == 0 {
			path, err = in.project.RailFile(contents)
		} else {
			path, start, err = in.project.ScopedRailFile(contents, globs)
		}
		if err == nil {
			rail, added, err = in.addRail(path, start, item)
		}
		if !errors.Is(err, errNameTaken) { // a name that is taken is not chosen again
			return rail, added, err
		}
	}
}

// addRail adds an item to an instruction file, unless the file has the same rail with those guards.
func (in *invocation) addRail(path, start string, item handoff.Item) (rail rails.Rail, added bool, err error) {
	p, name := in.project, in.project.Name(path)
	added, err = p.Store.Update(path, func(old []byte) ([]byte, error) {
		if old == nil {
			old = []byte(start)
		} else if !bytes.HasPrefix(old, []byte(start)) {
			return nil, errNameTaken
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
		at := 0
		for at < min(len(before.Rails), len(after.Rails)) && before.Rails[at].Start == after.Rails[at].Start && before.Rails[at].ID == after.Rails[at].ID {
			at++
		}
		if err != nil || at == len(after.Rails) {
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
