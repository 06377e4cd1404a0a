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

// rollout is one file of a thread. Editing an earlier prompt starts another, which takes over.
type rollout struct {
	thread, id string // the same for a thread's first file
	path       string
}

// rolloutAt reads a name such as rollout-2026-01-05T09-00-00-THREAD_ID.jsonl, where _ID may be missing.
func rolloutAt(path string) (r rollout, ok bool) {
	const lead = len("rollout-2006-01-02T15-04-05-")
	stem, ok := strings.CutSuffix(strings.TrimSuffix(filepath.Base(path), ".zst"), ".jsonl")
	if !ok || !strings.HasPrefix(stem, "rollout-") || len(stem) <= lead {
		return rollout{}, false
	}
	thread, id, _ := strings.Cut(stem[lead:], "_")
	return rollout{thread, cmp.Or(id, thread), path}, true
}

// rollouts yields those under Codex's home, the last started first, then the archived ones.
func rollouts(home string) iter.Seq[rollout] {
	return func(yield func(rollout) bool) {
		_ = walkRollouts(filepath.Join(home, "sessions"), 3, yield) && walkRollouts(filepath.Join(home, "archived_sessions"), 0, yield)
	}
}

func walkRollouts(dir string, depth int, yield func(rollout) bool) bool {
	entries, _ := os.ReadDir(dir) // no folder, no sessions
	for _, entry := range slices.Backward(entries) {
		path := filepath.Join(dir, entry.Name())
		if r, ok := rolloutAt(path); ok {
			if !yield(r) {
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
	latest := map[string]string{} // by thread
	for r := range rollouts(agents.Codex.Home(env)) {
		latest[r.thread] = cmp.Or(latest[r.thread], r.id)
		if info, err := os.Stat(r.path); err == nil && info.Mode().IsRegular() && r.id == latest[r.thread] {
			refs = append(refs, Ref{ID: r.thread, Path: r.path, Modified: info.ModTime()})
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

// findRollout looks for a rollout beside a file, then in the home that holds that file.
func findRollout(near string, wanted func(rollout) bool) (found string) {
	match := func(r rollout) bool {
		if wanted(r) && (found == "" || strings.HasSuffix(found, ".zst")) {
			found = r.path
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
	if r, _ := rolloutAt(hint); r.thread == id {
		return hint
	}
	if hint != "" && !completeCodex(Ref{Path: hint}).unlisted {
		return hint
	}
	if path := findRollout(hint, func(r rollout) bool { return r.thread == id }); path != "" {
		return path
	}
	for r := range rollouts(agents.Codex.Home(env)) {
		if r.thread == id {
			return r.path
		}
	}
	return ""
}

// inheritCodex reads the parent up to the fork or the edited prompt, since neither copies anything.
func inheritCodex(child Ref, link Event, load loadParent) []Event {
	path := findRollout(child.Path, func(r rollout) bool { return r.id == link.Text })
	before, _ := strconv.ParseInt(link.ID, 10, 64) // no number, nothing shared
	if cmp.Or(path, child.Path) == child.Path || before <= 0 {
		return nil
	}
	return load(path, before)
}
