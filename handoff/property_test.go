package handoff_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"handoff/handoff"
	"handoff/internal/markdown"
)

// hostile makes text out of all that means something to Markdown or to a handoff.
func hostile() *rapid.Generator[string] {
	piece := rapid.SampledFrom([]string{
		"word", "語", "no", " ", "\n", "\n\n", "\r\n", "\t", ".", `"`, `\`, "`", "``", "```", "~~~", "*", "**", "_", "#", "## Rails", "- ", "1. ", "> ", "---", "===",
		"|", "|---|", "[", "]", "(", ")", "[x] ", "[ ] ", "<", ">", "<!--", "-->", "<b>", "<http", "@", "@notes.md", "&amp;", "State: ", "<<<<<<< ",
		" [user 2026-01-05]", " [until 2026-01-05]", " [allow `rm`]", " [guard off]", "[deny ",
	})
	return rapid.Map(rapid.SliceOfN(rapid.OneOf(piece, piece, piece, rapid.StringN(1, 2, -1)), 1, 12), func(pieces []string) string {
		return strings.ReplaceAll(strings.Join(pieces, ""), "\x00", "")
	})
}

func TestParseThenWriteIsTheIdentity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(hostile()).Draw(t, "lines"), rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
		var err error
		switch rapid.SampledFrom([]string{"utf8", "bom", "latin1", "utf16le", "utf16be"}).Draw(t, "encoding") {
		case "bom":
			text = "\ufeff" + text
		case "latin1":
			text += "caf\xe9"
		case "utf16le":
			text, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		case "utf16be":
			text, err = unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
		}
		check(t, err)
		if got := parse(t, text).Bytes(); string(got) != text {
			t.Fatalf("%q was written as %q", text, got)
		}
	})
}

// readBack adds an item to a file, and demands that it is that item and nothing more.
func readBack(t *rapid.T, item handoff.Item) handoff.Item {
	kind := rapid.SampledFrom([]handoff.Kind{handoff.State, handoff.Rails}).Draw(t, "kind")
	doc := parse(t, "# Handoff\n\n## "+kind.Title()+"\n- before\n\n## Facts\n- after\n")
	check(t, doc.Append(kind, item))
	doc = parse(t, string(doc.Bytes()))
	sections := doc.Sections()
	if len(sections) != 3 || len(sections[1].Items) != 2 || len(sections[2].Items) != 1 {
		t.Fatalf("the structure changed:\n%s", doc.Text())
	}
	got := sections[1].Items[1]
	if got.Text != item.Text || !slices.Equal(got.Tags, item.Tags) || got.Step || got.IsCode() {
		t.Fatalf("%q with %v reads back as %q with %v:\n%s", item.Text, item.Tags, got.Text, got.Tags, doc.Text())
	}
	if mark := liveMark(got.Markdown); mark != "" {
		t.Fatalf("%s is live in %s", mark, got.Markdown)
	}
	return got
}

// liveMark returns the first comment or import that stands unescaped outside code.
func liveMark(line string) string {
	for piece, code := range markdown.Pieces(line) {
		for i := 0; i < len(piece) && !code; i++ {
			switch {
			case piece[i] == '\\':
				i++
			case strings.HasPrefix(piece[i:], "<!--"), piece[i] == '@' && (i == 0 || piece[i-1] == ' '):
				return piece[i:]
			}
		}
	}
	return ""
}

func TestAQuoteReadsBackAsTyped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := hostile().Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(t, "typed")
		got := readBack(t, handoff.NewQuote(typed, day))
		if got.Text != strings.Join(strings.Fields(typed), " ") || got.Voice() != handoff.User || got.IsNone() {
			t.Fatalf("%q reads back as %q in the voice %q; none: %v", typed, got.Text, got.Voice(), got.IsNone())
		}
	})
}

func TestAnItemStaysOneItem(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := hostile().Filter(func(s string) bool { return strings.TrimSpace(s) != "" }).Draw(t, "text")
		readBack(t, handoff.NewItem(text, handoff.Agent.On(day)))
	})
}

func TestAnUntaggedItemGainsNoTag(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		item := handoff.NewItem(hostile().Draw(t, "text"))
		if got := handoff.ParseItem(item.String()); len(got.Tags) > 0 || got.Step {
			t.Fatalf("%s reads back as %+v", item, got)
		}
	})
}

func TestAStampReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := handoff.Stamp{At: day, Branch: hostile().Draw(t, "branch"), Head: "0123456789ab"}
		doc := parse(t, "# Handoff\n\n## State\n- a\n")
		check(t, doc.SetStamp(handoff.Stamp{At: day}))
		check(t, doc.SetStamp(want))
		doc = parse(t, doc.Text())
		if got, line := doc.Stamp(); got != want || line != 2 || !slices.Equal(outline(doc), []string{"state: a"}) {
			t.Fatalf("got %+v on line %d of\n%s", got, line, doc.Text())
		}
	})
}

// FuzzParse edits whatever parses. An edit may be refused, but then it changes nothing.
func FuzzParse(f *testing.F) {
	for _, tt := range sectionCases {
		f.Add([]byte(tt.text), "a [user 2026-01-05]\n# b")
	}
	f.Add([]byte("## TODO\n<<<<<<< a\n- [ ] b\n=======\n- c\n>>>>>>> d\n"), "`")
	f.Add([]byte("\xff\xfe#\x00 \x00a\x00"), "<!--")
	f.Fuzz(func(t *testing.T, data []byte, typed string) {
		doc, err := handoff.Parse(data)
		if err != nil {
			return
		}
		if !bytes.Equal(doc.Bytes(), data) {
			t.Fatalf("written back as %q", doc.Bytes())
		}
		quote := handoff.NewQuote("x"+strings.ToValidUTF8(strings.ReplaceAll(typed, "\x00", ""), ""), day)
		for _, edit := range []func() error{
			func() error { return doc.Append(handoff.Rails, quote) },
			func() error { return doc.Prepend(handoff.State, quote) },
			func() error { return doc.SetStamp(handoff.Stamp{At: day, Branch: typed}) },
			func() error { return tickFirst(doc) },
			doc.Resolve,
			func() error { return doc.Remove(doc.Items(handoff.Next)...) },
		} {
			before := doc.Text()
			if err := edit(); err != nil && doc.Text() != before {
				t.Fatalf("a refused edit changed the text: %v", err)
			}
			if again := parse(t, string(doc.Bytes())); !slices.Equal(outline(again), outline(doc)) {
				t.Fatalf("%q reads back as %q", outline(doc), outline(again))
			}
		}
	})
}

func tickFirst(doc *handoff.Document) error {
	if steps := doc.Items(handoff.Next); len(steps) > 0 {
		return doc.Tick(steps[0])
	}
	return nil
}
