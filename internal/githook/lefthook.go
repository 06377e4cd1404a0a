package githook

import (
	"bytes"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/parser"

	"handoff/internal/safefile"
)

var errLefthookLayout = errors.New("cannot add to lefthook's configuration as it is laid out; add a pre-commit command that runs `" + command + "` yourself")

// lefthookConfigs lists the YAML files that lefthook reads, main ones first.
func lefthookConfigs(root string) (paths []string) {
	for _, suffix := range []string{".yml", ".yaml", "-local.yml", "-local.yaml"} {
		for _, name := range []string{"lefthook", ".lefthook", ".config/lefthook"} {
			if path := filepath.Join(root, name+suffix); peek(path) != nil && within(root, path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// planLefthook is not ok if lefthook does not run the hook, or its configuration
// is not one that we can add lines to.
func planLefthook(root string, h hook) (edits []safefile.Edit, notes []string, ok bool) {
	configs := lefthookConfigs(root)
	if len(configs) == 0 || h.exists && h.generator() != lefthookTool {
		return nil, nil, false
	}
	if !h.exists {
		notes = []string{"lefthook has no pre-commit hook in this clone yet; run `lefthook install`"}
	}
	if slices.ContainsFunc(configs, func(path string) bool { return runsCheck(peek(path)) }) {
		return nil, notes, true
	}
	if _, err := addToLefthook(peek(configs[0])); err != nil {
		return nil, nil, false
	}
	return []safefile.Edit{{Path: configs[0], Change: addToLefthook, What: "add the check to lefthook's pre-commit commands"}}, notes, true
}

// addToLefthook inserts what is missing of pre-commit.commands.handoff.run.
func addToLefthook(config []byte) ([]byte, error) {
	if runsCheck(config) {
		return config, nil
	}
	// YAML ends a line at a lone CR, and splitLines does not.
	if bytes.Count(config, []byte("\r")) > bytes.Count(config, []byte("\r\n")) {
		return nil, errLefthookLayout
	}
	lines := splitLines(config)
	keys := []string{"pre-commit", "commands", "handoff"}
	block, at := span{0, len(lines)}, len(lines)
	indent, step := 0, 2 // until the file shows its own
	for ; len(keys) > 0; keys = keys[1:] {
		i, err := findKey(lines, block, keys[0])
		if isNameTaken := i >= 0 && len(keys) == 1; err != nil || isNameTaken {
			return nil, errLefthookLayout
		}
		if i < 0 {
			break
		}
		block, at = children(lines, i), i+1
		if block.start < block.end {
			step = indentOf(lines[block.start]) - indentOf(lines[i])
		}
		indent = indentOf(lines[i]) + step
	}
	var added []string
	for _, key := range keys {
		added = append(added, strings.Repeat(" ", indent)+key+":")
		indent += step
	}
	result := insertLines(lines, at, append(added, strings.Repeat(" ", indent)+"run: "+check())...)
	if file, err := parser.ParseBytes(result, 0); err != nil || len(file.Docs) != 1 {
		return nil, errLefthookLayout
	}
	return result, nil
}

// span is a range of lines.
type span struct{ start, end int }

// findKey returns the line in block that opens key's own block, or -1. It fails
// where added lines would change other settings: an inline value, an anchor, or
// a merge that may bring the key in.
func findKey(lines []string, block span, key string) (int, error) {
	var err error
	for i := block.start; i < block.end; i++ {
		if isComment(lines[i]) {
			continue
		}
		name, value, _ := strings.Cut(lines[i], ":")
		switch strings.Trim(name, " \"'\ufeff") {
		case key:
			if !isComment(value) {
				return -1, errLefthookLayout
			}
			return i, nil
		case "<<":
			err = errLefthookLayout
		}
		i = children(lines, i).end - 1
	}
	return -1, err
}

// children spans the lines indented under lines[parent], without the comments
// around them.
func children(lines []string, parent int) span {
	block := span{parent + 1, parent + 1}
	for i := parent + 1; i < len(lines); i++ {
		if isComment(lines[i]) {
			continue
		}
		if indentOf(lines[i]) <= indentOf(lines[parent]) {
			break
		}
		if block.start == block.end {
			block.start = i
		}
		block.end = i + 1
	}
	return block
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func removeFromLefthook(root string) (edits []safefile.Edit) {
	for _, path := range lefthookConfigs(root) {
		if slices.ContainsFunc(splitLines(peek(path)), func(line string) bool { return isOurs(line) && strings.Contains(line, baseCommand) }) {
			edits = append(edits, safefile.Edit{Path: path, Change: dropFromLefthook, What: "remove the check from lefthook's pre-commit commands"})
		}
	}
	return edits
}

// dropFromLefthook takes our command out whole, and keeps a key that we added
// if the user has put other commands under it.
func dropFromLefthook(config []byte) ([]byte, error) {
	if config == nil {
		return nil, nil
	}
	ours := make(map[int]bool)
	lines := splitLines(config)
	for i, line := range slices.Backward(lines) {
		if !isOurs(line) {
			continue
		}
		block := children(lines, i)
		ours[i] = true
		for child := block.start; child < block.end; child++ {
			if strings.HasPrefix(strings.TrimSpace(line), "handoff:") {
				ours[child] = true
			} else if !ours[child] && !isComment(lines[child]) {
				ours[i] = false
			}
		}
	}
	return dropLines(config, func(i int, _ string) bool { return ours[i] }), nil
}
