package session

import (
	"cmp"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
)

func identifyCodex(head []byte) (Ref, bool) {
	for record := range headRecords(head) {
		switch kind, payload := record.Get("type").Str, record.Get("payload"); {
		case kind == "session_meta":
			return Ref{ID: payload.Get("id").Str, Dir: payload.Get("cwd").Str, unlisted: isCodexSubagent(payload)}, true
		case (kind == "event_msg" || kind == "response_item") && payload.IsObject():
			return Ref{}, true
		case kind == "" && record.Get("id").Str != "" && record.Get("timestamp").Exists() && record.Get("instructions").Exists():
			return Ref{ID: record.Get("id").Str}, true
		}
	}
	return Ref{}, false
}

func isCodexSubagent(meta gjson.Result) bool {
	return meta.Get("thread_source").Str == "subagent" || meta.Get("source.subagent").Exists()
}

// rolloutID returns the thread's id from a name such as rollout-2026-01-05T09-00-00-ID.jsonl, or "".
func rolloutID(name string) string {
	const lead = len("rollout-2006-01-02T15-04-05-")
	stem, ok := strings.CutSuffix(strings.TrimSuffix(name, ".zst"), ".jsonl")
	if !ok || !strings.HasPrefix(stem, "rollout-") || len(stem) <= lead {
		return ""
	}
	return stem[lead:]
}

// rollouts yields the id and path of each rollout under Codex's home, the last started first, then the archived ones.
func rollouts(home string) iter.Seq2[string, string] {
	return func(yield func(id, path string) bool) {
		_ = walkRollouts(filepath.Join(home, "sessions"), 3, yield) && walkRollouts(filepath.Join(home, "archived_sessions"), 0, yield)
	}
}

func walkRollouts(dir string, depth int, yield func(id, path string) bool) bool {
	entries, _ := os.ReadDir(dir) // no folder, no sessions
	for _, entry := range slices.Backward(entries) {
		path := filepath.Join(dir, entry.Name())
		if id := rolloutID(entry.Name()); id != "" {
			if !yield(id, path) {
				return false
			}
		} else if depth > 0 && entry.IsDir() && !walkRollouts(path, depth-1, yield) {
			return false
		}
	}
	return true
}

// listCodex opens no file: all projects share the folders, and a caller mostly wants the last changed few.
func listCodex(env agents.Env, _ string) (refs []Ref) {
	for id, path := range rollouts(agents.Codex.Home(env)) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			refs = append(refs, Ref{ID: id, Path: path, Modified: info.ModTime()})
		}
	}
	return refs
}

// completeCodex reads the start of the first record, whose long prompts come after the folder and the source.
func completeCodex(ref Ref) Ref {
	for _, size := range [...]int64{2 << 10, headSize} {
		head, _, _ := readHead(ref.Path, size) // what cannot be read has no format
		own, ok := identifyCodex(head)
		ref.Dir, ref.unlisted = own.Dir, own.unlisted || !ok
		if own.Dir != "" && gjson.GetBytes(head, "payload.source").Exists() {
			break
		}
	}
	return ref
}

// findRollout looks for a thread beside another's file, then in the home that holds that file.
func findRollout(id, near string) (found string) {
	match := func(other, path string) bool {
		if other == id && (found == "" || strings.HasSuffix(found, ".zst")) {
			found = path
		}
		return found == "" || strings.HasSuffix(found, ".zst")
	}
	dir := filepath.Dir(near)
	if near == "" || !walkRollouts(dir, 0, match) {
		return found
	}
	for range 4 {
		if name := filepath.Base(dir); name == "sessions" || name == "archived_sessions" {
			rollouts(filepath.Dir(dir))(match)
			break
		}
		dir = filepath.Dir(dir)
	}
	return found
}

func locateCodex(env agents.Env, id, hint string) string {
	if rolloutID(filepath.Base(hint)) == id {
		return hint
	}
	if hint != "" && !completeCodex(Ref{Path: hint}).unlisted {
		return hint
	}
	if path := findRollout(id, hint); path != "" {
		return path
	}
	for other, path := range rollouts(agents.Codex.Home(env)) {
		if other == id {
			return path
		}
	}
	return ""
}

// inheritCodex reads the parent up to the fork, since a fork copies nothing.
func inheritCodex(child Ref, link Event, load loadParent) []Event {
	path := findRollout(link.Text, child.Path)
	before, _ := strconv.ParseInt(link.ID, 10, 64) // no number, nothing shared
	if cmp.Or(path, child.Path) == child.Path || before <= 0 {
		return nil
	}
	return load(path, before)
}
