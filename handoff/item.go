package handoff

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"handoff/internal/markdown"
)

// Item is one entry of a section: a list item with all that is nested in it,
// a paragraph, a table row or a code block.
type Item struct {
	Text     string // on one line, unescaped, without marker, tags or the marks around a quote
	Markdown string // as written, on one line, without marker or tags
	Tags     []Tag
	Step     bool // it has a check box
	Done     bool // the box is ticked

	// Where a parsed item stands: its first line, from 1, and its range in [Document.Text].
	Line, Start, End int

	origin  *Document // as it was when the item was read
	heading string    // the title of its section
	kind    markdown.Kind
	textAt  int  // the offset of its first word or its box
	inline  bool // it shares a line with its section's label

	// Set by [Item.WithSubItems]: the Markdown of the item's first line, and the lines below it.
	opening  string
	subItems []string
}

// NewItem returns an item that holds a line of Markdown. The text cannot
// become a heading, a comment, an import or a tag.
func NewItem(text string, tags ...Tag) Item {
	text = markdown.EscapeItem(text)
	if rest, _, ok := cutTag(strings.TrimSuffix(text, ".")); ok {
		text = rest + `\` + text[len(rest):]
	}
	return Item{Text: plainText(text, tags), Markdown: text, Tags: tags}
}

// WithSubItems returns the item with a list under it. Each line is made safe as by
// [NewItem]. One that starts with a tab goes under the line before it.
func (it Item) WithSubItems(lines ...string) Item {
	if len(lines) == 0 {
		return it
	}
	if it.subItems == nil {
		it.opening = it.Markdown
	}
	for _, line := range lines {
		sub := NewItem(line).Markdown
		marker := "- "
		if strings.HasPrefix(line, "\t") && len(it.subItems) > 0 {
			marker = "  - "
		}
		it.subItems, it.Markdown = append(slices.Clip(it.subItems), marker+sub), punctuated(it.Markdown)+" "+sub
	}
	it.Text = markdown.Unescape(it.Markdown)
	return it
}

// punctuated keeps two points apart on one line.
func punctuated(text string) string {
	if strings.TrimRight(text, ".:;!?*") == text {
		return text + ";"
	}
	return text
}

// NewQuote returns an item that quotes what the user typed at a given time.
// Its Text is typed with each run of white space folded to one space.
func NewQuote(typed string, at time.Time) Item {
	return Item{Text: markdown.Fold(typed), Markdown: `"` + markdown.Escape(typed) + `"`, Tags: []Tag{User.On(at)}}
}

// On returns the tag that gives an item this voice and the date of at.
func (v Voice) On(at time.Time) Tag { return Tag{Name: string(v), Value: at.Format(time.DateOnly)} }

// ParseItem reads the text of an item, without its list marker.
func ParseItem(text string) Item {
	var item Item
	for _, box := range []string{"[ ]", "[x]", "[X]"} {
		// [x](…) is a link.
		if rest, ok := strings.CutPrefix(text, box); ok && !strings.HasPrefix(rest, "(") {
			item.Step, item.Done, text = true, box != "[ ]", rest
			break
		}
	}
	item.Markdown, item.Tags = cutTags(markdown.Fold(text))
	item.Text = plainText(item.Markdown, item.Tags)
	return item
}

func plainText(text string, tags []Tag) string {
	if len(text) >= 2 && text[0] == '"' && text[len(text)-1] == '"' {
		if inner := text[1 : len(text)-1]; (Item{Tags: tags}).Voice() == User || !strings.Contains(inner, `"`) {
			text = inner
		}
	}
	return markdown.Unescape(text)
}

// ID returns eight hex digits that stand for the item's text, whatever its tags or place.
func (it Item) ID() string {
	sum := sha256.Sum256([]byte(markdown.Fold(it.Text)))
	return hex.EncodeToString(sum[:4])
}

// Voice returns the rightmost voice of the item, or "" if it has none.
func (it Item) Voice() Voice { return Voice(it.voiceTag().Name) }

// Date returns the day of the item's voice, as YYYY-MM-DD, or "".
func (it Item) Date() string {
	date := it.voiceTag().Value
	return date[:min(len(date), len(time.DateOnly))]
}

func (it Item) voiceTag() (voice Tag) {
	for _, tag := range it.Tags {
		if isVoice(tag.Name) {
			voice = tag
		}
	}
	return voice
}

// String returns the item as it is written after a list marker.
func (it Item) String() string {
	words := []string{it.Markdown}
	for _, tag := range it.Tags {
		words = append(words, tag.String())
	}
	text := strings.Join(words, " ")
	switch {
	case it.Done:
		return "[x] " + text
	case it.Step:
		return "[ ] " + text
	}
	return text
}

// IsNone reports whether the item only says that its section is empty. What the user typed never does.
func (it Item) IsNone() bool {
	const longest = 40 // bytes; spares folding the case of every item
	if len(it.Text) > longest || it.Text != "" && it.Voice() == User {
		return false
	}
	switch strings.ToLower(strings.Trim(it.Text, " .。*_()（）-—")) {
	case "", "none", "none recorded", "none yet", "none so far", "nothing", "nothing yet", "n/a", "no", "无", "無", "暂无", "なし", "特になし", "없음",
		"ninguno", "ninguna", "nenhum", "nenhuma", "aucun", "aucune", "keine", "nessuno", "nessuna", "нет", "không có":
		return true
	}
	return false
}

// IsCode reports whether the item is a code block.
func (it Item) IsCode() bool { return it.kind == markdown.Code }
