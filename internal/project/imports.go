package project

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"handoff/internal/markdown"
	"handoff/internal/safefile"
)

const (
	// maxImportDepth is past that of any agent, so that `lint` can name what they miss.
	maxImportDepth = 10
	// These bound the work on a file that is full of @ names.
	maxImports      = 500
	maxImportLength = 500
)

// Import is an @path in an instruction file that looks like a file.
type Import struct {
	Target  string
	Line    int
	Missing bool

	punctuated bool // a bracket or a stop touches it, which an agent may take for part of the path
}

// followImports adds what the file at an index imports, as one agent would come to it.
func (c *collector) followImports(at int, by reading) {
	file := c.files[at]
	for i, imp := range file.Imports {
		target := imp.Target
		if strings.HasPrefix(target, "~/") {
			target = c.p.Path(target)
		} else if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(file.Path), target)
		}
		isPath := strings.HasPrefix(imp.Target, ".") // and no @name of a person or a package
		switch ext := strings.ToLower(filepath.Ext(target)); {
		case by.depth >= maxImportDepth, safefile.IsDir(target):
		case !file.Global && !c.p.Holds(safefile.RealPath(target)):
			c.leaveOut(target, fmt.Sprintf("%s:%d imports it from outside the project", file.Name, imp.Line))
		case slices.Contains([]string{".md", ".mdc", ".markdown", ".txt", ""}, ext):
			found := c.add(target, file, by.through(imp))
			file.Imports[i].Missing = !found && (isPath || ext != "")
		default:
			isData := slices.Contains([]string{".json", ".yaml", ".yml", ".toml", ".rst"}, ext)
			file.Imports[i].Missing = !safefile.Exists(target) && (isPath || isData)
		}
	}
}

// through returns how the agent comes to an import of the file that it reads.
func (r reading) through(imp Import) reading {
	r.depth++
	switch {
	case r.Misses != "" || r.importDepth == 0:
		r.Reader = Reader{}
	case r.depth > r.importDepth:
		r.Misses = fmt.Sprintf("it follows only %d imports in a row", r.importDepth)
	case imp.punctuated:
		r.Misses = "punctuation touches the @" + imp.Target + " that should import it"
	}
	return r
}

// findImports returns the @paths outside code and comments.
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
			for i := 0; i < len(piece) && !code && len(imports) < maxImports; i++ {
				if piece[i] != '@' {
					continue
				}
				if imp, ok := parseImport(text[:offset+i], piece[i+1:min(len(piece), i+maxImportLength)]); ok {
					imp.Line = file.Line(inFile(offset + i))
					imports = append(imports, imp)
				}
			}
			offset += len(piece)
		}
	}
	return imports, nil
}

// parseImport reads the text on both sides of an @.
func parseImport(before, after string) (Import, bool) {
	if before != "" && !strings.ContainsAny(before[len(before)-1:], " \t(*") {
		return Import{}, false // an email address, or the like
	}
	const escapedSpace = "\x00"
	word := strings.ReplaceAll(after, `\ `, escapedSpace)
	if end := strings.IndexAny(word, " \t#"); end >= 0 {
		word = word[:end]
	}
	word = strings.ReplaceAll(word, escapedSpace, " ")
	target := strings.TrimRight(word, ".,;:!?)*")
	punctuated := target != strings.TrimRight(word, "*") || strings.HasSuffix(before, "(")
	return Import{Target: target, punctuated: punctuated}, target != "" && !strings.ContainsAny(target, "<>{}*")
}
