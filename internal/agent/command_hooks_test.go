package agent

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"handoff/internal/hook"
)

const installedLine = `{ handoff hook claude || cat >/dev/null; } 2>/dev/null || true # added by handoff init`

func oneEvent() commandHooks {
	return commandHooks{agent: "claude", events: []registration{{name: "Stop", moment: hook.End}}}
}

// group is our entry as it is laid out with tabs, after its first line's indentation.
func group(indent string) string {
	text := "{\n\t\"hooks\": [\n\t\t{\n\t\t\t\"type\": \"command\",\n\t\t\t\"command\": \"" + installedLine + "\"\n\t\t}\n\t]\n}"
	return strings.ReplaceAll(text, "\n", "\n"+indent)
}

func TestAddFollowsTheFilesStyle(t *testing.T) {
	spaces := strings.NewReplacer("\t", "  ").Replace
	windows := func(text string) string { return bom + strings.ReplaceAll(text, "\n", "\r\n") }
	before, after := "{\n\t\"z\": 1e3\n}", "{\n\t\"z\": 1e3,\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t\t"+group("\t\t\t")+"\n\t\t]\n\t}\n}"
	for _, test := range []struct{ name, before, want string }{
		{"tabs", before, after},
		{"spaces", spaces(before), spaces(after)},
		{"BOM and CRLF", windows(before), windows(after)},
		{"empty object", "{}\n", spaces("{\n\n\t\"hooks\": {\n\t\t\"Stop\": [\n\t\t\t" + group("\t\t\t") + "\n\t\t]\n\t}\n}\n")},
		{"after theirs", "{\n\t\"hooks\": {\"Stop\": [\n\t\t{\"a\":1}\n\t]}\n}", "{\n\t\"hooks\": {\"Stop\": [\n\t\t{\"a\":1},\n\t\t" + group("\t\t") + "\n\t]}\n}"},
	} {
		if got, err := oneEvent().add([]byte(test.before), OnPath); err != nil || string(got) != test.want {
			t.Errorf("%s: got %v\n%s\nwant\n%s", test.name, err, got, test.want)
		}
	}
}

func TestBrokenSettingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}":            "line 3: invalid character",
		"{\n\"hooks\": ":                    "line 2: unexpected end",
		"{\n// mine\n}":                     "line 2: this file may hold no comment",
		"{\"a\": 1,\n}":                     "line 2: this file may hold no comment or trailing comma",
		"\n[]":                              "line 2: the settings are not an object",
		"{\n\"hooks\": []}":                 `line 2: "hooks" is not an object`,
		"{\"hooks\": {\n\n\"Stop\": null}}": `line 3: "Stop" is not a list`,
		"\xff\xfe{\x00}\x00":                "the file is UTF-16",
	} {
		if _, err := oneEvent().add([]byte(text), OnPath); err == nil || !strings.HasPrefix(err.Error(), want) || !strings.HasSuffix(err.Error(), "; "+repair) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	if _, err := oneEvent().add(bytes.Repeat([]byte("["), 1<<22), OnPath); err == nil {
		t.Error("endless nesting was accepted")
	}
}

func TestCommentMayEndTheFile(t *testing.T) {
	const before = `{"a": 1} // mine`
	h := oneEvent()
	h.comments = true
	added, err := h.add([]byte(before), OnPath)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := h.remove(added); err != nil || string(got) != before {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestRemoveKeepsWhatTheUserAddedSince(t *testing.T) {
	ours := `{"type":"command","command":"` + installedLine + `"}`
	for text, want := range map[string]string{
		`{"hooks":{"Stop":[{"hooks":[OURS]}]}, "model":"x"}`:             `{"model":"x"}`,
		`{"hooks":{"Stop":[{"hooks":[OURS]}, {"a":1}]}}`:                 `{"hooks":{"Stop":[{"a":1}]}}`,
		`{"hooks":{"Stop":[{"hooks":[{"a":1}, OURS, {"b":2}]}]}}`:        `{"hooks":{"Stop":[{"hooks":[{"a":1}, {"b":2}]}]}}`,
		`{"a":1,"hooks":{"Retired":[{"matcher":"*","hooks":[OURS]}]}}`:   `{"a":1}`,
		`{"hooks":{"Stop":[/* a, b */{"hooks":[OURS]}]}}`:                `{"hooks":{"Stop":[/* a, b */]}}`,
		"// mine\n" + `{"hooks":{"Stop":[{"hooks":[OURS]}]}}`:            "// mine\n{}",
		`{"hooks":{"Stop":[{"hooks":[{"command":"handoff hook claude"}]`: `{"hooks":{"Stop":[{"hooks":[{"command":"handoff hook claude"}]`,
	} {
		h := oneEvent()
		h.comments = true
		if got, err := h.remove([]byte(strings.ReplaceAll(text, "OURS", ours))); err != nil || string(got) != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestTheUsersOwnCallCountsUnlessItHasAMatcher(t *testing.T) {
	for matcher, wantGroups := range map[string]int64{"": 1, "*": 1, "Bash": 2} {
		got, err := oneEvent().add([]byte(`{"hooks":{"Stop":[{"matcher":"`+matcher+`","hooks":[{"command":"~/bin/handoff hook claude"}]}]}}`), OnPath)
		if err != nil || gjson.GetBytes(got, "hooks.Stop.#").Int() != wantGroups {
			t.Errorf("matcher %q: got %s, %v", matcher, got, err)
		}
	}
}

func TestAnotherProgramReplacesTheLineInPlace(t *testing.T) {
	first, _ := claudeHooks().add(nil, "/opt/tools/ho")
	want, _ := claudeHooks().add(nil, OnPath)
	if got, err := claudeHooks().add(first, OnPath); err != nil || !bytes.Equal(got, want) || !bytes.Contains(first, []byte("'/opt/tools/ho' hook")) {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTheLineNeverFails(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs /bin/sh")
	}
	for script, want := range map[string]string{"": "", "echo crash >&2; exit 2": "", `echo "$@"`: "hook claude\n"} {
		program := filepath.Join(t.TempDir(), "it's $HOME")
		if script != "" {
			if err := os.WriteFile(program, []byte("#!/bin/sh\n"+script), 0o755); err != nil {
				t.Fatal(err)
			}
		}
		cmd := exec.Command("/bin/sh", "-c", hookLine(program, "claude"))
		cmd.Env = []string{"PATH=" + t.TempDir()}
		if out, err := cmd.CombinedOutput(); err != nil || string(out) != want {
			t.Errorf("%q: got %q, %v", script, out, err)
		}
	}
}

// settings generates valid settings files in any layout.
func settings(t *rapid.T, comments bool) []byte {
	pick := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "choice") }
	gaps := []string{"", "", " ", "\n", "\n  ", "\r\n\t", "\n\n", "\r\n\r\n ", "\r"}
	if comments {
		gaps = append(gaps, " // a, b\n", "/* } */")
	}
	gap := func() string { return pick(gaps...) }
	list := func(open, end string, item func() string) string {
		var items []string
		for range rapid.IntRange(0, 3).Draw(t, "items") {
			items = append(items, gap()+item()+gap())
		}
		return open + strings.Join(items, ",") + gap() + end
	}
	member := func(key, value string) string { return key + gap() + ":" + gap() + value }
	other := func() string {
		return pick(`1.50`, `null`, `"\u00e9 é"`, `[ ]`, `{}`, `{"hooks":[]}`, `{"hooks":[{"command":"a && b"}]}`)
	}
	event := func() string {
		return member(pick(`"PreToolUse"`, `"SessionStart"`, `"Stop"`, `"Pre\u0043ompact"`), list("[", "]", other))
	}
	top := func() string {
		if key := pick(`"hooks"`, `"model"`, `"a.b"`); key != `"hooks"` {
			return member(key, other())
		}
		return member(`"hooks"`, list("{", "}", event))
	}
	switch pick("missing", "blank", "", "", "", "", "", "") {
	case "missing":
		return nil
	case "blank":
		return []byte(pick("", bom) + pick("", " ", "\n", "\r\n"))
	}
	return []byte(pick("", bom) + gap() + list("{", "}", top) + gap())
}

type failer interface{ Fatalf(string, ...any) }

func checkRoundTrip(t failer, h commandHooks, before, installed []byte) {
	if _, missing, err := h.inspect(installed); err != nil || len(missing) > 0 {
		t.Fatalf("missing %v, %v in %q", missing, err, installed)
	}
	if again, err := h.add(installed, OnPath); err != nil || !bytes.Equal(again, installed) {
		t.Fatalf("a second installation gives %q, %v", again, err)
	}
	if after, err := h.remove(installed); err != nil || !bytes.Equal(after, before) || (after == nil) != (before == nil) {
		t.Fatalf("%q became %q and then %q, %v", before, installed, after, err)
	}
}

func TestInstallThenRemoveIsTheIdentity(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h := claudeHooks()
		h.comments = rapid.Bool().Draw(t, "comments")
		before := settings(t, h.comments)
		installed, err := h.add(slices.Clone(before), OnPath)
		if err != nil {
			t.Fatalf("%q: %v", before, err)
		}
		checkRoundTrip(t, h, before, installed)
		auto, err := h.setAuto(installed, OnPath, true)
		if err != nil || !h.isAuto(auto) {
			t.Fatalf("%q with --auto: %q, %v", before, auto, err)
		}
		checkRoundTrip(t, h, before, auto)
	})
}

func FuzzMerge(f *testing.F) {
	for _, seed := range []string{"", "{}", bom + "{\r\n}", `{"hooks":{"PreToolUse":[ ],"Stop":[1]},"a":1}`, "{/**/\"hooks\":{//\n},}", `{"hooks":`} {
		f.Add([]byte(seed), strings.Contains(seed, "/"))
	}
	f.Fuzz(func(t *testing.T, before []byte, comments bool) {
		h := claudeHooks()
		h.comments = comments
		if installed, err := h.add(slices.Clone(before), OnPath); err == nil && !bytes.Contains(before, []byte(lineMark)) {
			checkRoundTrip(t, h, before, installed)
		}
	})
}
