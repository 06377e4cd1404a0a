package markdown_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"handoff/internal/markdown"
)

func describe(f *markdown.File) []string {
	names := [...]string{"paragraph", "heading", "item", "header", "row", "code", "comment"}
	var blocks []string
	for _, b := range f.Blocks {
		blocks = append(blocks, fmt.Sprintf("%d %s%s %s", f.Line(b.Start), strings.Repeat(">", b.Depth), names[b.Kind], f.Join(b.Lines)))
	}
	return blocks
}

var blockCases = []struct {
	name, text string
	want       []string
}{
	{"headings", "# One\nTwo\n===\n", []string{"1 heading One", "2 heading Two"}},
	{"no-break spaces", "##\u00a0One\n- a\n-\u00a0b\n\n1.\u00a0c\n", []string{"1 heading One", "2 >item a", "3 >item b", "5 >item c"}},
	{"prose above a rule", "It works.\n---\n", []string{"1 paragraph It works."}},
	{"numbered titles", "1. Status\n-----\n- a\n\n2) Next\n===\n\n2.1 Later\n---\n", []string{"1 heading 1. Status", "3 >item a", "5 heading 2) Next", "8 heading 2.1 Later"}},
	{"a list above a rule", "1. a\n2. b\n-----\n\n1. c\n---\n\n1. Do it.\n-----\n", []string{"1 >item a", "2 >item b", "5 >item c", "8 >item Do it."}},
	{"nested list", "- a\n  b\n  1. c\n", []string{"1 >item a b", "3 >>item c"}},
	{"fence", "```\n# no heading\n```\ntext", []string{"1 code # no heading", "4 paragraph text"}},
	{"comment", "<!--\n# no heading\n-->\n", []string{"1 comment <!-- # no heading -->"}},
	{"table", "| a | b |\n|---|---|\n| 1 | 2 |\n", []string{"1 header | a | b |", "3 row | 1 | 2 |"}},
	{"Markdown inside a tag", "<rules>\n- a\n\n</rules>\n", []string{"2 >item a"}},
	{"front matter", "---\npaths: a\n---\ntext\n", []string{"4 paragraph text"}},
	{"link definition", "[user 2026-01-05]: x\n", []string{"1 paragraph [user 2026-01-05]: x"}},
	{"CRLF", "# One\r\n\r\n- a\r\n", []string{"1 heading One", "3 >item a"}},
	{"CR", "# One\r- a\r", []string{"1 heading One", "2 >item a"}},
	{"conflict", "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> side\n", []string{"2 paragraph ours", "4 paragraph theirs"}},
}

func TestBlocks(t *testing.T) {
	for _, tt := range blockCases {
		f, err := markdown.Parse([]byte(tt.text))
		if err != nil {
			t.Fatalf("%s: %v", tt.name, err)
		}
		if got := describe(f); !slices.Equal(got, tt.want) {
			t.Errorf("%s: blocks = %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestLimits(t *testing.T) {
	for _, tt := range []struct{ name, text, want string }{
		{"at the size limit", strings.Repeat("a", markdown.MaxSize), ""},
		{"past the size limit", strings.Repeat("a", markdown.MaxSize+1), "4 MiB; "},
		{"at the depth limit", strings.Repeat("> ", 64) + "a", ""},
		{"deep quote", strings.Repeat(">", 65) + "a", "limit of 64; "},
		{"deep list", strings.Repeat("- ", 65) + "a", "limit of 64; "},
		{"binary", "plain text\x00", "NUL"},
		{"half a UTF-16 unit", "\xff\xfea\x00b", "damaged UTF-16; "},
	} {
		_, err := markdown.Parse([]byte(tt.text))
		if (err == nil) != (tt.want == "") || err != nil && !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%s: error = %v, want %q", tt.name, err, tt.want)
		}
	}
}

func TestAppending(t *testing.T) {
	for text, want := range map[string]string{
		"":           "new\n",
		"a":          "a\nnew\n",
		"a\r\nb\r\n": "a\r\nb\r\nnew\r\n",
		"~~~~\ncode": "~~~~\ncode\n~~~~\nnew\n",
		"<!-- a\n":   "<!-- a\n-->\nnew\n",
	} {
		f, err := markdown.Parse([]byte(text))
		if err == nil {
			f, err = f.Apply(markdown.Insert(len(text), "new\n"))
		}
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		if f.Text != want {
			t.Errorf("%q became %q, want %q", text, f.Text, want)
		}
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{
		"**Never** push":           "Never push",
		"see [the guide](docs/a)":  "see the guide",
		"skip db/** and `**a**`":   "skip db/** and `**a**`",
		`a \[b] \@c`:               "a [b] @c",
		"[a](https://example.com)": "a (https://example.com)",
	} {
		if got := markdown.Plain(text); got != want {
			t.Errorf("Plain(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestCells(t *testing.T) {
	got, want := markdown.Cells("| a \\| b | `c | d` | |e|"), []string{"a | b", "`c | d`", "", "e"}
	if !slices.Equal(got, want) {
		t.Errorf("cells = %q, want %q", got, want)
	}
}

func markup() *rapid.Generator[string] {
	piece := rapid.SampledFrom([]string{"a", "語", " ", "\n", "`", "``", `\`, "*", "_", "[", "]", "<", "@", "&amp;", "~~", "|", `"`})
	return rapid.Map(rapid.SliceOf(piece), func(pieces []string) string { return strings.Join(pieces, "") })
}

func TestUnescapeUndoesEscape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := markup().Draw(t, "text")
		if got := markdown.Unescape(markdown.Escape(text)); got != markdown.Fold(text) {
			t.Fatalf("%q was escaped as %q and came back as %q", text, markdown.Escape(text), got)
		}
	})
}

func TestClipKeepsAPrefixWithinTheLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, limit := markup().Draw(t, "text"), rapid.IntRange(1, 20).Draw(t, "limit")
		got := markdown.Clip(text, limit)
		if utf8.RuneCountInString(got) > limit || !utf8.ValidString(got) || !strings.HasPrefix(text, strings.TrimSuffix(got, "…")) {
			t.Fatalf("Clip = %q", got)
		}
	})
}

func FuzzParse(f *testing.F) {
	for _, tt := range blockCases {
		f.Add([]byte(tt.text))
	}
	for _, seed := range []string{"\xef\xbb\xbf# a", "\xff\xfe#\x00 \x00a\x00", "\x00#\x00 \x00a", "caf\xe9", ">\t- ```\n>\t\ta", "-\n\n\ta"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := markdown.Parse(data)
		if err != nil {
			return
		}
		if got := file.Encoding.Encode(file.Text); !bytes.Equal(got, data) {
			t.Fatalf("written back as %q", got)
		}
		start := 0
		for _, b := range file.Blocks {
			if b.Start < start || b.End < b.Start || b.End > len(file.Text) {
				t.Fatalf("the block %+v is out of order or range", b)
			}
			for _, line := range b.Lines {
				if line.Start < b.Start || line.End < line.Start || line.End > b.End {
					t.Fatalf("the line %+v is outside its block %+v", line, b.Span)
				}
			}
			start = b.Start
		}
	})
}
