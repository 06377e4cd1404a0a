package project

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/agents"
	"handoff/internal/markdown"
)

const (
	maxImportDepth = 5
	maxFiles       = 500
)

// Import is an @path in an instruction file that looks like a file.
type Import struct {
	Target  string
	Line    int
	Missing bool
}

// Instructions returns the instruction files of the project and the user, each
// once, with what they import. A file that cannot be read is left out and
// reported, so that the others still count.
func (v View) Instructions() ([]File, error) {
	c := v.collect()
	return c.files, errors.Join(c.errs...)
}

func (v View) collect() collector {
	c := collector{View: v}
	find := func(folder, name string) string {
		dir := filepath.Join(v.p.Root, folder)
		if found := pickFold(v.list(dir), name); found != "" {
			return filepath.Join(dir, found)
		}
		return ""
	}
	claude, codex, gemini, openCode := agents.Claude, agents.Codex, agents.Gemini, agents.OpenCode
	own, nested, local := find("", claude.Instructions), find(claude.Folder, claude.Instructions), find("", "CLAUDE.local.md")
	shared, override := find("", codex.Instructions), find("", "AGENTS.override.md")
	// Agents fall back on each other's files.
	when := func(reads bool, agent agents.Agent) []string {
		if reads {
			return []string{agent.Name}
		}
		return nil
	}
	c.add(own, File{LoadedBy: append(when(shared == "", openCode), claude.Name)}, 0)
	c.add(nested, File{LoadedBy: []string{claude.Name}}, 0)
	c.add(shared, File{LoadedBy: slices.Concat(when(own+nested+local == "", claude), when(override == "", codex), []string{openCode.Name})}, 0)
	c.add(find("", gemini.Instructions), File{LoadedBy: []string{gemini.Name}}, 0)
	c.addRules(filepath.Join(v.p.Root, claude.Folder, "rules"), File{}, 0)
	c.add(local, File{Private: true, LoadedBy: []string{claude.Name}}, 0)
	c.add(override, File{Private: true, LoadedBy: []string{codex.Name}}, 0)
	if v.p.Env.Home == "" {
		return c
	}
	for _, a := range agents.All() {
		global := File{Private: true, Global: true, LoadedBy: []string{a.Name}}
		if c.add(filepath.Join(a.Home(v.p.Env), a.Instructions), global, 0); a.Name == claude.Name {
			c.addRules(filepath.Join(a.Home(v.p.Env), "rules"), global, 0)
		}
	}
	return c
}

// Instruction returns a file that the user named, read as an instruction file, with what it imports.
func (v View) Instruction(file File) ([]File, error) {
	c := collector{View: v}
	c.keep(file, 0)
	return c.files, errors.Join(c.errs...)
}

type collector struct {
	View
	files    []File
	errs     []error
	searched []string
	entered  map[string]bool // the folders of rules
}

func (c *collector) addRules(dir string, like File, depth int) {
	c.searched = append(c.searched, dir)
	if c.entered == nil {
		c.entered = map[string]bool{}
	}
	// Links may lead round in a circle.
	folder := resolve(dir)
	if c.entered[folder] {
		return
	}
	c.entered[folder] = true
	for _, name := range c.list(dir) {
		if path := filepath.Join(dir, name); strings.EqualFold(filepath.Ext(name), ".md") {
			like.LoadedBy = []string{agents.Claude.Name}
			c.add(path, like, 0)
		} else if depth < maxImportDepth && (like.Global || c.p.Holds(resolve(path))) {
			c.addRules(path, like, depth+1)
		}
	}
}

// add reads the file at path, which takes its privacy and readers from like, and reports whether it exists.
func (c *collector) add(path string, like File, depth int) bool {
	if path == "" || len(c.files) >= maxFiles {
		return true
	}
	c.searched = append(c.searched, path)
	read := c.read
	if like.Global {
		read = c.readDisk
	}
	file, ok, err := read(path)
	if err != nil {
		c.errs = append(c.errs, err)
	}
	if !ok {
		return err != nil
	}
	file.Private, file.Global, file.LoadedBy = like.Private, like.Global, like.LoadedBy
	if bytes.HasPrefix(bytes.TrimPrefix(file.Data, []byte("\ufeff")), []byte("---")) && bytes.Contains(file.Data, []byte("\npaths:")) {
		file.LoadedBy = nil // a path-scoped rule comes only with a matching file
	}
	if file.Path != c.p.Handoff {
		c.keep(file, depth)
	}
	return true
}

func (c *collector) keep(file File, depth int) {
	at := slices.IndexFunc(c.files, func(f File) bool { return f.Path == file.Path })
	if at < 0 {
		at, c.files = len(c.files), append(c.files, file)
	} else {
		known := c.files[at].LoadedBy
		all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(known, file.LoadedBy))))
		if len(all) == len(known) {
			return
		}
		c.files[at].LoadedBy = all
	}
	imports, err := findImports(file.Data)
	if err != nil {
		c.errs, c.files = append(c.errs, fmt.Errorf("%s: %w", file.Name, err)), slices.Delete(c.files, at, at+1)
		return
	}
	file.LoadedBy = slices.DeleteFunc(slices.Clone(file.LoadedBy), func(agent string) bool { return !agents.Named(agent).FollowsImports })
	for i, imp := range imports {
		target := imp.Target
		if strings.HasPrefix(target, "~/") {
			target = c.p.Path(target)
		} else if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(file.Path), target)
		}
		switch ext := strings.ToLower(filepath.Ext(target)); {
		case depth >= maxImportDepth, !file.Global && !c.p.Holds(resolve(target)), isDir(target):
		case slices.Contains([]string{".md", ".mdc", ".markdown", ".txt", ""}, ext):
			imports[i].Missing = !c.add(target, file, depth+1) && (ext != "" || strings.HasPrefix(imp.Target, "."))
		default:
			imports[i].Missing = !exists(target) && (strings.HasPrefix(imp.Target, ".") ||
				slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".rst"}, ext))
		}
	}
	c.files[at].Imports = imports
}

func findImports(data []byte) ([]Import, error) {
	if !bytes.Contains(data, []byte("@")) {
		return nil, nil
	}
	file, err := markdown.Parse(data)
	if err != nil {
		return nil, err
	}
	var imports []Import
	for _, b := range file.Blocks {
		if b.Kind == markdown.Code || b.Kind == markdown.Comment {
			continue
		}
		text, offset, inFile := file.Join(b.Lines), 0, markdown.Offsets(b.Lines)
		for piece, code := range markdown.Pieces(text) {
			for i := 0; i < len(piece) && !code && len(imports) < maxFiles; i++ {
				if piece[i] != '@' || offset+i > 0 && !strings.ContainsRune(" \t(*", rune(text[offset+i-1])) {
					continue
				}
				target, _, _ := strings.Cut(strings.ReplaceAll(piece[i+1:min(len(piece), i+500)], `\ `, "\x00"), " ")
				target, _, _ = strings.Cut(strings.ReplaceAll(target, "\x00", " "), "#")
				if target = strings.TrimRight(target, ".,;:!?)*"); target != "" && !strings.ContainsAny(target, "<>{}*") {
					imports = append(imports, Import{Target: target, Line: file.Line(inFile(offset + i))})
				}
			}
			offset += len(piece)
		}
	}
	return imports, nil
}
