package githook

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"handoff/templates"
)

const (
	// baseCommand starts every form of the check, and is all that the first release installed.
	baseCommand = "handoff lint --staged"
	command     = baseCommand + " --new-only"
	// marker ends each line that we put into a file of someone else's.
	marker = " # added by handoff init"
)

// The lines of the template.
const (
	shebangLine = iota
	headerLine
	checkLine
	earlierLine
)

func wrapperLines() []string {
	// A checkout on Windows may have changed the template's line ends.
	return splitLines([]byte(strings.ReplaceAll(templates.PreCommit(), "\r", "")))
}

func wrapper() []byte { return joinLines(wrapperLines()) }

func freshHook() []byte { return joinLines(wrapperLines()[:earlierLine]) }

// check is the shell command that lints, without its marker.
func check() string { return strings.TrimSuffix(wrapperLines()[checkLine], marker+"\n") }

func addCheck(old []byte) ([]byte, error) { return addLine(old, check()), nil }

func addGuardedCheck(old []byte) ([]byte, error) {
	return addLine(old, `case "$0" in *pre-commit) `+check()+" ;; esac"), nil
}

// addLine puts line first, because a script may end in exit or exec.
func addLine(script []byte, line string) []byte {
	if script == nil {
		return freshHook()
	}
	if runsCheck(script) {
		return script
	}
	lines := splitLines(script)
	// Husky 5 to 8 start the script again from this line, or skip it.
	at := slices.IndexFunc(lines, func(line string) bool { return !isComment(line) && strings.Contains(line, "_/husky.sh") }) + 1
	if at == 0 && bytes.HasPrefix(script, []byte("#!")) {
		at = 1
	}
	return insertLines(lines, at, line)
}

func removeCheck(old []byte) ([]byte, error) {
	if old == nil || isUntouched(old) {
		return nil, nil
	}
	header := strings.TrimSpace(wrapperLines()[headerLine])
	return dropLines(old, func(_ int, line string) bool {
		return isOurs(line) || strings.TrimSpace(line) == header
	}), nil
}

// isUntouched reports whether script is a file of ours with nothing added.
func isUntouched(script []byte) bool { return sameText(script, freshHook()) || isWrapper(script) }

func isWrapper(script []byte) bool { return sameText(script, wrapper()) }

// sameText overlooks line ends, and which release wrote the check.
func sameText(script, template []byte) bool {
	plain := strings.NewReplacer("\r", "", command, baseCommand)
	return plain.Replace(string(script)) == plain.Replace(string(template))
}

// runsCheck also knows a call that the user wrote.
func runsCheck(content []byte) bool {
	return slices.ContainsFunc(splitLines(content), func(line string) bool {
		return !isComment(line) && strings.Contains(line, baseCommand)
	})
}

// isShell reports whether a POSIX shell runs script, as git arranges for text
// without a #! line.
func isShell(script []byte) bool {
	if bytes.IndexByte(script, 0) >= 0 {
		return false
	}
	first, _, _ := bytes.Cut(script, []byte("\n"))
	return !bytes.HasPrefix(first, []byte("#!")) ||
		regexp.MustCompile(`^#!\s*(\S*/env\s+(-\S+\s+)*)?(\S*/)?(a|ba|da|k|mk|z)?sh(\.exe)?(\s|$)`).Match(first)
}

// usesOwnName reports whether script seems to choose its work by its file name.
func usesOwnName(script []byte) bool {
	const self = `(\$\{?0|BASH_SOURCE|argv\[[01]\]|__file__|__filename|PROGRAM_NAME)`
	return bytes.IndexByte(script, 0) < 0 &&
		regexp.MustCompile(`basename[ ("'$\w.{-]*`+self+`|\$\{0##|\$\{?0\}?"?\.d\b|`+self+`\)\.(name|stem)`).Match(script)
}
