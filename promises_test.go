package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	urfave "github.com/urfave/cli/v2"

	"handoff/internal/agent"
	"handoff/internal/cli"
	"handoff/internal/config"
	"handoff/templates"
)

// promise is apart from -update, so that nothing is promised by the way.
var promise = flag.Bool("promise", false, "append what is new to "+promisesFile)

const promisesFile = "testdata/promises.txt"

// surface is the set of all that others may rely on, a line each.
type surface map[string]bool

func (s surface) add(format string, args ...any) { s[fmt.Sprintf(format, args...)] = true }

func TestPromises(t *testing.T) {
	needShell(t)
	now, code := surface{}, loadCode(t)
	app := cli.NewApp(cli.Process{})
	now.addCommands(t, code, nil, app.Commands)
	now.addSettings(t, "", "%s")
	now.addHookLines(t)
	now.addPluginFields()
	now.addAPI(t, code)

	text := readPage(t, promisesFile)
	added := maps.Clone(now)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if try := trialOf(line); try != nil {
			t.Run("installed", func(t *testing.T) {
				t.Parallel()
				t.Log(line)
				try(newExample(t))
			})
		} else if line != "" && line[0] != '#' && !now[line] {
			t.Errorf("this is gone or changed, which breaks a promise (docs/compatibility.md); bring it back, and add the new form beside it:\n%s", line)
		}
		delete(added, line)
	}
	lines := strings.Join(slices.Sorted(maps.Keys(added)), "\n")
	switch {
	case lines == "":
	case !*promise:
		t.Errorf("this is new; if it is to be kept for good, run `go test . -run TestPromises -promise`:\n%s", lines)
	default:
		if err := os.WriteFile(promisesFile, []byte(text+lines+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// choices returns the fixed words that may follow others.
func choices(words ...string) (found []string) {
	var out strings.Builder
	cli.Run(cli.Process{Getenv: func(string) string { return "" }, Args: slices.Concat([]string{"__complete"}, words, []string{""}), Stdout: &out})
	for line := range strings.Lines(out.String()) {
		if word := strings.TrimSpace(line); word[0] != ':' && !strings.Contains(word, "\t") {
			found = append(found, word)
		}
	}
	return found
}

func (s surface) addCommands(t *testing.T, code sources, parent []string, commands []*urfave.Command) {
	for _, c := range commands {
		path := slices.Concat(parent, []string{c.Name})
		name := strings.Join(path, " ")
		s.add("command %s", name)
		for _, word := range choices(path...) {
			s.add("operand %s %s", name, word)
		}
		for _, f := range c.Flags {
			option, takes := "--"+f.Names()[0], ""
			if len(option) == len("--C") {
				option = option[1:]
			}
			if _, repeats := f.(*urfave.StringSliceFlag); repeats {
				takes = " VALUE..."
			} else if f.(urfave.DocGenerationFlag).TakesValue() {
				takes = " VALUE"
				if value := f.(urfave.DocGenerationFlag).GetValue(); value != "" && value != "0" {
					s.add("default %s %s=%s", name, option, value)
				}
			}
			s.add("flag %s %s%s", name, option, takes)
			if takes == "" {
				continue
			}
			for _, value := range choices(append(path, option)...) {
				s.add("flag %s %s=%s", name, option, value)
				if option == "--format" && value == "json" {
					s.addJSON(name+" ", code.report(t, name))
				}
			}
		}
		s.addCommands(t, code, path, c.Subcommands)
	}
}

// listed returns the known words that the answer to an unknown one lists.
func listed(answer string) []string {
	_, list, _ := strings.Cut(answer, "use one of ")
	return regexp.MustCompile(`[\w-]+`).FindAllString(list, -1)
}

// addSettings adds the keys under a path; nest is the YAML that leads there.
func (s surface) addSettings(t *testing.T, path, nest string) {
	unknown := fmt.Sprintf(nest, "{zzzzzzzzzzzz: off}")
	if path == "rules." {
		for _, id := range listed(newExample(t).run("echo '" + unknown + "' > .handoff.yaml; handoff lint")) {
			s.add("lint-rule %s", id)
		}
	} else if _, err := config.Parse([]byte(unknown)); err != nil && strings.Contains(err.Error(), "unknown key") {
		for _, key := range listed(err.Error()) {
			s.add("setting %s%s", path, key)
			s.addSettings(t, path+key+".", fmt.Sprintf(nest, "{"+key+": %s}"))
		}
	}
}

// addHookLines adds what `init` leaves in other programs' files, where a later version must know it again.
func (s surface) addHookLines(t *testing.T) {
	repo := newExample(t)
	repo.run("handoff init --scope project --agent " + strings.Join(agent.Names(), " --agent "))
	// The template's last line is installed only beside a hook that was moved aside.
	for line := range strings.Lines(readPage(t, filepath.Join(repo.dir, ".git/hooks/pre-commit")) + templates.PreCommit()) {
		s.add("installed pre-commit: %s", strings.TrimSpace(line))
	}
	program := regexp.MustCompile(`'[^']*/handoff'`)
	for file := range strings.FieldsSeq(repo.run("git ls-files --others")) {
		s.add("installed %s", file)
		if filepath.Ext(file) != ".json" {
			continue
		}
		for event, groups := range gjson.Get(readPage(t, filepath.Join(repo.dir, file)), "hooks").Map() {
			for _, line := range groups.Get("#.hooks.#.command|@flatten").Array() {
				s.add("installed %s %s: %s", file, event, program.ReplaceAllString(line.Str, "handoff"))
			}
			for _, line := range groups.Get("#.hooks.#.commandWindows|@flatten").Array() {
				s.add("installed %s %s commandWindows: %s", file, event, line.Str)
			}
		}
	}
	for _, match := range regexp.MustCompile(`(?m)^[- ] ((?:id|entry): .*?)\r?$`).FindAllStringSubmatch(readPage(t, ".pre-commit-hooks.yaml"), -1) {
		s.add("pre-commit-framework %s", match[1])
	}
}

func (s surface) addPluginFields() {
	key := regexp.MustCompile(`(?:^|,) (\w+)`)
	for kind, pattern := range map[string]string{
		"event":  `"([A-Z][a-z]+[A-Z]\w+)"`,
		"sends":  `\b(?:run|send|tell)\([^{\n]*\{([^}\n]+)\}\)`,
		"reads":  `\banswer\.(\w+)`,
		"export": `\benv\.(\w+)`,
	} {
		for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(templates.OpenCodePlugin(), -1) {
			for _, field := range key.FindAllStringSubmatch(" "+strings.TrimSpace(match[1]), -1) {
				s.add("opencode %s %s", kind, field[1])
			}
		}
	}
}
