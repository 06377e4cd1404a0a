package sessiontest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// Lines is a transcript with a record a line.
type Lines struct {
	ID  string    // of the session
	Dir string    // where the agent was started
	Now time.Time // of the next record; each one adds a second

	data    bytes.Buffer
	records int
}

// Bytes returns the whole transcript.
func (l *Lines) Bytes() []byte { return l.data.Bytes() }

// Records returns how many records there are.
func (l *Lines) Records() int { return l.records }

// Save writes the transcript over a file, which keeps its identity.
func (l *Lines) Save(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, l.Bytes(), 0o600)
}

// Line appends a record as it is.
func (l *Lines) Line(record Fields) {
	l.data.WriteString(encode(record) + "\n")
	l.records, l.Now = l.records+1, l.Now.Add(time.Second)
}

func (l *Lines) stamp() string { return l.Now.UTC().Format("2006-01-02T15:04:05.000Z") }

func (l *Lines) next() string { return fmt.Sprintf("%s-%d", l.ID, l.records) }

func encode(value Fields) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // a test gave a value that JSON cannot hold
	}
	return string(data)
}
