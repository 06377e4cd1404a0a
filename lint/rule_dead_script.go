package lint

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/markdown"
)

// script is a package script or a make target, as a command names it.
type script struct{ runner, name string }

func deadScript() rule {
	return rule{"dead-script", Warning, func(p *pass) {
		var manifests map[string]string
		gone := map[script]string{}
		for _, file := range p.instructionFiles("dead-script") {
			for _, c := range claims(file.text) {
				for _, s := range scriptsIn(c) {
					if manifests == nil {
						manifests = p.manifests()
					}
					if _, asked := gone[s]; !asked {
						gone[s] = p.onceDefinedIn(s, manifests)
					}
					if gone[s] != "" {
						p.report(place{file: file.Name, line: c.line}, fmt.Sprintf("%s once defined %q, and nothing defines it now", gone[s], s.name),
							"name the command that took its place, or remove the line")
					}
				}
			}
		}
	}}
}

// manifests returns the text of each tracked package.json and makefile.
func (p *pass) manifests() map[string]string {
	texts := map[string]string{}
	files, err := p.project.Repo.Files()
	p.failed(err)
	for _, name := range files {
		if !isMakefile(name) && !isPackage(name) {
			continue
		}
		// A sparse checkout has some only in git.
		if info, err := os.Stat(p.project.Path(name)); p.staged || err != nil || !info.Mode().IsRegular() || info.Size() > markdown.MaxSize {
			blob, _, _ := p.project.Repo.ReadStaged(name, markdown.MaxSize)
			texts[name] = string(blob.Data)
		} else if data, err := os.ReadFile(p.project.Path(name)); err == nil {
			texts[name] = string(data)
		}
	}
	return texts
}

// onceDefinedIn returns the file that defined a script, if none does now.
func (p *pass) onceDefinedIn(s script, manifests map[string]string) string {
	for name, text := range manifests {
		if s.belongsIn(name) && (s.isDefinedBy(text) || s.mayRunBy(text)) {
			return ""
		}
	}
	past, err := p.project.Repo.Past()
	if p.failed(err) {
		return ""
	}
	for _, name := range past.Changed {
		if s.belongsIn(name) && past.Held(name, s.isDefinedBy) {
			return name
		}
	}
	// The edit that dropped it may not be staged yet.
	for _, name := range slices.Sorted(maps.Keys(manifests)) {
		if !s.belongsIn(name) {
			continue
		}
		if staged, _, _ := p.project.Repo.ReadStaged(name, markdown.MaxSize); s.isDefinedBy(string(staged.Data)) {
			return name
		}
	}
	return ""
}

func isPackage(name string) bool {
	return path.Base(name) == "package.json" && !strings.Contains(name, "node_modules/")
}

func isMakefile(name string) bool {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(name)), ".")
	return (stem == "makefile" || stem == "gnumakefile" || path.Ext(name) == ".mk" || path.Ext(name) == ".make") && !strings.Contains("/"+name, "/vendor/")
}

func (s script) belongsIn(name string) bool {
	if s.runner == "make" {
		return isMakefile(name)
	}
	return isPackage(name)
}

func (s script) isDefinedBy(text string) bool {
	switch {
	case !strings.Contains(text, s.name):
		return false
	case s.runner == "make":
		return slices.Contains(makeTargets(text), s.name)
	}
	return gjson.Get(text, "scripts."+gjson.Escape(s.name)).Exists()
}

// mayRunBy reports whether the command may work with no script of its name: by
// a pattern rule, a computed target, or the program of a dependency.
func (s script) mayRunBy(text string) bool {
	if s.runner != "make" {
		return s.runner != "npm" && gjson.Get(text, "[dependencies,devDependencies].#."+gjson.Escape(s.name)+"|0").Exists()
	}
	return slices.ContainsFunc(makeTargets(text), func(target string) bool {
		before, after, isPattern := strings.Cut(target, "%")
		return isPattern && strings.HasPrefix(s.name, before) && strings.HasSuffix(s.name, after) ||
			strings.HasPrefix(target, "$") && slices.Contains(makeValues(text), s.name)
	})
}

func makeTargets(text string) (targets []string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		if names, rest, ok := strings.Cut(line, ":"); ok && line[0] != '\t' && !strings.ContainsAny(names, "#=") && !strings.HasPrefix(strings.TrimLeft(rest, ":"), "=") {
			targets = append(targets, strings.Fields(names)...)
		}
	}
	return targets
}

// makeValues returns the words that a makefile gives to variables.
func makeValues(text string) (words []string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		if _, value, ok := strings.Cut(line, "="); ok && line[0] != '\t' {
			words = append(words, strings.Fields(value)...)
		}
	}
	return words
}

var runnerCall = lazyRegexp(`(?:^|[\s\x60(;&|*"])(npm|pnpm|yarn|bun|make)((?: +[\w@:./=+"'*-]+)+)`)

var unquote = strings.NewReplacer(`"`, "", "'", "")

// scriptsIn returns the scripts that the commands in a line run.
func scriptsIn(c claim) (found []script) {
	for _, at := range runnerCall().FindAllStringSubmatchIndex(c.text, -1) {
		runner, before := c.text[at[2]:at[3]], c.text[:at[2]]
		isCode := c.isCode && !strings.Contains(before, "# ") || strings.Count(before, "`")%2 == 1
		if runner == "make" && !isCode || c.disowns(at[2]) {
			continue
		}
		for _, name := range scriptNames(runner, operands(runner, strings.Fields(unquote.Replace(c.text[at[4]:at[5]])))) {
			if name = strings.TrimRight(strings.TrimSuffix(name, "**"), ".:"); name != "" {
				found = append(found, script{runner, name})
			}
		}
	}
	return found
}

// operands drops options and their values, and assignments.
func operands(runner string, args []string) (words []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains([]string{"-C", "-F", "-f", "--filter", "--dir", "--cwd", "--prefix", "--workspace", "workspace"}, arg), arg == "-w" && runner == "npm":
			i++
		case arg[0] != '-' && !strings.Contains(arg, "="):
			words = append(words, arg)
		}
	}
	return words
}

func scriptNames(runner string, words []string) []string {
	// These work without a script, whatever script once had their name.
	const builtIn = "add audit ci create dedupe deploy dlx exec init install link list outdated pack patch prune publish rebuild remove setup update upgrade version"
	switch {
	case runner == "make", len(words) == 0:
		return words
	case words[0] == "run", words[0] == "run-script":
		return words[1:min(2, len(words))]
	case runner == "npm" && words[0] != "test" && words[0] != "start",
		runner == "bun" && (words[0] == "test" || words[0] == "build"),
		slices.Contains(strings.Fields(builtIn), words[0]):
		return nil
	}
	return words[:1]
}
