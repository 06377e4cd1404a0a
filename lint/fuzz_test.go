package lint

import (
	"slices"
	"strings"
	"testing"

	"handoff/internal/markdown"
)

// FuzzMentions holds the finder of paths to what --fix relies on: replacing a mention changes only that name.
func FuzzMentions(f *testing.F) {
	for _, seed := range []string{
		"See `src/a.go`, **docs/b.md** and [the guide](guide). Not `old/*.go`, nor app/(shop)/[id]/page.tsx.\n",
		"# A\n### Layout\n```\nshop/\n├── api/\n│   └── Dockerfile\n└── web\n```\n<!-- a/b.c -->\n",
		"> - [a.md](http://a.b/c) $HOME/x\r\n>   ../y.txt...\r\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := markdown.Parse([]byte(text))
		if err != nil {
			return
		}
		end := 0
		for _, m := range mentions(file) {
			if m.Start < end || m.text == "" || file.Slice(m.Span) != m.text {
				t.Fatalf("%q is out of order, or is not at %+v", m.text, m.Span)
			}
			end = m.End
			if file.Line(m.Start) != m.in.line || file.Line(m.End-1) != m.in.line {
				t.Errorf("%q is not on line %d", m.text, m.in.line)
			}
			if strings.ContainsAny(m.text, " \t`*$~{}") || strings.HasSuffix(m.text, ".") {
				t.Errorf("%q is a pattern, or holds prose", m.text)
			}
			isHidden := func(b markdown.Block) bool {
				return b.Kind == markdown.Comment && b.Start <= m.Start && m.Start < b.End
			}
			if slices.ContainsFunc(file.Blocks, isHidden) {
				t.Errorf("%q stands in a comment", m.text)
			}
			if len(m.parents) > 0 && !m.in.isCode {
				t.Errorf("%q is in a tree outside code", m.text)
			}
			m.isDisowned()
		}
	})
}

func FuzzScriptsIn(f *testing.F) {
	for _, seed := range []string{
		"Run `npm run -w api build:all`, **yarn lint** or `make -C web A=b test docs`.", "pnpm --filter web dev && bun run \"e2e\" # make sure", "Never use yarn start.",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, line string, isCode bool) {
		c := claim{text: line, isCode: isCode}
		for _, s := range scriptsIn(c) {
			_, args, _ := strings.Cut(line, s.runner+" ")
			if s.name == "" || !strings.Contains(unquote.Replace(args), s.name) {
				t.Fatalf("%+v does not follow its runner", s)
			}
			if s.name[0] == '-' || strings.ContainsAny(s.name, " =`\"'") {
				t.Errorf("%+v is an option, an assignment or still in quotes", s)
			}
			if s.runner == "make" && !isCode && !strings.Contains(line, "`") {
				t.Errorf("%+v comes from the English verb", s)
			}
			manifest := `{"scripts": {"` + s.name + `": "true"}}`
			if s.runner == "make" {
				manifest = s.name + ":\n\ttrue\n"
			}
			// A colon divides a makefile's rule.
			if !s.isDefinedBy(manifest) && (s.runner != "make" || !strings.Contains(s.name, ":")) {
				t.Errorf("%q does not define %+v", manifest, s)
			}
		}
		if c.around = []string{"These were removed."}; len(scriptsIn(c)) > 0 {
			t.Error("a script is sought although the file says that it is gone")
		}
	})
}
