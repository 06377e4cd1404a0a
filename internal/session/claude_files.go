package session

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
)

func identifyClaude(head []byte) (ref Ref, ok bool) {
	for record := range headRecords(head) {
		kind := record.Get("type").Str
		id := record.Get("sessionId").Str
		isLinked := id != "" || record.Get("parentUuid").Exists() || record.Get("leafUuid").Exists()
		isMessage := (kind == "user" || kind == "assistant") && record.Get("message").IsObject()
		if kind != "" && isLinked || isMessage || kind == "file-history-snapshot" {
			ok, ref.ID, ref.Dir = true, cmp.Or(ref.ID, id), record.Get("cwd").Str
		}
		if ref.Dir != "" {
			break
		}
	}
	return ref, ok
}

// ClaudeProject returns the folder in which Claude Code keeps what it knows of a directory.
func ClaudeProject(e agents.Env, dir string) string {
	return filepath.Join(agents.Claude.Home(e), "projects", claudeFolder(dir))
}

func claudeFolder(dir string) string {
	var name strings.Builder
	for _, unit := range utf16.Encode([]rune(dir)) {
		if 'a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9' {
			name.WriteByte(byte(unit))
		} else {
			name.WriteByte('-')
		}
	}
	// Longer names are cut here and get a hash.
	return name.String()[:min(name.Len(), 200)]
}

func listClaude(env agents.Env, root string) []Ref {
	projects, prefix := filepath.Split(ClaudeProject(env, root))
	if root == "" {
		projects, prefix = ClaudeProject(env, root), ""
	}
	var refs []Ref
	folders, _ := os.ReadDir(projects) // no folder, no sessions
	for _, folder := range folders {
		if !strings.HasPrefix(folder.Name(), prefix) {
			continue
		}
		for _, ref := range filesIn(filepath.Join(projects, folder.Name()), ".jsonl") {
			ref.ID = strings.TrimSuffix(filepath.Base(ref.Path), ".jsonl")
			if folder.Name() == prefix {
				ref.Dir = root // unless the file itself says otherwise
			}
			if !strings.HasPrefix(ref.ID, "agent-") {
				refs = append(refs, ref)
			}
		}
	}
	return refs
}

// completeClaude leaves a file that tells nothing as it was listed.
func completeClaude(ref Ref) Ref {
	if own, err := Identify(ref.Path); err == nil {
		ref.ID, ref.Dir = cmp.Or(ref.ID, own.ID), cmp.Or(own.Dir, ref.Dir)
	}
	// A session that enters a worktree moves to that one's folder, and its first records still name the old one.
	if filepath.Base(filepath.Dir(ref.Path)) != claudeFolder(ref.Dir) {
		ref.Dir = cmp.Or(lastValue(ref.Path, "relocatedCwd"), ref.Dir)
	}
	return ref
}

// ClaudeModel returns the model that last answered in a transcript of Claude Code, or "".
func ClaudeModel(transcript string) string { return lastValue(transcript, "message.model") }

// lastValue returns the text at a key in the last record that has it. Most often that is near the end.
func lastValue(path, key string) (value string) {
	file, info, err := openRegular(path)
	if err != nil {
		return ""
	}
	defer closeRead(file)
	name := `"` + key[strings.LastIndexByte(key, '.')+1:] + `"`
	for _, from := range slices.Compact([]int64{max(info.Size()-headSize, 0), 0}) {
		// What cannot be read holds no value.
		_, _ = scanLines(io.NewSectionReader(file, from, info.Size()-from), func(line string, _ int64) {
			if !strings.HasPrefix(line, "{") || !strings.Contains(line, name) {
				return
			}
			if text := gjson.Get(line, key).Str; text != "" && text != claudeItself {
				value = strings.Clone(text)
			}
		})
		if value != "" {
			break
		}
	}
	return value
}

// inheritClaude looks beside the fork, since the folder that the link names may have moved.
func inheritClaude(child Ref, link Event, load loadParent) []Event {
	name := link.Text[strings.LastIndexAny(link.Text, `/\`)+1:]
	if name == "" || name == filepath.Base(child.Path) {
		return nil
	}
	events := load(filepath.Join(filepath.Dir(child.Path), name), 0)
	return events[:max(0, slices.IndexFunc(events, func(e Event) bool { return e.Kind == Summary && e.ID == link.ID }))]
}
