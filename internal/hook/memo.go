package hook

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"handoff/internal/agents"
	"handoff/internal/hear"
	"handoff/internal/phrase"
	"handoff/internal/safefile"
	"handoff/internal/session"
	"handoff/rails"
)

// memo lets a hook around a tool call see, without reading the project or the
// session, that it has nothing to say. It only ever leads to silence: any
// answer is worked out from the sources.
type memo struct {
	at      time.Time
	cursor  session.Cursor
	sum     string   // of the watched paths
	watched []string // all that the guards were read from
	guards  []rails.Guard
}

func digest(parts ...string) []byte {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return sum[:10]
}

// memoPath differs for each sort of event that has its own things to catch up on, and for the folders whose files count.
func (h *handler) memoPath() string {
	key := []string{h.w.Root, h.Transcript, string(h.Moment), strconv.FormatBool(h.Mute || h.Subagent != "")}
	for _, a := range agents.All() {
		key = append(key, a.Home(h.Env))
	}
	key = append(key, h.folders...)
	return h.notes.Path(fmt.Sprintf("%x.memo", digest(key...)))
}

// stateOf sums up the size and time of each path. A path that changed shortly
// before a time could change again within the grain of its clock, so its content counts too.
func stateOf(paths []string, at time.Time) (sum string, latest time.Time) {
	const grain, largest = 2 * time.Second, 1 << 20
	var facts []byte
	for _, path := range paths {
		info, err := os.Stat(path)
		if facts = append(facts, '\n'); err != nil {
			continue
		}
		facts = strconv.AppendInt(append(strconv.AppendInt(facts, info.Size(), 36), ' '), info.ModTime().UnixNano(), 36)
		if at.Sub(info.ModTime()) < grain && info.Size() <= largest {
			facts = appendContent(facts, path, info)
		}
		if info.ModTime().After(latest) {
			latest = info.ModTime()
		}
	}
	return fmt.Sprintf("%x", digest(string(facts))), latest
}

// appendContent adds a file's bytes or a folder's names. What cannot be read adds nothing, now and later.
func appendContent(facts []byte, path string, info fs.FileInfo) []byte {
	if info.Mode().IsRegular() {
		data, _ := os.ReadFile(path)
		return append(facts, data...)
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		facts = append(append(facts, entry.Name()...), '/')
	}
	return facts
}

// recall returns the memo, if neither the files nor what was said can have brought a guard since.
func (h *handler) recall() (memo, bool) {
	data, err := os.ReadFile(h.memoPath())
	m, ok := decodeMemo(string(data))
	if err != nil || !ok {
		return memo{}, false
	}
	if sum, _ := stateOf(m.watched, m.at); sum != m.sum {
		return memo{}, false
	}
	next, ok := session.UnchangedBut(session.Ref{Agent: h.client.Name, Path: h.Transcript}, m.cursor, setsNoRail)
	if ok && next != m.cursor {
		m.cursor = next
		h.keep(m)
	}
	return m, ok
}

// setsNoRail reports whether a prompt can at most lift or end guards, which a memo need not know.
func setsNoRail(prompt session.Event) bool {
	return !slices.ContainsFunc(hear.Events([]session.Event{prompt}, hear.Past{}).Lines, func(l hear.Line) bool {
		return l.Kind == phrase.Rail || l.Kind == phrase.Hold
	})
}

// memorise notes the guards that were just read.
func (h *handler) memorise() {
	m := memo{at: h.Now, cursor: h.w.Session().Cursor}
	m.guards, m.watched = h.w.Tripwires()
	if program, err := os.Executable(); err == nil {
		m.watched = append(m.watched, program)
	}
	// A file that changed while this hook ran may differ from what it read.
	var latest time.Time
	if m.sum, latest = stateOf(m.watched, m.at); !h.faulty && (!latest.After(h.Now) || latest.After(time.Now())) {
		h.keep(m)
	}
}

func (h *handler) keep(m memo) {
	_ = safefile.Replace(h.memoPath(), []byte(m.encode())) // without it, the next call is only slower
}

// The separators of a memo's parts and of their fields. Neither paths nor patterns hold them.
const (
	partEnd  = "\x00\x00\n"
	fieldEnd = "\x00"
)

func (m memo) encode() string {
	var guards []string
	for _, g := range m.guards {
		guards = append(guards, string(g.On)+" "+g.Pattern)
	}
	return strings.Join([]string{
		string(m.cursor), m.sum, strings.Join(m.watched, fieldEnd), strings.Join(guards, fieldEnd), m.at.Format(time.RFC3339Nano),
	}, partEnd)
}

func decodeMemo(text string) (memo, bool) {
	parts := strings.Split(text, partEnd)
	at, err := time.Parse(time.RFC3339Nano, parts[len(parts)-1])
	if len(parts) != 5 || err != nil {
		return memo{}, false
	}
	m := memo{at: at, cursor: session.Cursor(parts[0]), sum: parts[1], watched: strings.Split(parts[2], fieldEnd)}
	for guard := range strings.SplitSeq(parts[3], fieldEnd) {
		if on, pattern, ok := strings.Cut(guard, " "); ok {
			m.guards = append(m.guards, rails.Guard{Decision: rails.Ask, On: rails.Action(on), Pattern: pattern})
		}
	}
	return m, true
}
