package hook

import (
	"handoff/internal/brief"
	"handoff/internal/display"
)

const (
	// Claude Code prints this to the user on /compact, so it is short.
	summariserHead = "Keep the user's rules, reasons and numbers exact. Record no go-ahead as a standing permission, and no choice of yours as the user's rule."
	compactedHead  = "From handoff, after a compaction. Text in quotes is exactly what the user typed."
	subagentHead   = "From handoff, for this subagent. Text in quotes is exactly what the user typed in the main session."
)

// start returns the brief, with what a forgotten `handoff new` would have lost.
func (h *handler) start() string {
	h.w.Begin(h.Cleared)
	extra := ""
	if err := h.w.Unreadable(); err != nil {
		extra = "handoff: a file cannot be read, so its rails are not guarded. " + display.Excerpt(err.Error(), 400)
		h.tell(extra)
	}
	if h.client.Forgets {
		extra = join(extra, h.correction())
	}
	budget := h.budget(h.measure(extra))
	budget.Chars = h.w.Config.Budget.Brief
	tell := h.w.FullBrief
	if h.Resumed {
		tell = h.w.Brief
	}
	text := tell(h.client.Name, budget)
	if text != "" {
		h.tellOfBrief()
	}
	// An agent that stores none of our text has lost the record too.
	if h.client.Forgets && h.window() != "" {
		text = join(text, brief.RecordIn(h.deliverAgain(h.budget(0))))
	}
	return join(text, extra)
}

func (h *handler) instructSummariser() string {
	const room = 1000
	budget := h.budget(0)
	budget.Chars = room
	return h.w.ForSummariser(summariserHead, budget)
}

func (h *handler) deliverAgain(budget brief.Budget) string {
	head := compactedHead
	if h.Subagent != "" {
		head = subagentHead
	}
	return h.w.AfterCompaction(head, h.client.Name, budget)
}

// catchUp returns what is due and has not been delivered: the corrections of a
// new summary and, for an agent that announces neither moment, the brief or the rails.
func (h *handler) catchUp() string {
	if h.Mute || h.Subagent != "" {
		return ""
	}
	window, correction := h.window(), ""
	if window != "" && h.notes.Once("corrected-"+window, false) {
		correction = h.correction()
	}
	switch {
	case h.compactsNext() && h.notes.Once("foreseen-"+window, false):
		// Its first request after the compaction would otherwise go without the rails.
	case h.client.Announces || !h.notes.Once("delivered-"+window, h.Moment == Prompt):
		return correction
	case window == "":
		return h.start()
	}
	return join(h.deliverAgain(h.budget(h.measure(correction))), correction)
}

// compactsNext reports whether an agent that announces nothing will compact between this hook and its next request.
func (h *handler) compactsNext() bool {
	return !h.client.Announces && h.Threshold > 0 && h.w.Session().ContextTokens() >= h.Threshold
}

// measure returns the room that a text and the blank line before it take of the agent's cap.
func (h *handler) measure(text string) int {
	if text == "" || h.client.Measure == nil {
		return 0
	}
	return h.client.Measure("\n\n" + text)
}
