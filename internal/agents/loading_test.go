package agents

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// loadingWith returns how an agent loads its files, given the settings in its home and in the project.
func loadingWith(t *testing.T, dir string, a Agent, user, project string) Loading {
	t.Helper()
	env, root := Env{Home: filepath.Join(dir, "home"), Getenv: func(string) string { return "" }}, filepath.Join(dir, "project")
	paths := a.Loading(env, root).Settings
	for path, content := range map[string]string{paths[0]: user, paths[len(paths)-1]: project} {
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	loading := a.Loading(env, root)
	loading.Settings = nil
	return loading
}

func TestSettingsChangeWhatIsLoaded(t *testing.T) {
	for name, test := range map[string]struct {
		agent         Agent
		user, project string
		change        func(*Loading)
	}{
		"the project's names win, and the user's limit stays": {
			Codex, "project_doc_fallback_filenames = ['A.md']\nproject_doc_max_bytes = 99", "project_doc_fallback_filenames = ['B.md', '../C.md']",
			func(l *Loading) {
				l.Choices, l.MaxBytes = [][]string{{"AGENTS.override.md"}, {"AGENTS.md"}, {"B.md"}}, 99
			},
		},
		"one name, with a comment and a byte order mark": {
			Gemini, "", "\ufeff{\"context\": {\"fileName\": \"A.md\"}} // ours",
			func(l *Loading) { l.Choices, l.Global = [][]string{{"A.md"}}, []string{"A.md"} },
		},
		"lists add up": {
			OpenCode, `{"instructions": ["a/*.md"]}`, `{"instructions": ["b.md", "../c.md"],}`,
			func(l *Loading) { l.Listed = []string{"a/*.md", "b.md"} },
		},
		"broken TOML":      {Codex, "", "project_doc_max_bytes = 99\n[", func(*Loading) {}},
		"a negative limit": {Codex, "", "project_doc_max_bytes = -1", func(*Loading) {}},
		"the wrong type":   {Gemini, "", `{"context": {"fileName": 3}}`, func(*Loading) {}},
		"endless nesting":  {OpenCode, "", `{"instructions": ` + strings.Repeat("[", 3<<20), func(*Loading) {}},
	} {
		want := test.agent.loading
		test.change(&want)
		if got := loadingWith(t, t.TempDir(), test.agent, test.user, test.project); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

// FuzzSettings holds that no settings lead out of the project, leave an agent without a file to load, or change the table.
func FuzzSettings(f *testing.F) {
	f.Add("project_doc_fallback_filenames = ['A.md']", "project_doc_max_bytes = 9\n[a.b]\nc = {d = 1979-05-27}")
	f.Add(`{"context": {"fileName": "A.md"}}`, `{"context": {"fileName": ["B.md", "../C.md", null]}} // d`)
	f.Add(`{"instructions": ["/a", "b/*.md"],}`, "\ufeff{\"instructions\": 1}")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, user, project string) {
		for _, a := range []Agent{Codex, Gemini, OpenCode} {
			usual := slices.Concat(a.loading.Choices...)
			l := loadingWith(t, dir, a, user, project)
			names := slices.Concat(slices.Concat(l.Choices...), l.Global, l.Listed)
			if slices.ContainsFunc(names, func(name string) bool { return !filepath.IsLocal(name) }) || len(l.Choices[0]) == 0 || l.MaxBytes < 0 {
				t.Errorf("%s got %+v", a.Name, l)
			}
			if !slices.Equal(slices.Concat(a.loading.Choices...), usual) {
				t.Errorf("the row of %s became %+v", a.Name, a.loading)
			}
		}
	})
}
