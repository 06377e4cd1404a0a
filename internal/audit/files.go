package audit

import (
	"sync"

	"handoff/internal/markdown"
	"handoff/internal/session"
)

// File is a file that a summary may cite.
type File struct {
	Name     string
	Data     []byte
	IsMemory bool
}

type file struct {
	File
	passages func() []claim
}

func readFiles(files []File) []file {
	read := make([]file, len(files))
	for i, f := range files {
		read[i] = file{f, sync.OnceValue(func() []claim {
			text, _, _ := markdown.Decode(f.Data) // one that cannot be read backs nothing
			return passages(text, session.General)
		})}
	}
	return read
}
