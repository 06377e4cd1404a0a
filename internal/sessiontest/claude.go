// Package sessiontest builds agents' transcripts for tests and benchmarks.
package sessiontest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf16"
)

// Fields is a JSON object. Tests give records odd shapes, so it has no fixed one.
type Fields = map[string]any

// Claude builds a Claude Code transcript. Each method appends records and returns its receiver.
type Claude struct {
	ID     string    // of the session
	Dir    string    // where the agent was started
	Now    time.Time // of the next record; each one adds a second
	Parent string    // the uuid of the last record; set it to an earlier one to rewind

	data    bytes.Buffer
	records int
	turn    string
	flushed int
}

// NewClaude returns an empty transcript.
func NewClaude(id, dir string, start time.Time) *Claude {
	return &Claude{ID: id, Dir: dir, Now: start}
}

// Bytes returns the whole transcript.
func (c *Claude) Bytes() []byte { return c.data.Bytes() }

// Path returns where the client keeps this transcript under a home folder.
func (c *Claude) Path(home string) string {
	var folder strings.Builder
	for _, unit := range utf16.Encode([]rune(c.Dir)) {
		if lower := unit | 0x20; (lower < 'a' || lower > 'z') && (unit < '0' || unit > '9') {
			unit = '-'
		}
		folder.WriteByte(byte(unit))
	}
	return filepath.Join(home, ".claude", "projects", folder.String(), c.ID+".jsonl")
}

// Flush appends to a file what was added since the last flush.
func (c *Claude) Flush(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	n, err := file.Write(c.Bytes()[c.flushed:])
	c.flushed += n
	return errors.Join(err, file.Close())
}

// Drain is like Flush, and forgets what it wrote, so that a huge transcript takes no memory.
func (c *Claude) Drain(path string) error {
	err := c.Flush(path)
	c.data.Reset()
	c.flushed = 0
	return err
}

// Raw appends bytes as they are, without a line ending.
func (c *Claude) Raw(text string) *Claude {
	c.data.WriteString(text)
	return c
}

// Record appends a record to the chain. The given fields replace the usual ones.
func (c *Claude) Record(kind string, fields Fields) *Claude {
	record := Fields{"uuid": c.next("record"), "parentUuid": nil, "isSidechain": false, "cwd": c.Dir}
	if c.Parent != "" {
		record["parentUuid"] = c.Parent
	}
	if kind == "user" && c.turn != "" {
		record["promptId"] = c.turn
	}
	c.Loose(kind, with(record, fields))
	c.Parent, _ = record["uuid"].(string)
	return c
}

// Loose appends a record that has no place in the chain.
func (c *Claude) Loose(kind string, fields Fields) *Claude {
	record := with(Fields{"type": kind, "sessionId": c.ID, "timestamp": c.Now.UTC().Format("2006-01-02T15:04:05.000Z")}, fields)
	encoder := json.NewEncoder(&c.data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record); err != nil {
		panic(err) // a test gave a value that JSON cannot hold
	}
	c.records, c.Now = c.records+1, c.Now.Add(time.Second)
	return c
}

func (c *Claude) next(what string) string { return fmt.Sprintf("%s-%s-%d", c.ID, what, c.records) }

func with(base, more Fields) Fields {
	for key, value := range more {
		base[key] = value
	}
	return base
}
