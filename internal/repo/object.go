package repo

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// Commits and trees are parsed here, not by go-git's object package: that one
// knows only SHA-1, and its OpenPGP and diff imports slow every start.

const anySize = math.MaxInt64

type object struct {
	hash, kind string
	size       int64
	data       []byte
}

type commit struct {
	Commit
	tree    string
	parents []string
}

// entry is a path's place in a tree or the index. The zero entry is a missing path.
type entry struct {
	mode filemode.FileMode
	hash string
}

func (e entry) isBlob() bool { return e.mode.IsFile() }

func readCommit(e engine, hash string) (commit, error) {
	o, err := e.object(hash, anySize)
	return parseCommit(o), err
}

func parseCommit(o object) commit {
	c := commit{Commit: Commit{Hash: o.hash}}
	headers, message, _ := strings.Cut(string(o.data), "\n\n")
	for line := range strings.SplitSeq(headers, "\n") {
		switch key, value, _ := strings.Cut(line, " "); key {
		case "tree":
			c.tree = value
		case "parent":
			c.parents = append(c.parents, value)
		case "committer":
			c.Time = signatureTime(value)
		}
	}
	c.Merge = len(c.parents) > 1
	message = strings.ReplaceAll(strings.ToValidUTF8(message, "\ufffd"), "\r\n", "\n")
	subject, body, _ := strings.Cut(strings.TrimSpace(message), "\n\n")
	c.Subject, c.Body = strings.ReplaceAll(subject, "\n", " "), strings.TrimLeft(body, "\n")
	return c
}

// signatureTime reads the end of "Name <address> 1700000000 +0100".
func signatureTime(signature string) time.Time {
	stamp, zone, _ := strings.Cut(strings.TrimSpace(signature[strings.LastIndexByte(signature, '>')+1:]), " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64) // like git, take a damaged date as zero
	hhmm, _ := strconv.Atoi(zone)
	return time.Unix(seconds, 0).In(time.FixedZone("", hhmm/100*3600+hhmm%100*60))
}

// scanTree calls visit for each entry of a tree until it returns false.
func scanTree(e engine, tree string, visit func(name, mode, hash []byte) bool) error {
	o, err := e.object(tree, anySize)
	if err != nil {
		return err
	}
	hashSize := len(tree) / 2
	for data := o.data; len(data) > 0; {
		header, rest, _ := bytes.Cut(data, []byte{0})
		mode, name, ok := bytes.Cut(header, []byte{' '})
		if !ok || len(rest) < hashSize {
			return fmt.Errorf("tree %s is damaged; check the repository with `git fsck`", tree)
		}
		if !visit(name, mode, rest[:hashSize]) {
			break
		}
		data = rest[hashSize:]
	}
	return nil
}

// newEntry takes an octal mode. An unreadable one gives the zero entry.
func newEntry(octal, hash string) entry {
	mode, err := filemode.New(octal)
	if err != nil || mode == filemode.Empty {
		return entry{}
	}
	if mode == filemode.Deprecated {
		mode = filemode.Regular
	}
	return entry{mode, hash}
}

// lookUp finds a clean path in a tree.
func lookUp(e engine, tree, path string) (entry, error) {
	found := entry{filemode.Dir, tree}
	if path == "." {
		return found, nil
	}
	for part := range strings.SplitSeq(path, "/") {
		if found.mode != filemode.Dir {
			return entry{}, nil
		}
		tree, found = found.hash, entry{}
		err := scanTree(e, tree, func(name, mode, hash []byte) bool {
			if string(name) != part {
				return true
			}
			found = newEntry(string(mode), hex.EncodeToString(hash))
			return false
		})
		if err != nil {
			return entry{}, err
		}
	}
	return found, nil
}

// flatten adds everything below a tree to files, with prefix before each path.
func flatten(e engine, tree, prefix string, files map[string]entry) error {
	var nested error
	err := scanTree(e, tree, func(name, mode, hash []byte) bool {
		path, found := prefix+string(name), newEntry(string(mode), hex.EncodeToString(hash))
		if found.mode == filemode.Dir {
			nested = flatten(e, found.hash, path+"/", files)
		} else {
			files[path] = found
		}
		return nested == nil
	})
	if err != nil {
		return err
	}
	return nested
}
