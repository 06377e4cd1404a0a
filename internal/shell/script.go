// Package shell reads a command line as text and says what it would run, read
// and write. It runs nothing and touches no file, clock or environment.
package shell

import (
	"path"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"
)

// Limits on one line. Past any of them, the line falls back to its words.
const (
	maxText    = 256 << 10 // bytes given to the parser at once
	maxWork    = 8 << 20   // bytes parsed and expanded in all
	maxNesting = 2000      // open brackets; the parser recurses on each
	maxDepth   = 24        // shells, functions and wrappers within each other
	stepCost   = 256       // what a statement costs, in bytes of work
)

// unknown stands in a word for text that only running the line would reveal.
const unknown = "\uFFFD"

// A Place is where a command line starts.
type Place struct {
	Dir, Home string
	// Branch names the branch checked out in dir, or returns "". It may be nil,
	// and is called only when an answer depends on it.
	Branch func(dir string) string
}

// A Script is what a command line would do.
type Script struct {
	Commands      []Command
	Writes, Reads []Access

	passed *passed // if the whole line does
}

// An Access is a use of a file.
type Access struct {
	Path   string // absolute, clean and slash-separated; may hold globs, also **
	Tree   bool   // everything below Path too
	Append bool   // only adds to the file
	Entry  bool   // it is about the name, and follows no link at its end
	// Restores is set if git only puts back what it has, and Cleans if it only removes what it does not track.
	Restores, Cleans bool
}

// A Command is one program that a line would run.
type Command struct {
	// Args has no wrappers, and Args[0] is a base name. U+FFFD stands for text
	// that cannot be known without running the line.
	Args []string
	// Dir is empty when it cannot be known, or lies on another machine.
	Dir string

	calls    []call // the wrappers, outermost first, then the readings of Args
	place    *Place
	switched *string // the branch that an earlier command checked out
	unparsed bool
	stdin    string
	passed   *passed // the commands that it runs only after
	writes   int     // how many came before it
}

// String returns the command on one line, quoted for display.
func (c Command) String() string {
	return strings.ReplaceAll(quoteAll(c.Args), unknown, "…")
}

// Places returns the command's folder, and what its first arguments would be as paths, as in `make -C api`.
func (c Command) Places() []string {
	const most, longest = 16, 256
	if c.Dir == "" {
		return nil
	}
	places := []string{c.Dir}
	for _, arg := range c.Args[min(len(c.Args), 1):min(len(c.Args), most)] {
		if strings.HasPrefix(arg, "-") {
			_, arg, _ = strings.Cut(arg, "=")
		}
		switch {
		case arg == "" || len(arg) > longest || strings.ContainsAny(arg, " \n"):
		case path.IsAbs(arg):
			places = append(places, path.Clean(arg))
		default:
			places = append(places, path.Join(c.Dir, arg))
		}
	}
	return places
}

// IsUnderstood is false for the bare words of a line that is no shell.
func (c Command) IsUnderstood() bool { return !c.unparsed }

// Contains reports whether the command's arguments or input hold a text, in any letter case.
func (c Command) Contains(text string) bool {
	return strings.Contains(strings.ToLower(strings.Join(c.Args, " ")+"\n"+c.stdin), strings.ToLower(text))
}

// Branch returns the branch that is checked out where and when the command runs, or "" if that is not known.
func (c Command) Branch() string {
	switch {
	case c.switched != nil:
		return *c.switched
	case c.place != nil && c.place.Branch != nil && c.Dir != "" && known(c.Dir):
		return c.place.Branch(c.Dir)
	}
	return ""
}

// Parse works out what line would do. It never fails: text that is not valid
// shell, or is over a limit, becomes one command made of its bare words.
func Parse(line string, at Place) (script Script) {
	at.Dir, at.Home = cleanDir(at.Dir), cleanDir(at.Home)
	w := newWalker(&at)
	line = w.setBodiesAside(line)
	defer func() {
		// A fault in the parser must not take the caller's hook down.
		if recover() != nil || w.exhausted() {
			w.fallBack(line)
		}
		script = w.script
		script.passed = w.passed
	}()
	w.source(line, unknown)
	return w.script
}

// parseText parses bash, or failing that zsh. It returns nil for other text.
func parseText(text string) *syntax.File {
	if len(text) > maxText || nestsTooDeep(text) {
		return nil
	}
	for _, language := range []syntax.LangVariant{syntax.LangBash, syntax.LangZsh} {
		if file, err := syntax.NewParser(syntax.Variant(language)).Parse(strings.NewReader(text), ""); err == nil {
			return file
		}
		if len(text) > maxText/8 {
			break // a second try at so much text costs more than it finds
		}
	}
	return nil
}

func nestsTooDeep(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth <= maxNesting; i++ {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth = max(depth-1, 0)
		}
	}
	return depth > maxNesting
}

// fallBack records text as one command made of its bare words.
func (w *walker) fallBack(text string) {
	if len(text) > 2*maxText {
		text = text[:maxText] + " " + text[len(text)-maxText:]
	}
	words := strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(";&|()<>\"'`\\", r)
	})
	if len(words) > 0 {
		w.script.Commands = append(w.script.Commands, Command{Args: words, Dir: w.dir, unparsed: true, place: w.place})
	}
}

// Within reports whether a slash-separated path is a folder or lies below it. Every path is within "".
func Within(name, folder string) bool {
	return folder == "" || name == folder || strings.HasPrefix(name, folder+"/")
}
