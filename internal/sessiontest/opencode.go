package sessiontest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/ncruces/go-sqlite3"
)

// OpenCode builds an OpenCode session. Each method appends a message and returns its receiver.
type OpenCode struct {
	ID, Dir string
	Parent  string    // the session that started this one
	Undone  string    // the first message that the user has undone
	Now     time.Time // of the next message; each one adds a second
	Last    string    // the id of the last message

	messages []openCodeMessage
}

type openCodeMessage struct {
	id    string
	at    time.Time
	info  Fields
	parts []Fields
}

// NewOpenCode returns an empty session. Its id starts with "ses".
func NewOpenCode(id, dir string, start time.Time) *OpenCode {
	return &OpenCode{ID: id, Dir: dir, Now: start}
}

// Message appends a message. The given fields replace the usual ones.
func (o *OpenCode) Message(role string, info Fields, parts ...Fields) *OpenCode {
	o.Last = fmt.Sprintf("msg_%s_%05d", o.ID, len(o.messages))
	info = with(Fields{"role": role, "time": Fields{"created": o.Now.UnixMilli()}}, info)
	o.messages, o.Now = append(o.messages, openCodeMessage{o.Last, o.Now, info, parts}), o.Now.Add(time.Second)
	return o
}

// Typed appends the user's words, with a part that a plugin added.
func (o *OpenCode) Typed(text string) *OpenCode {
	return o.Message("user", Fields{"summary": Fields{}}, Text(text), with(Text("Never skip the linter."), Fields{"synthetic": true}))
}

// Says appends the agent's message, with the tokens of its request.
func (o *OpenCode) Says(text string) *OpenCode {
	return o.Message("assistant", Fields{
		"finish": "stop", "tokens": Fields{"input": 300, "output": 30, "reasoning": 5, "cache": Fields{"read": 600}},
	}, Text(text))
}

// Calls appends a step with one tool call.
func (o *OpenCode) Calls(tool string, state Fields) *OpenCode {
	return o.Message("assistant", Fields{"finish": "tool-calls"}, Fields{"type": "tool", "tool": tool, "state": with(Fields{"status": "completed"}, state)})
}

// Compacted appends a compaction.
func (o *OpenCode) Compacted(summary string, auto bool) *OpenCode {
	return o.Message("user", nil, Fields{"type": "compaction", "auto": auto}).Message("assistant", Fields{"summary": true, "finish": "stop"}, Text(summary))
}

// Export returns the session as `opencode export` prints it.
func (o *OpenCode) Export() []byte {
	var messages []Fields
	for _, m := range o.messages {
		messages = append(messages, Fields{"info": with(Fields{"id": m.id}, m.info), "parts": m.parts})
	}
	info := Fields{"id": o.ID, "directory": o.Dir, "parentID": o.Parent, "revert": Fields{"messageID": o.Undone}}
	return []byte(encode(Fields{"info": info, "messages": messages}))
}

// OpenCodeStore is a store as a running client has it: until it is closed, its rows are in the log alone.
type OpenCodeStore struct{ conn *sqlite3.Conn }

// NewOpenCodeStore opens or creates a store.
func NewOpenCodeStore(path string) (*OpenCodeStore, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	conn, err := sqlite3.OpenFlags(path, sqlite3.OPEN_READWRITE|sqlite3.OPEN_CREATE)
	if err != nil {
		return nil, err
	}
	return &OpenCodeStore{conn}, conn.Exec(`PRAGMA journal_mode = wal; PRAGMA synchronous = off; PRAGMA wal_autocheckpoint = 0;
		CREATE TABLE IF NOT EXISTS session (id TEXT PRIMARY KEY, parent_id TEXT, directory TEXT, revert TEXT, time_updated INTEGER);
		CREATE TABLE IF NOT EXISTS message (id TEXT PRIMARY KEY, session_id TEXT, time_created INTEGER, data TEXT);
		CREATE TABLE IF NOT EXISTS part (id TEXT PRIMARY KEY, message_id TEXT, session_id TEXT, data TEXT)`)
}

// Close folds the log into the store.
func (s *OpenCodeStore) Close() error { return s.conn.Close() }

// Save writes sessions, over any earlier versions of them.
func (s *OpenCodeStore) Save(sessions ...*OpenCode) error {
	err := s.conn.Exec("BEGIN")
	insert := func(table, values string) {
		err = errors.Join(err, s.conn.Exec("REPLACE INTO "+table+" VALUES ("+values+")"))
	}
	q := sqlite3.Quote
	for _, o := range sessions {
		insert("session", fmt.Sprintf("%s, nullif(%s, ''), %s, %s, %d",
			q(o.ID), q(o.Parent), q(o.Dir), q(encode(Fields{"messageID": o.Undone})), o.Now.UnixMilli()))
		for _, m := range o.messages {
			insert("message", fmt.Sprintf("%s, %s, %d, %s", q(m.id), q(o.ID), m.at.UnixMilli(), q(encode(m.info))))
			for i, part := range m.parts {
				insert("part", fmt.Sprintf("%s, %s, %s, %s", q(fmt.Sprintf("prt_%s_%03d", m.id, i)), q(m.id), q(o.ID), q(encode(part))))
			}
		}
	}
	return errors.Join(err, s.conn.Exec("COMMIT"))
}
