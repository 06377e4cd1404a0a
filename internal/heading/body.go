package heading

import (
	"path"
	"slices"
	"strings"
)

// ByBody returns the kind that a section's body tells where its title leaves
// doubt, or else other. It takes the source text of the items. It never tells
// rails or permissions, and never overrules them.
func ByBody(title string, items []string) string {
	kind := mainKind(items)
	if kind == other || ownKind(title) != "" {
		return other
	}
	switch best := partsSense(split(title)); {
	case isDiaryEntry(title):
	case best.rank == filler,
		kind == tree && best.kind == other,               // even under "Architecture"
		kind == "commands" && best == sense{state, weak}: // "Verification" is a record or a recipe
		if kind == tree {
			return "files"
		}
		return kind
	}
	return other
}

// tree is a surer sign of files than a list of paths, which may describe anything.
const tree = "tree"

// mainKind returns the kind of item that takes up most of a body.
func mainKind(items []string) string {
	total, sizes := 0, map[string]int{}
	for _, item := range items {
		total += len(item)
		sizes[itemKind(item)] += len(item)
	}
	for kind, size := range sizes {
		if 2*size > total {
			return kind
		}
	}
	return other
}

func itemKind(item string) string {
	first, rest, _ := strings.Cut(strings.TrimSpace(item), "\n")
	if strings.HasPrefix(first, "```") || strings.HasPrefix(first, "~~~") {
		return fenceKind(strings.ToLower(strings.Trim(first, "`~ \r")), rest)
	}
	// Ticked boxes count too, so that closing a step does not change its section's kind.
	text := strings.TrimLeft(first, "-*+0123456789.) ")
	if strings.HasPrefix(text, "[ ] ") || strings.HasPrefix(text, "[x] ") || strings.HasPrefix(text, "[X] ") {
		return "next"
	}
	if opensWithPath(strings.TrimLeft(text, "|* ")) {
		return "files"
	}
	return other
}

// opensWithPath reports whether a text starts with a code span that names a folder, or a file by its extension.
func opensWithPath(text string) bool {
	text, opened := strings.CutPrefix(text, "`")
	name, _, closed := strings.Cut(text, "`")
	if !opened || !closed || strings.ContainsAny(name, " (=:") {
		return false
	}
	extension := path.Ext(name)
	return strings.HasSuffix(name, "/") || extension == ".md" || extension != "" && strings.Contains(name, "/")
}

func fenceKind(language, code string) string {
	switch {
	case isFileTree(code):
		return tree
	case slices.Contains([]string{"sh", "bash", "zsh", "fish", "shell", "console", "powershell", "pwsh", "cmd", "bat"}, language):
		return "commands"
	}
	return other
}

// isFileTree tells the output of tree from other drawings by its branches, which mostly end in a path.
func isFileTree(code string) bool {
	branches, paths := 0, 0
	for line := range strings.Lines(code) {
		if _, after, ok := strings.Cut(line, "── "); ok {
			branches++
			if name, _, _ := strings.Cut(after, " "); strings.ContainsAny(name, "./") {
				paths++
			}
		}
	}
	return paths >= 2 && 2*paths > branches
}
