package session

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"
	"github.com/tidwall/gjson"

	"handoff/internal/agents"
)

// OpenCodeStore returns the file in which OpenCode keeps the sessions of all projects.
func OpenCodeStore(e agents.Env) string {
	name := e.Getenv("OPENCODE_DB")
	if filepath.IsAbs(name) {
		return name
	}
	dir := filepath.Join(cmp.Or(e.Getenv("XDG_DATA_HOME"), filepath.Join(e.Home, ".local", "share")), "opencode")
	path := filepath.Join(dir, cmp.Or(name, "opencode.db"))
	if name != "" || !isMissing(path) {
		return path
	}
	// A build that is no release adds its channel to the name.
	var latest time.Time
	for _, file := range filesIn(dir, ".db") {
		if strings.HasPrefix(filepath.Base(file.Path), "opencode-") && file.Modified.After(latest) {
			path, latest = file.Path, file.Modified
		}
	}
	return path
}

func locateOpenCode(env agents.Env, _, hint string) string {
	if hint != "" {
		return hint
	}
	return OpenCodeStore(env)
}

func listOpenCode(env agents.Env, _ string) []Ref {
	refs, _ := openCodeSessions(OpenCodeStore(env)) // no store, no sessions
	return refs
}

// store is OpenCode's database. It also holds the user's credentials, so it is
// never copied, and only the tables session, message and part are queried.
type store struct{ conn *sqlite3.Conn }

// withStore calls read within one snapshot, which includes what a running client has only logged.
func withStore(path string, read func(store) error) error {
	if _, _, err := readHead(path, 0); err != nil {
		return err
	}
	conn, err := connect(path, "mode=ro")
	if err != nil && isLogEmpty(path) {
		// A reader makes the log's files, which a sandbox may forbid. With nothing logged, the store is whole.
		conn, err = connect(path, "immutable=1")
	}
	if err == nil {
		err = errors.Join(read(store{conn}), conn.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot read %s as OpenCode's store: %w; give the output of `opencode export` to --transcript", path, err)
	}
	return nil
}

func isLogEmpty(path string) bool {
	info, err := os.Stat(path + "-wal")
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}

// readerFiles opens the log for reading where it may not be written, as SQLite's own file layer does.
type readerFiles struct{ vfs.VFSFilename }

func (r readerFiles) OpenFilename(name *vfs.Filename, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	file, opened, err := r.VFSFilename.OpenFilename(name, flags)
	if err != nil && flags&vfs.OPEN_WAL != 0 {
		return r.VFSFilename.OpenFilename(name, flags&^(vfs.OPEN_READWRITE|vfs.OPEN_CREATE)|vfs.OPEN_READONLY)
	}
	return file, opened, err
}

func connect(path, mode string) (*sqlite3.Conn, error) {
	if files, ok := vfs.Find("os").(vfs.VFSFilename); ok {
		vfs.Register("reader", readerFiles{files})
		mode += "&vfs=reader"
	}
	conn, err := sqlite3.OpenFlags("file:"+url.PathEscape(path)+"?"+mode, sqlite3.OPEN_READONLY|sqlite3.OPEN_URI)
	if err != nil {
		return nil, err
	}
	if err = conn.BusyTimeout(time.Second); err == nil {
		err = conn.Exec(`BEGIN; SELECT 1 FROM session LIMIT 1`)
	}
	if err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// each calls visit on every row of a query.
func (s store) each(query string, visit func(row *sqlite3.Stmt), args ...string) error {
	row, _, err := s.conn.Prepare(query)
	if err != nil {
		return err
	}
	defer closeRead(row)
	for i, arg := range args {
		if err := row.BindText(i+1, arg); err != nil {
			return err
		}
	}
	for row.Step() {
		visit(row)
	}
	return row.Err()
}

func openCodeSessions(path string) (refs []Ref, err error) {
	err = withStore(path, func(s store) error {
		return s.each(`SELECT id, directory, time_updated, parent_id FROM session ORDER BY time_updated DESC, id`, func(row *sqlite3.Stmt) {
			refs = append(refs, Ref{
				Agent: "opencode", Path: path, ID: row.ColumnText(0), Dir: row.ColumnText(1),
				Modified: millis(row.ColumnInt64(2)), unlisted: row.ColumnText(3) != "",
			})
		})
	})
	return refs, err
}

// rootQuery climbs from a subagent's session to the user's. UNION ends a chain that runs in a circle.
const rootQuery = `WITH RECURSIVE chain(id) AS (SELECT ?1 UNION SELECT parent_id FROM session JOIN chain USING (id))
	SELECT id, directory, time_updated, revert FROM session WHERE id IN chain AND parent_id IS NULL`

// readStore reads the root of ref's session, and returns that. A session that is not stored yet is empty.
func (r *openCodeReader) readStore(ref Ref) (Ref, error) {
	err := withStore(ref.Path, func(s store) error {
		root := ""
		err := s.each(rootQuery, func(row *sqlite3.Stmt) {
			root, r.undone = row.ColumnText(0), gjson.Get(row.ColumnText(3), "messageID").Str
			ref = Ref{Agent: ref.Agent, Path: ref.Path, ID: root, Dir: row.ColumnText(1), Modified: millis(row.ColumnInt64(2))}
		}, ref.ID)
		if err != nil || root == "" {
			return err
		}
		return r.readMessages(s, root)
	})
	return ref, err
}

// readMessages holds the data of one message at a time. Parts are sorted without theirs, which is mostly tools' output.
func (r *openCodeReader) readMessages(s store, session string) error {
	rows := map[string][]int64{}
	err := s.each(`SELECT message_id, rowid FROM part WHERE session_id = ?1 ORDER BY id`, func(row *sqlite3.Stmt) {
		message := row.ColumnText(0)
		rows[message] = append(rows[message], row.ColumnInt64(1))
	}, session)
	if err != nil {
		return err
	}
	part, _, err := s.conn.Prepare(`SELECT data FROM part WHERE rowid = ?1`)
	if err != nil {
		return err
	}
	defer closeRead(part)
	var failure error
	err = s.each(`SELECT id, data FROM message WHERE session_id = ?1 ORDER BY time_created, id`, func(row *sqlite3.Stmt) {
		id := row.ColumnText(0)
		var parts []gjson.Result
		for _, rowid := range rows[id] {
			if failure = cmp.Or(failure, part.BindInt64(1, rowid)); part.Step() {
				if data := part.ColumnRawText(0); r.opts.Work || !isToolOutput(data) {
					parts = append(parts, gjson.ParseBytes(data))
				}
			}
			failure = cmp.Or(failure, part.Reset())
		}
		r.message(id, gjson.Parse(row.ColumnText(1)), parts)
	}, session)
	return cmp.Or(failure, err)
}

// isToolOutput spots, from its first fields, a finished tool call that holds no words of the user's.
func isToolOutput(part []byte) bool {
	head := string(part[:min(len(part), 256)])
	return gjson.Get(head, "state.status").Str == "completed" && cmp.Or(gjson.Get(head, "tool").Str, "question") != "question"
}
