package lint_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"handoff/lint"
)

// complete has no finding. It takes ten lines and ends inside State.
const complete = "## Next steps\nNone.\n## Rails\nNone.\n## Permissions\nNone.\n## Dead ends\nNone.\n## State\n- It works.\n"

const token = "ghp_" + "Zq7Lm2Xv9Rt4Kc8Wn3Hb6Yd1Fs5Gj0PaUe2T"

var start = time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC)

// scratch is a project with a home folder of its own.
type scratch struct {
	*testing.T
	dir, home string
	now       time.Time
}

func newScratch(t *testing.T) *scratch {
	return &scratch{T: t, dir: t.TempDir(), home: t.TempDir(), now: start}
}

func (s *scratch) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// write takes pairs of name and content. A name may start with "~/".
func (s *scratch) write(pairs ...string) {
	for ; len(pairs) > 0; pairs = pairs[2:] {
		path := filepath.Join(s.dir, pairs[0])
		if name, ok := strings.CutPrefix(pairs[0], "~/"); ok {
			path = filepath.Join(s.home, name)
		}
		s.check(os.MkdirAll(filepath.Dir(path), 0o755))
		s.check(os.WriteFile(path, []byte(pairs[1]), 0o644))
	}
}

// expect compares the findings, each as "rule severity line", joined by ", ", with and without the git binary.
func (s *scratch) expect(want string) {
	s.Helper()
	for _, path := range []string{"", os.Getenv("PATH")} {
		s.Setenv("PATH", path)
		if got := s.findings(); got != want {
			s.Errorf("with git %v: findings = %q, want %q", path != "", got, want)
		}
	}
}

func (s *scratch) findings() string {
	s.Helper()
	findings, err := lint.Run(lint.Options{Dir: s.dir, Now: s.now, Getenv: func(name string) string { return map[string]string{"HOME": s.home}[name] }})
	s.check(err)
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprint(f.Rule, " ", f.Severity, " ", f.Line))
		if f.Message == "" || f.Remedy == "" || f.Column < 1 || strings.Contains(fmt.Sprint(f), token) {
			s.Errorf("incomplete or leaking finding: %+v", f)
		}
	}
	return strings.Join(got, ", ")
}

func without(title string) string {
	return strings.Replace(complete, "## "+title+"\n", "## Parking\n", 1)
}

func TestRulesOnText(t *testing.T) {
	claude := func(text string) []string { return []string{"CLAUDE.md", text} }
	for _, tt := range []struct {
		name, handoff string
		files         []string
		want          string
	}{
		{"complete", complete, nil, ""},
		{"no state", without("State"), nil, "missing-state error 1"},
		{"no next steps", without("Next steps"), nil, "missing-next warning 1"},
		{"no rails", without("Rails"), nil, "missing-rails error 1"},
		{"no permissions", without("Permissions"), nil, "missing-permissions error 1"},
		{"no dead ends", without("Dead ends"), nil, "missing-dead-ends error 1"},
		{"another title", without("Dead ends") + "## What did not work\nNone.\n", nil, ""},
		{"a title in a fence", without("Rails") + "```\n## Rails\n```\n", nil, "missing-rails error 1"},
		{"rails under any heading", without("Rails"), claude("# Style\nNever edit the client.\n"), ""},
		{"rails in an import", without("Rails"), []string{"AGENTS.md", "@docs/a.md\n", "docs/a.md", "Do not edit the client.\n"}, ""},
		{"instructions without rails", without("Rails"), claude("This is a shop.\n"), "missing-rails error 1"},
		{"rails only at home", without("Rails"), []string{"~/.claude/CLAUDE.md", "Never edit the client.\n"}, "missing-rails error 1"},
		{"permissions in instructions", without("Permissions"), claude("## Permissions\nNone.\n"), ""},

		{"no reason, once a section", complete + "## Decisions\n- Use cents.\n- Use tabs.\n", nil, "no-reason warning 12"},
		{"dead end without a reason", complete + "## Dead ends\n- One big update.\n", nil, "no-reason warning 12"},
		{"details of a decision", complete + "## Decisions\n### Lookup order\n1. The flag\n2. The file\n", nil, ""},
		{"reasons in prose", complete + "## Decisions\nFloats round badly.\n\n- Use cents.\n", nil, ""},
		{"a pointer", complete + "## Decisions\n- See the wiki.\n- [Cents](docs/cents.md)\n", nil, ""},
		{"a tip is no dead end", complete + "## Gotchas\n- The feed is slow.\n", nil, ""},
		{"a reason", complete + "## Decisions\n- Use cents, because floats round.\n", nil, ""},
		{"a reason below", complete + "## Decisions\n- Use cents.\n  - Why: floats round.\n", nil, ""},
		{"a quote needs none", complete + "## Decisions\n- \"Use cents.\" [user 2026-01-05]\n", nil, ""},

		{"secret", complete + "- Use " + token + "\n", nil, "secret error 11"},
		{"secret in code", complete, claude("```\nexport T=" + token + "\n```\n"), "secret error 2"},
		{"secret at home", complete, []string{"~/.claude/CLAUDE.md", token}, ""},
		{"chosen password", complete + "- Keystore password: `heron-" + "polka-7714`\n", nil, "secret error 11"},
		{"where a password is", complete + "- Keystore password: see the vault.\n", nil, ""},
		{"no secrets", complete + "- Set API_KEY=$API_KEY; see 3f9c2ab41d07e5a6b8c9d0e1f2a3b4c5d6e7f809.\n", nil, ""},

		{"conflict", complete + "<<<<<<< HEAD\n- a\n=======\n- b\n>>>>>>> side\n", nil, "conflict-marker error 11"},
		{"half a conflict", complete, claude("a\n\n>>>>>>> side\n"), "conflict-marker error 3"},
		{"underlined heading", complete + "\nParking\n=======\n", nil, ""},
		{"a marker in prose", complete + "- Look for `<<<<<<< HEAD`.\n", nil, ""},
		{"one marker as an example", complete, claude("```\n<<<<<<< HEAD\n```\n"), ""},

		{"guard without code", complete, claude("- No pushes. [deny git push]\n"), "bad-guard error 1"},
		{"guard on nothing known", complete, claude("- No pushes. [deny fly `a`]\n"), "bad-guard error 1"},
		{"guard with a broken glob", complete, claude("- Ask first. [ask edit `db/[`]\n"), "bad-guard error 1"},
		{"good guards", complete, claude("- No pushes. [deny `git push`] [ask edit `db/**`]\n"), ""},
		{"brackets in prose", complete, claude("- If unsure [ask the team]\n- See [deny lists](lists.md)\n"), ""},

		{"broken import", complete, claude("Intro.\nSee @docs/gone.md.\n"), "broken-import warning 2"},
		{"import from its own folder", complete, []string{"CLAUDE.md", "@docs/a.md\n", "docs/a.md", "@b.md\n", "docs/b.md", "@a.md\n"}, ""},
		{"no imports", complete, claude("Install @types/node, mail dev@example.com, write `@gone.md`.\n```\n@gone.md\n```\n"), ""},

		{"slot", complete + "- [Describe the state]\n", nil, "placeholder warning 11"},
		{"template variable", complete + "- Owner: {{name}}\n", nil, "placeholder warning 11"},
		{"no placeholders", complete + "- The page shows `{{name}}`.\n- [The guide](guide.md)\n- Clear the TODO in the parser.\n", nil, ""},

		{"too long", complete + strings.Repeat("語", 12001-len(complete)), nil, "too-long warning 1"},
		{"just short enough", complete + strings.Repeat("語", 12000-len(complete)), nil, ""},

		{"disabled", without("Rails") + "\n<!-- handoff-disable missing-rails -->\n", nil, ""},
		{"disabled inline", without("Rails") + "- a <!-- handoff-disable missing-rails -->\n", nil, "missing-rails error 1"},
		{"disabled in another file", without("Rails"), claude("<!-- handoff-disable missing-rails -->\n"), "missing-rails error 1"},
		{"another severity", without("Rails"), []string{".handoff.yaml", "rules:\n  missing-rails: warning\n"}, "missing-rails warning 1"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			s := newScratch(t)
			s.write(append(tt.files, "HANDOFF.md", tt.handoff)...)
			s.expect(tt.want)
		})
	}
}

func TestNoHandoffIsAnError(t *testing.T) { newScratch(t).expect("missing-state error 1") }
