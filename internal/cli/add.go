package cli

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/redact"
)

func addCommand() command {
	return command{
		name: "add", operands: "KIND TEXT", least: 2, most: -1,
		usage:       "add one line to the handoff, such as a decision or a next step",
		description: "KIND is one of: decision, dead-end, next, fact, command, question.",
		flags:       []cli.Flag{&cli.StringFlag{Name: "why", Usage: "give the reason as `TEXT`"}},
		run:         runAdd,
	}
}

func addedKinds() map[string]handoff.Kind {
	return map[string]handoff.Kind{
		"decision": handoff.Decisions, "dead-end": handoff.DeadEnds, "next": handoff.Next,
		"fact": handoff.Facts, "command": handoff.Commands, "question": handoff.Questions,
	}
}

func runAdd(in *invocation) error {
	kinds := addedKinds()
	if in.operand() == "rail" {
		return errors.New("a rail goes into the instruction file; use `handoff rails add TEXT`")
	}
	if err := oneOf("kind", in.operand(), slices.Sorted(maps.Keys(kinds))); err != nil {
		return err
	}
	p, err := in.open()
	if err != nil {
		return err
	}
	kind, text := kinds[in.operand()], in.clean(strings.Join(in.operands()[1:], " "))
	if text == "" {
		return errors.New("the text is empty; say what to add")
	}
	if kind == handoff.Commands && !strings.Contains(text, "`") {
		text = markdown.CodeSpan(text)
	}
	if why := in.clean(in.String("why")); why != "" {
		text = withReason(text, why)
	}
	item := handoff.NewItem(text, handoff.Added.On(in.Now))
	item.Step = kind == handoff.Next
	changed, err := in.editHandoff(func(doc *handoff.Document) error {
		if slices.ContainsFunc(doc.Items(kind), func(old handoff.Item) bool { return old.Text == item.Text && !old.Done && isCarried(old) }) {
			return nil
		}
		return doc.Append(kind, item)
	})
	if err != nil {
		return err
	}
	if changed {
		in.out.line("Added %s to %s in %s.", in.out.faint(item.ID()), kind.Title(), in.out.bold(p.Name(p.Handoff)))
	} else {
		in.out.line("%s has that already.", in.out.bold(p.Name(p.Handoff)))
	}
	return nil
}

func isCarried(item handoff.Item) bool {
	return item.Voice() != handoff.Agent && item.Voice() != handoff.Summary
}

// clean makes an argument fit to be written, and says if it held a secret.
func (in *invocation) clean(text string) string {
	text = redact.Printable(text)
	if len(redact.Find(text)) > 0 {
		in.log.warn("a credential in the text was redacted")
	}
	return markdown.Fold(redact.Home(redact.Secrets(text), in.project.Env.Home))
}

func withReason(text, why string) string {
	if !strings.HasPrefix(strings.ToLower(why), "because ") {
		why = "because " + why
	}
	if strings.TrimRight(why, ".!?。") == why {
		why += "."
	}
	return strings.TrimSuffix(text, ".") + ", " + why
}
