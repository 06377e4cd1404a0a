package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/tidwall/gjson"

	"handoff/internal/agents"
	"handoff/internal/hook"
	"handoff/internal/session"
	"handoff/rails"
)

const maxPayload = 64 << 20

// Decode reads a hook's payload. The event has no moment if we have no part in
// it. With an error, it still holds the folder if the payload names one.
func (a Agent) Decode(stdin io.Reader, env agents.Env) (hook.Event, error) {
	data, err := io.ReadAll(io.LimitReader(stdin, maxPayload+1))
	if err != nil {
		return hook.Event{}, fmt.Errorf("cannot read the payload: %w; pipe it to standard input", err)
	}
	if len(data) > maxPayload {
		_, _ = io.Copy(io.Discard, stdin) // an agent takes a broken pipe for a failed hook
		return hook.Event{}, fmt.Errorf("the payload is over %d MiB, so this call went unchecked; have the agent work in smaller pieces", maxPayload>>20)
	}
	data = bytes.TrimPrefix(data, []byte(bom))
	// gjson's own check has no limit on depth, and a stack overflow cannot be recovered.
	if !json.Valid(data) {
		return hook.Event{}, errors.New("the payload is not JSON; " + reinstall)
	}
	e, err := a.decode(gjson.ParseBytes(data), env)
	if err == nil && e.Moment != "" {
		e.Transcript = session.Locate(env, cmp.Or(e.Caller, a.Name), e.Session, e.Transcript).Path
	}
	if e.Moment == hook.TurnEnd {
		e.NotesRequest = notesRequest(a.program())
	}
	return e, err
}

const reinstall = "run `handoff init` to repair the hooks, or upgrade handoff"

// Encode returns what the hook prints, which is nothing for the zero answer.
func (a Agent) Encode(e hook.Event, answer hook.Answer) []byte { return a.encode(e, answer) }

// decode reads the fields that all agents share.
func (h commandHooks) decode(payload gjson.Result) (hook.Event, error) {
	name := payload.Get("hook_event_name").Str
	e := hook.Event{
		Moment:     h.moment(name),
		Session:    payload.Get("session_id").Str,
		Transcript: payload.Get("transcript_path").Str,
		Dir:        payload.Get("cwd").Str,
		Subagent:   payload.Get("agent_id").Str,
	}
	if name == "" {
		return e, errors.New("the payload names no event; " + reinstall)
	}
	if e.Moment == hook.Prompt {
		e.Typed = session.OwnWords(payload.Get("prompt").Str)
	}
	if e.Moment == hook.TurnEnd {
		e.Continued, e.Mute = payload.Get("stop_hook_active").Bool(), payload.Get("permission_mode").Str == "plan"
	}
	if source := payload.Get("source").Str; e.Moment == hook.Start {
		e.Resumed, e.Cleared = source == "resume" || source == "fork", source == "clear"
		if source == "compact" {
			e.Moment = hook.Compacted
		}
	}
	return e, nil
}

// encode answers in the JSON that most agents share.
func (h commandHooks) encode(e hook.Event, answer hook.Answer) []byte {
	if e.Moment == hook.Compacted {
		e.Moment = hook.Start
	}
	return newReply(h.name(e.Moment), e, answer).bytes()
}

// stops is false for any decision that might be taken for a permission.
func stops(d rails.Decision) bool { return d == rails.Ask || d == rails.Deny }

// reply is the JSON that the agents with command hooks read.
type reply struct {
	Notice   string        `json:"systemMessage,omitempty"`
	Specific specificReply `json:"hookSpecificOutput,omitzero"`
	// Gemini CLI takes the decision here. At the end of a turn, a block starts another.
	Decision rails.Decision `json:"decision,omitempty"`
	Reason   string         `json:"reason,omitempty"`
}

type specificReply struct {
	Event    string         `json:"hookEventName"`
	Context  string         `json:"additionalContext,omitempty"`
	Decision rails.Decision `json:"permissionDecision,omitempty"`
	Reason   string         `json:"permissionDecisionReason,omitempty"`
}

// newReply returns the reply to an event that has the given name in its agent's protocol.
func newReply(name string, e hook.Event, answer hook.Answer) reply {
	r := reply{Notice: answer.Notice}
	if !e.Mute {
		r.Specific.Context = answer.Context
	}
	if e.Moment == hook.Tool && stops(answer.Decision) {
		r.Specific.Decision, r.Specific.Reason = answer.Decision, answer.Reason
	}
	if answer.Request != "" {
		r.Decision, r.Reason = "block", answer.Request
	}
	if r.Specific != (specificReply{}) {
		r.Specific.Event = name
	}
	return r
}

func (r reply) bytes() []byte {
	if r == (reply{}) {
		return nil
	}
	return append(marshal(r), '\n')
}

// marshal is for our own types, which cannot fail. It leaves <, > and & readable.
func marshal(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSpace(out.Bytes())
}
