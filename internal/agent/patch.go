package agent

import (
	"cmp"
	"strings"

	"handoff/internal/guard"
	"handoff/internal/shell"
)

// patchSection is one file's part of an apply_patch text.
type patchSection struct {
	verb, path, moveTo string
	lines              []string
}

func patchSections(patch string) (sections []patchSection) {
	var open *patchSection
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		// Only in an update does a leading space mean something: a line of context.
		header := line
		if open == nil || open.verb != "Update File" {
			header = strings.TrimSpace(line)
		}
		header, isHeader := strings.CutPrefix(header, "*** ")
		verb, path, _ := strings.Cut(header, ":")
		switch path = strings.TrimSpace(path); {
		case !isHeader && open != nil:
			open.lines = append(open.lines, line)
		case !isHeader:
		case path != "" && (verb == "Add File" || verb == "Update File" || verb == "Delete File"):
			sections = append(sections, patchSection{verb: verb, path: path})
			open = &sections[len(sections)-1]
		case verb == "Move to" && open != nil:
			open.moveTo = path
		case strings.TrimSpace(verb) == "End Patch":
			open = nil
		}
	}
	return sections
}

// patchEdits returns what a patch does to each file. It reads a faulty patch as far as it can.
func patchEdits(patch, dir string) (edits []guard.Edit) {
	for _, s := range patchSections(patch) {
		edit := guard.Edit{Path: absolute(dir, s.path), Content: new("")}
		switch {
		case s.verb == "Add File":
			edit.Content = new(addedText(s.lines))
		case s.moveTo != "":
			edits = append(edits, guard.Edit{Path: absolute(dir, s.moveTo)})
		case s.verb == "Update File":
			edit.Content, edit.Changes = nil, hunkChanges(s.lines)
		}
		edits = append(edits, edit)
	}
	return edits
}

func addedText(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		if added, ok := strings.CutPrefix(line, "+"); ok {
			text.WriteString(added + "\n")
		}
	}
	return text.String()
}

func hunkChanges(lines []string) (changes []guard.Change) {
	var before, after []string
	for _, line := range append(lines, "@@") {
		switch mark, text := line[:min(len(line), 1)], line[min(len(line), 1):]; mark {
		case "-":
			before = append(before, text)
		case "+":
			after = append(after, text)
		case "@":
			// Neither side ends in a line break, which a file's last line may lack.
			change := guard.Change{Old: strings.Join(before, "\n"), New: strings.Join(after, "\n")}
			if change.Old == "" && change.New != "" {
				change.New = "\n" + change.New + "\n"
			}
			if change.Old != change.New {
				changes = append(changes, change)
			}
			before, after = nil, nil
		default:
			before, after = append(before, text), append(after, text)
		}
	}
	return changes
}

// shellPatchEdits returns the edits of a command line that hands a patch to apply_patch.
func shellPatchEdits(line, dir string) []guard.Edit {
	start := strings.Index(line, "*** Begin Patch")
	if start < 0 {
		return nil
	}
	for _, command := range shell.Parse(line, shell.Place{Dir: dir}).Commands {
		if len(command.Args) > 0 && (command.Args[0] == "apply_patch" || command.Args[0] == "applypatch") {
			return patchEdits(line[start:], cmp.Or(command.Dir, dir))
		}
	}
	return nil
}
