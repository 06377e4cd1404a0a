package rails

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/shell"
)

// Validate returns the cause and the remedy if pattern cannot be used with the action.
func (a Action) Validate(pattern string) error {
	switch a {
	case OnRun:
		_, err := shell.ParsePattern(pattern)
		return err
	case OnEdit, OnRead, OnTool:
		if strings.TrimSpace(pattern) == "" {
			return errors.New("the pattern is empty; give a glob such as db/**")
		}
		if !doublestar.ValidatePattern(pattern) {
			return fmt.Errorf("the glob %q does not parse; close each [ and {", pattern)
		}
		return nil
	}
	return fmt.Errorf("%q is not something to guard; use run, edit, read or tool", string(a))
}

func hasTag(item handoff.Item, names ...string) bool {
	return slices.ContainsFunc(item.Tags, func(tag handoff.Tag) bool { return slices.Contains(names, tag.Name) })
}

// cutSentenceTags takes from a sentence the guards that stand in brackets before its stop, as in "Never use sudo ([ask `sudo`])."
func cutSentenceTags(sentence string) (rest string, tags []handoff.Tag) {
	end := markdown.BeforeStop(sentence)
	start := strings.LastIndex(sentence[:end], " ([")
	if start < 0 || !strings.HasSuffix(sentence[:end], "])") {
		return sentence, nil
	}
	item := handoff.ParseItem("x " + sentence[start+len(" ("):end-len(")")])
	if item.Text != "x" || !hasTag(item, "deny", "ask", "guard") {
		return sentence, nil
	}
	return sentence[:start] + sentence[end:], item.Tags
}

// badTagIn describes what was meant as a tag but is still part of an item's text, or returns "".
func badTagIn(text string) string {
	if !strings.Contains(text, "[") {
		return ""
	}
	const maxTag = 200 // bytes; keeps a line of many brackets linear
	offset := 0
	for piece, code := range markdown.Pieces(text) {
		for i := 0; i < len(piece) && !code; i++ {
			if piece[i] != '[' || i > 0 && piece[i-1] == '\\' {
				continue
			}
			if message := describeBadTag(text[offset+i+1 : min(len(text), offset+i+maxTag)]); message != "" {
				return message
			}
		}
		offset += len(piece)
	}
	return ""
}

// describeBadTag looks at what follows an opening bracket. "[ask Bob]" and links are prose.
func describeBadTag(text string) string {
	inner, after, _ := strings.Cut(text, "]")
	name, rest, _ := strings.Cut(inner, " ")
	if strings.HasPrefix(after, "(") {
		return ""
	}
	if end := strings.IndexAny(name, ":=`"); end > 0 {
		name, rest = name[:end], strings.TrimLeft(inner[end:], ":= ")
	}
	words, _, hasCode := strings.Cut(rest, "`")
	switch name = strings.ToLower(name); name {
	case "deny", "ask", "allow":
		opensWithPattern := hasCode && len(strings.Fields(words)) <= 1 // the one word is edit, read or tool
		if hasMorePatterns := strings.Count(rest, "`") > 2; opensWithPattern && hasMorePatterns {
			return fmt.Sprintf("this %s tag has no effect; put it at the end of the item, and join its patterns only with on, unless, containing or without", name)
		}
		lacksBackticks := after == "" && (name == "deny" || strings.HasPrefix(rest, "git "))
		if opensWithPattern || lacksBackticks {
			return fmt.Sprintf("this %s tag has no effect; put it at the end of the item, with its pattern in backticks, as in [%[1]s `git push`]", name)
		}
	case "until":
		if _, ok := (handoff.Tag{Value: rest}).Time(time.UTC); !ok && after == "" && strings.Trim(rest, "0123456789-/.:T+Z ") == "" {
			return fmt.Sprintf("%q is no date; write it as in [until 2026-03-05] or [until 2026-03-05T18:00+01:00]", rest)
		}
	}
	return ""
}

// Tag returns the guard as it is written in a file.
func (g Guard) Tag() handoff.Tag {
	tag := patternTag(string(g.Decision), g.On, g.Pattern).With(handoff.Condition{Word: "on", Value: g.Branch})
	for _, pattern := range g.Exceptions() {
		tag = tag.With(handoff.Condition{Word: "unless", Value: pattern})
	}
	return tag.With(handoff.Condition{Word: "containing", Value: g.Containing}).With(handoff.Condition{Word: "without", Value: g.Without})
}

// Tag returns the permission's pattern as it is written in a file.
func (p Permission) Tag() handoff.Tag { return patternTag("allow", p.On, p.Pattern) }

func patternTag(name string, on Action, pattern string) handoff.Tag {
	if on == OnRun {
		on = ""
	}
	return handoff.Tag{Name: name, On: string(on), Value: pattern}
}

func actionOf(tag handoff.Tag) Action { return Action(cmp.Or(tag.On, string(OnRun))) }
