package githook

import (
	"slices"
	"strings"
)

// splitLines keeps the line ends.
func splitLines(content []byte) []string { return slices.Collect(strings.Lines(string(content))) }

func joinLines(lines []string) []byte { return []byte(strings.Join(lines, "")) }

func isOurs(line string) bool { return strings.HasSuffix(strings.TrimSpace(line), marker) }

// isComment holds for blank lines too.
func isComment(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || line[0] == '#'
}

// insertLines adds marked lines before lines[at], with the file's line ends. A
// file without a final line end stays so, which lets dropLines restore it.
func insertLines(lines []string, at int, added ...string) []byte {
	end := "\n"
	if len(lines) > 0 && strings.HasSuffix(lines[0], "\r\n") {
		end = "\r\n"
	}
	text := strings.Join(added, marker+end) + marker
	if at > 0 && !strings.HasSuffix(lines[at-1], "\n") {
		text = end + text
	} else {
		text += end
	}
	return joinLines(slices.Concat(lines[:at], []string{text}, lines[at:]))
}

// dropLines undoes insertLines for the lines that drop picks.
func dropLines(content []byte, drop func(i int, line string) bool) []byte {
	var kept []string
	for i, line := range splitLines(content) {
		if !drop(i, line) {
			kept = append(kept, line)
		} else if last := len(kept) - 1; last >= 0 && !strings.HasSuffix(line, "\n") {
			kept[last] = strings.TrimSuffix(strings.TrimSuffix(kept[last], "\n"), "\r")
		}
	}
	return joinLines(kept)
}
