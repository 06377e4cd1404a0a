package session

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
)

func identifyGemini(head []byte) (Ref, bool) {
	for record := range headRecords(head) {
		if id := record.Get("sessionId").Str; id != "" && record.Get("projectHash").Exists() && !record.Get("messages").Exists() {
			return Ref{ID: id, unlisted: record.Get("kind").Str == "subagent"}, true
		}
	}
	return Ref{}, false
}

func listGemini(env agents.Env, root string) (refs []Ref) {
	// A folder is named in the list of projects, or in a file of its own, or by a hash of the path.
	dirs := map[string]string{fmt.Sprintf("%x", sha256.Sum256([]byte(root))): root}
	projects, _, _ := readHead(filepath.Join(agents.Gemini.Home(env), "projects.json"), maxLine)
	gjson.GetBytes(projects, "projects").ForEach(func(dir, folder gjson.Result) bool {
		dirs[folder.Str] = dir.Str
		return true
	})
	tmp := filepath.Join(agents.Gemini.Home(env), "tmp")
	folders, _ := os.ReadDir(tmp) // no folder, no sessions
	for _, folder := range folders {
		dir := dirs[folder.Name()]
		if own, _, _ := readHead(filepath.Join(tmp, folder.Name(), ".project_root"), headSize); len(own) > 0 {
			dir = strings.TrimSpace(string(own))
		}
		if !(Scope{Root: root}).holds(dir) {
			continue
		}
		for _, ref := range filesIn(filepath.Join(tmp, folder.Name(), "chats"), ".jsonl") {
			// The name ends in the start of the id.
			ref.ID, ref.Dir = strings.TrimSuffix(ref.Path[strings.LastIndexByte(ref.Path, '-')+1:], ".jsonl"), dir
			refs = append(refs, ref)
		}
	}
	return refs
}

func completeGemini(ref Ref) Ref {
	head, _, _ := readHead(ref.Path, 2<<10) // what cannot be read has no format
	own, ok := identifyGemini(head)
	if ref.unlisted = own.unlisted || !ok; ok {
		ref.ID = own.ID
	}
	return ref
}

// locateGemini finds a session by its id. On resuming, the client names a new
// file beside the real one, with the same id and no talk; only the folder shows that.
func locateGemini(env agents.Env, id, hint string) string {
	suffix := "-" + id[:min(len(id), 8)] + ".jsonl"
	var files []Ref
	if hint != "" {
		files = filesIn(filepath.Dir(hint), suffix)
	}
	if len(files) == 1 && files[0].Path == hint {
		return hint
	}
	if len(files) == 0 {
		files = slices.DeleteFunc(listGemini(env, ""), func(ref Ref) bool { return !strings.HasSuffix(ref.Path, suffix) })
	}
	slices.SortStableFunc(files, lastChangedFirst)
	found := ""
	for _, file := range files {
		head, _, _ := readHead(file.Path, headSize) // what cannot be read has no id
		if own, _ := identifyGemini(head); own.ID != id {
			continue
		}
		if found = file.Path; len(head) == headSize || hasGeminiTalk(head) {
			break
		}
	}
	return found
}

func hasGeminiTalk(head []byte) (found bool) {
	for line := range bytes.Lines(head) {
		// A damaged line holds no talk.
		_ = geminiDecoder{}.decode(trimLine(string(line)), func(e Event) { found = found || e.Kind == Typed || e.Kind == Summary })
	}
	return found
}
