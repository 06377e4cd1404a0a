package agents

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
)

// Loading is how an agent finds its instruction files. Names have slashes, and start from any folder of a project.
type Loading struct {
	// Choices lists names by preference. The agent loads the files of the first choice that has any, which hide the rest.
	Choices [][]string
	// HidesBelow is set if a file also hides the later choices in the folders below it.
	HidesBelow bool
	// Global holds the names in its home, of which it loads the first that is there.
	Global []string
	// Rules is a folder of rule files, whose names end in RuleEnding.
	Rules, RuleEnding string
	// Listed holds globs for further files, from the root of the project.
	Listed      []string
	ImportDepth int // 0 if it follows no @import
	MaxBytes    int // that it reads of a project's files; 0 is no limit
	// Settings holds the files that could change any of this.
	Settings []string
}

// Readers returns all whose instruction files are read: the agents, and some that get no hooks.
func Readers() []Agent { return append(All(), Cursor) }

// Loading returns how the agent finds its instruction files in a project.
func (a Agent) Loading(env Env, root string) Loading {
	if a.configure == nil {
		return a.loading
	}
	// The project's settings come last, and win.
	loading := a.loading
	if env.Home != "" {
		a.configure(&loading, a.Home(env), a.Home(env))
	}
	a.configure(&loading, root, filepath.Join(root, a.Folder))
	return loading
}

func configureCodex(l *Loading, _, folder string) {
	var settings struct {
		Names    []string `toml:"project_doc_fallback_filenames"`
		MaxBytes uint     `toml:"project_doc_max_bytes"`
	}
	if toml.Unmarshal(l.read(filepath.Join(folder, "config.toml"), "project_doc_"), &settings) != nil {
		return // Codex does not start with such a file
	}
	l.MaxBytes = cmp.Or(int(min(settings.MaxBytes, math.MaxInt)), l.MaxBytes)
	if settings.Names != nil {
		l.Choices = slices.Clip(l.Choices[:2])
		for _, name := range localNames(settings.Names) {
			l.Choices = append(l.Choices, []string{name})
		}
	}
}

func configureGemini(l *Loading, _, folder string) {
	var settings struct {
		Context struct{ FileName oneOrMore }
	}
	l.readJSON(filepath.Join(folder, "settings.json"), "fileName", &settings)
	if names := localNames(settings.Context.FileName); len(names) > 0 {
		l.Choices, l.Global = [][]string{names}, names
	}
}

func configureOpenCode(l *Loading, base, _ string) {
	for _, name := range []string{"opencode.json", "opencode.jsonc"} {
		var settings struct{ Instructions []string }
		l.readJSON(filepath.Join(base, name), "instructions", &settings)
		l.Listed = append(l.Listed, localNames(settings.Instructions)...)
	}
}

// oneOrMore is a setting that takes a string or a list of them.
type oneOrMore []string

func (o *oneOrMore) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]string)(o))
}

func localNames(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !filepath.IsLocal(name) })
}

// read returns a settings file if it may have a key. Most have none, and need no parsing.
func (l *Loading) read(path, key string) []byte {
	const largest = 4 << 20
	l.Settings = append(l.Settings, path)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil
	}
	content, _ := os.ReadFile(path) // what cannot be read sets nothing
	if !bytes.Contains(content, []byte(key)) || IsTooNested(content) {
		return nil
	}
	return bytes.TrimPrefix(content, []byte("\ufeff"))
}

func (l *Loading) readJSON(path, key string, settings any) {
	// hujson refuses a comment on a last line without its end, which the agents allow.
	if plain, err := hujson.Standardize(append(l.read(path, key), '\n')); err == nil {
		_ = json.Unmarshal(plain, settings) // a value of the wrong type sets nothing
	}
}

// MaxBrackets is the most that a settings file may open.
const MaxBrackets = 10_000

// IsTooNested protects parsers that recurse without a limit, since a stack overflow cannot be recovered.
func IsTooNested(content []byte) bool {
	return bytes.Count(content, []byte("["))+bytes.Count(content, []byte("{")) > MaxBrackets
}
