package repo

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/format/index"
)

func (e *embedded) readIndex() ([]*index.Entry, error) {
	data, err := os.ReadFile(e.repo.indexFile())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var decoded index.Index
	if err == nil {
		err = index.NewDecoder(bytes.NewReader(data)).Decode(&decoded)
	}
	if err != nil && !entriesComplete(data, err) {
		return nil, unreadable("a split or damaged index", err)
	}
	return e.expandSparse(decoded.Entries)
}

// entriesComplete recognises two sound indexes that go-git rejects after it has
// read their entries: one written without a checksum, and a sparse one.
func entriesComplete(data []byte, err error) bool {
	const checksumSize, lastExtensions = 20, 64
	if errors.Is(err, index.ErrInvalidChecksum) {
		return bytes.HasSuffix(data, make([]byte, checksumSize))
	}
	tail := data[max(0, len(data)-lastExtensions):]
	return errors.Is(err, index.ErrUnknownExtension) && bytes.Contains(tail, []byte("sdir\x00\x00\x00\x00"))
}

// expandSparse replaces each folder entry of a sparse index with its files.
func (e *embedded) expandSparse(entries []*index.Entry) ([]*index.Entry, error) {
	expanded := make([]*index.Entry, 0, len(entries))
	for _, item := range entries {
		if item.Mode != filemode.Dir {
			expanded = append(expanded, item)
			continue
		}
		files := map[string]entry{}
		if err := flatten(e, item.Hash.String(), item.Name, files); err != nil {
			return nil, err
		}
		for name, file := range files {
			expanded = append(expanded, &index.Entry{Name: name, Mode: file.mode, Hash: plumbing.NewHash(file.hash), SkipWorktree: true})
		}
	}
	return expanded, nil
}

func (e *embedded) staged(tree string) (map[string]entry, error) {
	entries, err := e.readIndex()
	if err != nil {
		return nil, err
	}
	return e.compare(entries, tree)
}

func (e *embedded) compare(entries []*index.Entry, tree string) (map[string]entry, error) {
	committed := map[string]entry{}
	if tree != "" {
		if err := flatten(e, tree, "", committed); err != nil {
			return nil, err
		}
	}
	changes := map[string]entry{}
	for _, item := range entries {
		switch now := (entry{item.Mode, item.Hash.String()}); {
		case item.IntentToAdd:
			continue
		case item.Stage != 0:
			changes[item.Name] = entry{}
		case now != committed[item.Name]:
			changes[item.Name] = now
		}
		delete(committed, item.Name)
	}
	for deleted := range committed {
		changes[deleted] = entry{}
	}
	return changes, nil
}

func (e *embedded) files() ([]string, error) {
	entries, err := e.readIndex()
	names := make([]string, len(entries))
	for i, item := range entries {
		names[i] = item.Name
	}
	slices.Sort(names)
	return names, err
}
