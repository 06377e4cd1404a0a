package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"handoff/internal/cost"
	"handoff/internal/display"
	"handoff/internal/health"
	"handoff/internal/safefile"
)

// statusPayload is what Claude Code sends to a status-line command.
type statusPayload struct {
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Cwd        string `json:"cwd"`
	Workspace  struct {
		Dir string `json:"current_dir"`
	} `json:"workspace"`
	Context struct {
		Window int `json:"context_window_size"`
		Usage  struct {
			Input      int `json:"input_tokens"`
			CacheWrite int `json:"cache_creation_input_tokens"`
			CacheRead  int `json:"cache_read_input_tokens"`
			Output     int `json:"output_tokens"`
		} `json:"current_usage"`
	} `json:"context_window"`
}

// readStatusPayload gives up on a pipe that stays silent: a prompt must not hang.
func readStatusPayload(stdin io.Reader) statusPayload {
	const patience, limit = 200 * time.Millisecond, 1 << 20
	if stdin == nil || isDevice(stdin) {
		return statusPayload{}
	}
	read := make(chan statusPayload, 1)
	go func() {
		var payload statusPayload
		_ = json.NewDecoder(io.LimitReader(stdin, limit)).Decode(&payload) // what is not understood stays empty
		read <- payload
	}()
	select {
	case payload := <-read:
		return payload
	case <-time.After(patience):
		return statusPayload{}
	}
}

func (s statusPayload) dir() string {
	dir := cmp.Or(s.Workspace.Dir, s.Cwd)
	if !safefile.IsDir(dir) {
		return "."
	}
	return dir
}

func (s statusPayload) live() health.Live {
	u := s.Context.Usage
	return health.Live{Session: s.Session, Transcript: s.Transcript, Tokens: u.Input + u.CacheWrite + u.CacheRead + u.Output, Window: s.Context.Window}
}

func (in *invocation) printStatusLine(r *statusReport) {
	out, g := in.out, r.Gauge
	var parts []string
	add := func(text styled) { parts = append(parts, string(text)) }
	switch {
	case g.Tokens > 0:
		text := "context " + display.Tokens(g.Tokens)
		if g.Limit() > 0 {
			text += "/" + display.Tokens(g.Limit())
		}
		if g.Level() == cost.Due {
			text += ", hand off"
		}
		add(out.colour(levelColour(g.Level()), text))
	case r.LiveSessions > 0:
		add(styled(fmt.Sprintf("%d live sessions", r.LiveSessions)))
	}
	switch {
	case r.Stale:
		add(out.colour(yellow, "handoff stale, "+display.Count(*r.CommitsBehind, "commit")+" behind"))
	case r.CommitsBehind != nil && *r.CommitsBehind > 0:
		add(styled("handoff " + display.Count(*r.CommitsBehind, "commit") + " behind"))
	case r.Written != nil:
		add(styled("handoff " + display.Ago(in.Now.Sub(*r.Written))))
	case r.Missing:
		add("no handoff")
	default:
		add(out.colour(yellow, "handoff unreadable"))
	}
	add(styled(display.Count(r.Rails, "rail")))
	if r.Permissions > 0 {
		add(styled(display.Count(r.Permissions, "permission")))
	}
	out.line("%s", styled(strings.Join(parts, " · ")))
}
