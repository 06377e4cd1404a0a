package e2e

import (
	"cmp"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func geminiSettings(compressAt float64) string {
	return encode(object{
		"security": object{"auth": object{"selectedType": "gemini-api-key"}},
		"privacy":  object{"usageStatisticsEnabled": false},
		"general":  object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"tools":    object{"useRipgrep": false},
		"model":    object{"name": "gemini-2.5-pro", "compressionThreshold": compressAt},
	})
}

func gemini() client {
	shell := func(command string) reply { return reply{tool: "run_shell_command", input: object{"command": command}} }
	return client{
		name: "gemini", pkg: "@google/gemini-cli", api: geminiAPI,
		configure: func(w *world) {
			w.env = append(w.env, "GOOGLE_GEMINI_BASE_URL="+w.url, "GEMINI_API_KEY=dummy", "GEMINI_CLI_NO_RELAUNCH=true")
			w.write(filepath.Join(w.home, ".gemini", "trustedFolders.json"), encode(object{w.dir: "TRUST_FOLDER"}))
			w.write(filepath.Join(w.home, ".gemini", "settings.json"), geminiSettings(0.5))
		},
		turn: func(prompt string, resume bool) []string {
			args := []string{"--yolo", "-p", prompt}
			if resume {
				args = append(args, "--resume", "latest")
			}
			return args
		},
		skill: func(w *world, script ...reply) exchange {
			return w.say("Write a handoff.", append([]reply{{tool: "activate_skill", input: object{"name": "handoff"}}}, script...)...)
		},
		// It keeps the last 30% of the conversation, which the log must fill.
		compact: func(w *world) exchange { return w.overflow(pastedLog(40_000), 700_000) },
		shell:   shell,
		shellIn: func(dir, command string) reply {
			return reply{tool: "run_shell_command", input: object{"command": command, "dir_path": dir}}
		},
		replace: func(path, old, with string) []reply {
			return []reply{{tool: "replace", input: object{"file_path": path, "instruction": "Change a line.", "old_string": old, "new_string": with}}}
		},
	}
}

// No hook runs between a compression at the start of a turn and the request after it.
func TestGeminiHasTheRuleStraightAfterACompression(t *testing.T) {
	t.Parallel()
	w := newWorld(t, gemini())
	w.install()
	w.say(rule)
	w.say(pastedLog(100_000))
	w.say("Check the totals.", reply{text: "They add up.", tokens: 30_000})
	// On resuming, the client estimates the size from the text, which the log puts over this share.
	w.write(filepath.Join(w.home, ".gemini", "settings.json"), geminiSettings(0.02))
	seen := w.say("Carry on.").first(t, working)
	wantText(t, "after the compression", seen, w.summary)
	wantText(t, "after the compression", seen, rule)
}

func TestGeminiRetryIsNotHeard(t *testing.T) {
	t.Parallel()
	w := newWorld(t, gemini())
	deny := `grep -q '"stop_hook_active":true' || echo '{"decision":"deny","reason":"` + rule + `"}'`
	w.write(".gemini/settings.json", encode(object{"hooks": object{"AfterAgent": []object{{"hooks": []object{{"type": "command", "command": deny}}}}}}))
	wantText(t, "from the hook", w.sees("Sort the invoices."), rule)
	if typed := w.handoff("recall"); strings.Count(typed, "Sort the invoices.") != 1 || strings.Contains(typed, rule) {
		t.Errorf("the session holds:\n%s", typed)
	}
}

// geminiAPI is Google's Generative Language API.
func geminiAPI(w http.ResponseWriter, r *http.Request, body gjson.Result, ask func(purpose) reply) {
	p := aside
	switch _, method, _ := strings.Cut(r.URL.Path, ":"); {
	case method == "countTokens":
		_, _ = io.WriteString(w, `{"totalTokens":500}`) // a client that has gone fails its test
		return
	case method == "streamGenerateContent":
		p = working
	case method != "generateContent":
		http.NotFound(w, r)
		return
	case strings.Contains(allText(body.Get("systemInstruction")), "state_snapshot"):
		p = summary
	}
	next := ask(p)
	part := object{"text": next.text}
	switch {
	case next.tool != "":
		part = object{"functionCall": object{"name": next.tool, "args": next.input}}
	case p == summary:
		part["text"] = "<state_snapshot>\n" + next.text + "\n</state_snapshot>"
	case body.Get("generationConfig.responseMimeType").Exists():
		part["text"] = "{}"
	}
	tokens := cmp.Or(next.tokens, 5000)
	answer := encode(object{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": tokens, "candidatesTokenCount": 20, "totalTokenCount": tokens + 20},
	})
	if p == working {
		stream(w, answer)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, answer) // as above
}
