package handoff

import (
	"slices"
	"strings"
	"time"

	"handoff/internal/markdown"
)

// Voice says who wrote an item.
type Voice string

// The voices. An item without one was written by hand.
const (
	User    Voice = "user"    // the user's exact words
	Git     Voice = "git"     // a fact from the repository
	Agent   Voice = "agent"   // a model's claim
	Summary Voice = "summary" // a model's claim, from a compaction summary
	Added   Voice = "added"   // put there with `handoff add`
)

// Tag is a bracketed suffix of an item, such as [user 2026-03-04] or [ask edit `db/**`].
type Tag struct {
	Name  string // a voice, "until", "deny", "ask", "allow" or "guard"
	On    string // the word between the name and a code span, if any
	Value string // the date, the text of the code span, or "off"
	// Conditions is what follows the code span, as it is written: on `main`.
	Conditions string
}

// Condition is one word of a tag's conditions with its code span.
type Condition struct {
	Word  string // "on", "unless", "containing" or "without"
	Value string
}

// With returns the tag with one more condition, unless its value is "".
func (t Tag) With(c Condition) Tag {
	if c.Value != "" {
		t.Conditions = strings.TrimSpace(t.Conditions + " " + c.Word + " " + markdown.CodeSpan(c.Value))
	}
	return t
}

// Each returns the tag's conditions in their order.
func (t Tag) Each() []Condition {
	_, conditions := cutConditions("` " + t.Conditions)
	return conditions
}

// cutConditions splits off the conditions that end text. Each follows another code span.
func cutConditions(text string) (rest string, conditions []Condition) {
	for {
		before, value, ok := cutCodeSpan(text)
		end := strings.LastIndexByte(before, '`') + 1
		word := strings.ToLower(strings.Trim(before[end:], " ,"))
		if !ok || end == 0 || !slices.Contains([]string{"on", "unless", "containing", "without"}, word) {
			slices.Reverse(conditions)
			return text, conditions
		}
		text, conditions = before[:end], append(conditions, Condition{word, value})
	}
}

// String returns the tag as it is written in a file.
func (t Tag) String() string {
	if !isGuardName(t.Name) {
		return "[" + t.Name + " " + t.Value + "]"
	}
	return "[" + strings.TrimSpace(t.Name+" "+t.On) + " " + strings.TrimSpace(markdown.CodeSpan(t.Value)+" "+t.Conditions) + "]"
}

// Time reads the tag's date, in the given zone unless it names its own. A
// plain date is the start of that day; in an "until" tag, the end.
func (t Tag) Time(zone *time.Location) (time.Time, bool) {
	if day, err := time.ParseInLocation(time.DateOnly, t.Value, zone); err == nil {
		if t.Name == "until" {
			day = day.AddDate(0, 0, 1)
		}
		return day, true
	}
	for _, layout := range []string{"2006-01-02T15:04Z07:00", time.RFC3339, "2006-01-02T15:04", "2006-01-02T15:04:05"} {
		if at, err := time.ParseInLocation(layout, strings.Replace(t.Value, " ", "T", 1), zone); err == nil {
			return at, true
		}
	}
	return time.Time{}, false
}

func isVoice(name string) bool {
	return slices.Contains([]Voice{User, Git, Agent, Summary, Added}, Voice(name))
}

func isGuardName(name string) bool { return name == "deny" || name == "ask" || name == "allow" }

// cutTags splits the tags off the end of an item. It reads the raw bytes from
// right to left, so nothing in a quote before them can disturb it.
func cutTags(text string) (string, []Tag) {
	var tags []Tag
	for {
		// People put the full stop after a tag as often as before it.
		rest, tag, ok := cutTag(strings.TrimSuffix(text, "."))
		if !ok {
			slices.Reverse(tags)
			return text, tags
		}
		text, tags = strings.TrimRight(rest, " \t"), append(tags, tag)
	}
}

func cutTag(text string) (rest string, tag Tag, ok bool) {
	body, closed := strings.CutSuffix(text, "]")
	if !closed {
		return "", tag, false
	}
	body, conditions := cutConditions(strings.TrimRight(body, " "))
	body, code, hasCode := cutCodeSpan(body)
	open := strings.LastIndexByte(body, '[')
	if open < 0 || strings.HasSuffix(body[:open], `\`) {
		return "", tag, false
	}
	name, value, _ := strings.Cut(markdown.Fold(body[open+1:]), " ")
	tag = Tag{Name: strings.ToLower(name), Value: value}
	switch {
	case hasCode:
		tag.On, tag.Value = strings.ToLower(value), code
		ok = isGuardName(tag.Name) && !strings.ContainsAny(value, " `]\"")
		for _, c := range conditions {
			tag, ok = tag.With(c), ok && c.Value != ""
		}
	case len(conditions) > 0:
	case tag.Name == "guard":
		tag.Value = strings.ToLower(value)
		ok = tag.Value == "off"
	case tag.Name == "until" || isVoice(tag.Name):
		_, ok = tag.Time(time.UTC)
	}
	return body[:open], tag, ok
}

// cutCodeSpan splits off the code span that ends text.
func cutCodeSpan(text string) (rest, code string, ok bool) {
	inner := strings.TrimRight(text, "`")
	width := len(text) - len(inner)
	for end := len(inner); width > 0; {
		end = strings.LastIndexByte(inner[:end], '`') + 1
		if end == 0 {
			break
		}
		start := len(strings.TrimRight(inner[:end], "`"))
		if end-start == width {
			return inner[:start], strings.TrimSpace(inner[end:]), true
		}
		end = start
	}
	return text, "", false
}
