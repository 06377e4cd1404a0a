package shell

import (
	"path"
	"strings"
)

const maxPath = 4096

// A role is what a program does with its operands.
type role int

const (
	ignores role = iota
	reads
	writes
	formats // writes, and descends into directories
	copies
	moves
	links
)

// A fileUse says how a program uses files.
type fileUse struct {
	tool
	role       role
	lead       string // if set, the first operand is no file unless one of these flags is given
	writesWith string // flags that turn reading into writing
	readsWith  string // flags that make it only read
	input      string // flags whose value is read
	output     string // flags whose value is written
}

func (w *walker) read(a Access)  { w.note(&w.script.Reads, a) }
func (w *walker) write(a Access) { w.note(&w.script.Writes, a) }

func (w *walker) note(list *[]Access, a Access) {
	if w.remote || a.Path == "-" {
		return
	}
	a.Path = strings.ReplaceAll(resolve(w.dir, a.Path), unknown, "*")
	if a.Path != "" && !strings.HasPrefix(a.Path, "/dev/") && w.spend(32+len(a.Path)) {
		*list = append(*list, a)
	}
}

// remember keeps what the line writes to a file.
func (w *walker) remember(file Access, text string) {
	name := resolve(w.dir, file.Path)
	if file.Append {
		text = w.files[name] + text
	}
	if name != "" && w.spend(len(text)) {
		put(&w.files, name, text)
	}
}

// content returns a file's text if the line itself wrote it.
func (w *walker) content(name, stdin string) string {
	if name == "-" || name == "/dev/stdin" {
		return stdin
	}
	if text, ok := w.files[resolve(w.dir, name)]; ok {
		return text
	}
	return unknown
}

// access records the files that a program uses.
func (w *walker) access(c call, stdin string) {
	use, ok := fileUseFor(c.name)
	if !ok || c.has(inertFlags) {
		return
	}
	for _, name := range c.values(use.input) {
		w.read(Access{Path: name})
	}
	for _, name := range c.values(use.output) {
		w.write(Access{Path: name})
	}
	names := c.texts()
	if c.name == "sed" && c.has("--in-place") && len(names) > 0 && names[0] == "" {
		names = names[1:] // BSD's -i ''
	}
	if use.lead != "" && !c.has(use.lead) && len(names) > 0 {
		names = names[1:]
	}
	w.useFiles(c, use.roleIn(c), names)
	w.irregularAccess(c, stdin)
}

func (u fileUse) roleIn(c call) role {
	switch {
	case c.has(u.writesWith), c.name == "awk" && c.has("-i"), has("ruff biome", c.name) && c.operand(0) == "format" && !c.has("--check --diff"):
		return formats
	case c.has(u.readsWith):
		return reads
	}
	return u.role
}

func (w *walker) useFiles(c call, r role, names []string) {
	if r >= copies {
		w.transfer(c, names, r)
		return
	}
	for _, name := range names {
		switch r {
		case reads:
			w.read(Access{Path: name})
		case writes:
			w.write(Access{Path: name, Tree: c.has("--recursive"), Append: c.has("--append") || has("touch mkdir", c.name), Entry: has("rm rmdir unlink trash", c.name)})
		case formats:
			// A formatter run on the whole project is routine, and no edit of any one path.
			name = strings.TrimSuffix(name, "/...")
			w.write(Access{Path: name, Tree: !hasExtension(name) && path.Clean(name) != "." && !has("sed perl ruby awk", c.name)})
		}
	}
}

// transfer records a copy, move or link. The destination may be a file or a
// directory; where its name does not tell, both count.
func (w *walker) transfer(c call, sources []string, r role) {
	target, isDir := c.value("--target-directory")
	if !isDir {
		if len(sources) < 2 {
			return
		}
		sources, target = sources[:len(sources)-1], sources[len(sources)-1]
		isDir = len(sources) > 1 || strings.HasSuffix(target, "/") || has(". ..", path.Base(target))
	}
	for _, source := range sources {
		tree := !hasExtension(source) && (r == moves || c.has("--recursive"))
		switch r {
		case moves:
			w.write(Access{Path: source, Tree: tree, Entry: true})
		case copies:
			w.read(Access{Path: source, Tree: tree})
		}
		if strings.Index(target, ":") > 1 {
			continue // on another host
		}
		if !isDir {
			w.write(Access{Path: target, Tree: tree && c.name == "rsync", Entry: r != copies})
		}
		if isDir || !hasExtension(target) {
			name := path.Base(source)
			if c.name == "rsync" && strings.HasSuffix(source, "/") {
				name = "."
			}
			w.write(Access{Path: target + "/" + name, Tree: tree})
		}
	}
}

// irregularAccess covers programs whose files are not plain operands.
func (w *walker) irregularAccess(c call, stdin string) {
	switch c.name {
	case "dd":
		for _, setting := range c.texts() {
			if name, ok := strings.CutPrefix(setting, "of="); ok {
				w.write(Access{Path: name})
			} else if name, ok := strings.CutPrefix(setting, "if="); ok {
				w.read(Access{Path: name})
			}
		}
	case "tee":
		for _, name := range c.texts() {
			w.remember(Access{Path: name, Append: c.has("--append")}, stdin)
		}
	case "patch", "apply_patch":
		w.patch(stdin + "\n" + c.operand(0))
	case "tar", "unzip":
		if dir, ok := c.value("--directory"); ok && (c.name == "unzip" || c.has("-x --extract") || strings.HasPrefix(c.operand(0), "x")) {
			w.write(Access{Path: dir + "/" + unknown})
		}
	case "curl":
		for _, data := range c.values("--data -F") {
			if _, name, ok := strings.Cut(data, "@"); ok && !strings.ContainsAny(data, "{ ") {
				w.read(Access{Path: name})
			}
		}
	}
}

// patch records the files that a diff changes.
func (w *walker) patch(diff string) {
	w.spend(len(diff))
	for line := range strings.Lines(diff) {
		for _, header := range []string{"+++ b/", "--- a/", "+++ ", "*** Update File: ", "*** Add File: ", "*** Delete File: ", "*** Move to: "} {
			if name, ok := strings.CutPrefix(line, header); ok {
				name, _, _ = strings.Cut(name, "\t")
				w.write(Access{Path: strings.TrimSpace(name)})
				break
			}
		}
	}
}
