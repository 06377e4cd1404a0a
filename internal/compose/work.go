package compose

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"handoff/handoff"
	"handoff/internal/markdown"
	"handoff/internal/redact"
	"handoff/internal/session"
	"handoff/internal/shell"
)

// SessionOptions returns how a session is read for [New].
func SessionOptions() session.Options {
	wanted := map[string]bool{} // the same checks run again and again, and are costly to parse
	return session.Options{Work: true, WantOutput: func(command string) bool {
		if wanted[command] {
			return true
		}
		_, _, ok := shell.Check(command)
		if ok {
			wanted[strings.Clone(command)] = true
		}
		return ok || opensPullRequest(command)
	}}
}

const (
	maxChecks  = 5
	editedLead = "Edited: "
	planLead   = "Plan: "
)

func (c *composer) writeCommands() {
	checks, notes := c.checks(), c.notes(handoff.Commands)
	if len(checks) > 0 && (!c.hasNews() || c.Behind) && len(notes) == 0 {
		return
	}
	items := slices.Concat(notes, checks)
	for _, old := range c.doc.Items(handoff.Commands) {
		command, _, _ := strings.Cut(old.Markdown, ": ")
		repeated := slices.ContainsFunc(items, func(item handoff.Item) bool { return strings.HasPrefix(item.Markdown+": ", command+": ") })
		if isExtracted(old) && !repeated && len(items) < 2*maxChecks && (len(items) < len(notes)+maxChecks || !isCheck(old)) {
			items = append(items, old)
		}
	}
	if len(notes)+len(checks) > 0 {
		c.replace(handoff.Commands, isExtracted, items)
	}
}

// isCheck tells a command with its result from one that notes gave.
func isCheck(item handoff.Item) bool {
	_, result, _ := strings.Cut(item.Text, "`: ")
	return slices.ContainsFunc([]string{"passed", "failed", "printed", "result unknown", "exit status"}, func(lead string) bool { return strings.HasPrefix(result, lead) })
}

// checks returns the last distinct checks with their results, newest first.
func (c *composer) checks() []handoff.Item {
	var items []handoff.Item
	var commands []string
	edited, parsed := false, map[string]bool{}
	for _, e := range slices.Backward(c.Session.Events) {
		if !edited {
			_, edited = c.editedPath(e)
		}
		if e.Kind != session.Run || e.Status == session.Refused || parsed[e.Text] {
			continue
		}
		check, masked, ok := shell.Check(e.Text)
		if !ok {
			continue
		}
		parsed[e.Text] = true
		if check = c.fromRoot(check); isRepeated(check, commands) || len(check) > 200 {
			continue
		}
		text := c.code(check, 200) + ": " + c.outcome(e, masked)
		if edited {
			text += "; files edited since"
		}
		commands, items = append(commands, check), append(items, c.said(handoff.Agent, e.Time, text+"."))
		if len(items) == maxChecks {
			break
		}
	}
	return within(items, 1000)
}

// isRepeated reports whether a check ran again later, alone or at the start of a chain.
func isRepeated(check string, later []string) bool {
	return slices.ContainsFunc(later, func(command string) bool { return command == check || strings.HasPrefix(command, check+" && ") })
}

// fromRoot shortens the paths in a command that start at the session's folder.
func (c *composer) fromRoot(command string) string {
	if len(c.Session.Dir) <= 1 {
		return command
	}
	// On Windows, a shell command may spell the folder with either slash.
	for _, dir := range []string{c.Session.Dir, strings.ReplaceAll(c.Session.Dir, `\`, "/")} {
		for _, quote := range []string{"", `"`, "'"} {
			command = strings.TrimPrefix(command, "cd "+quote+dir+quote+" && ")
			command = strings.ReplaceAll(command, " "+quote+dir+"/", " "+quote)
		}
	}
	return command
}

// outputLine matches a line that a program printed, by its shape: a bracketed
// label, a time of day, key=value pairs, a place in a file, a stack frame.
var outputLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:\[[^\]]+\]|[$>{}|✓✗×] |[{}]|at \S.*[:(]|File "|Traceback |--- |=== |npm (?:ERR|WARN)|(?:ok|FAIL|PASS|INFO|WARN|ERROR|DEBUG)\b\s*[:\t]|\S*(?:Error|Exception): |\S+\.\w+:\d+)` +
		`|^.{0,24}\b\d\d:\d\d:\d\d|\w=\S+ \w+=\S|^(?: {4}|\t)\s*[^-*\d\s]`)
})

// withoutOutput folds a message. If that is over limit characters and holds
// pasted output, only the last failure in the output, or its last line, stays.
// own counts the bytes that are not output.
func withoutOutput(message string, limit int) (text string, own int) {
	const leastOutput = 3 // lines
	type line struct {
		text   string
		output bool
	}
	var lines []line
	fenced, outputs, last, failure := false, 0, -1, -1
	for raw := range strings.Lines(message) {
		folded := markdown.Fold(raw)
		if strings.HasPrefix(folded, "```") && strings.Count(folded, "```") == 1 {
			fenced = !fenced
			continue
		}
		if folded == "" {
			continue
		}
		output := fenced || outputLine().MatchString(raw[:min(len(raw), 300)])
		if output {
			if outputs, last = outputs+1, len(lines); resultLines().failure.MatchString(folded[:min(len(folded), 300)]) {
				failure = last
			}
		} else {
			own += len(folded)
		}
		lines = append(lines, line{folded, output})
	}
	if text = markdown.Fold(message); outputs < leastOutput {
		return text, len(text)
	}
	if len([]rune(text)) <= limit {
		return text, own
	}
	if failure >= 0 {
		last = failure
	}
	var kept []string
	for i, l := range lines {
		switch {
		case !l.output:
			kept = append(kept, l.text)
		case i == last:
			kept = append(kept, markdown.Clip(l.text, limit/3))
		case len(kept) == 0 || !strings.HasSuffix(kept[len(kept)-1], "…"):
			kept = append(kept, "…")
		}
	}
	return strings.Join(kept, " "), own
}

var resultLines = sync.OnceValue(func() (patterns struct{ failure, success *regexp.Regexp }) {
	patterns.failure = regexp.MustCompile(`^(?:--- )?FAIL|\bFAILED\b|(?i:\b[1-9]\d* (?:failed|failing|failures?|errors?|issues?|problems?)\b|^(?:npm )?(?:error|fatal|panic)\b|\berror(?: TS\d+|\[E\d+\])?:|build failed|^\S+\.\w+:\d+:(?:\d+:)? )`)
	patterns.success = regexp.MustCompile(`^(?:ok|PASS|OK)\b|(?i:\b\d+ (?:passed|passing)\b|\b0 (?:issues|errors|problems)\b|all checks passed|build succe|\bbuilt in \d|test result: ok)`)
	return patterns
})

// outcome trusts an exit status only if it is the check's own. Otherwise it quotes the output.
func (c *composer) outcome(e session.Event, masked bool) string {
	var failure, success string
	for line := range strings.Lines(redact.Printable(e.Output)) {
		if line = markdown.Fold(line); resultLines().failure.MatchString(line) && (len(line) > len("FAIL") || failure == "") {
			failure = line
		} else if resultLines().success.MatchString(line) {
			success = line
		}
	}
	switch {
	case e.Status == session.Done && !masked:
		return "passed"
	case failure != "" && e.Status == session.Failed && !masked:
		return "failed with " + c.code(failure, 120)
	case e.Status == session.Failed && !masked:
		return "failed"
	case failure != "":
		return "printed " + c.code(failure, 120)
	case e.Status == session.Failed:
		return "result unknown; the command line that held it failed"
	case success != "":
		return "exit status unknown; printed " + c.code(success, 120)
	}
	return "result unknown"
}

// editedPath returns, from the project's root, the file that an event changed inside it.
func (c *composer) editedPath(e session.Event) (string, bool) {
	if e.Kind != session.Edit || e.Status == session.Refused || e.Status == session.Failed || e.Text == "" {
		return "", false
	}
	slashed := func(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }
	name := slashed(e.Text)
	if !path.IsAbs(name) && !strings.Contains(name, ":/") {
		name = path.Join(slashed(c.Session.Dir), name)
	}
	// A transcript from another checkout has its own root.
	for _, root := range []string{c.Root, c.Session.Dir} {
		if rel, ok := strings.CutPrefix(name, slashed(root)+"/"); ok && !strings.EqualFold(path.Base(rel), "HANDOFF.md") {
			return rel, true
		}
	}
	return "", false
}

func (c *composer) writeFiles() {
	var names []string
	var items []handoff.Item
	var last time.Time
	listed := map[string]bool{}
	for _, e := range slices.Backward(c.Session.Events) {
		if name, ok := c.editedPath(e); ok && !listed[name] {
			listed[name] = true
			if names = append(names, name); last.IsZero() {
				last = e.Time
			}
		}
		if e.Kind == session.Plan && e.About != "" && len(items) == 0 {
			items = append(items, c.said(handoff.Agent, e.Time, planLead+c.code(e.About, 160)))
		}
	}
	if len(names) > 0 {
		items = slices.Insert(items, 0, c.said(handoff.Agent, last, editedLead+c.paths(names, 8)+"."))
	}
	if len(items) > 0 && c.hasNews() && !c.Behind {
		c.replace(handoff.Files, func(item handoff.Item) bool {
			return isExtracted(item) && (strings.HasPrefix(item.Text, editedLead) || strings.HasPrefix(item.Text, planLead))
		}, items)
	}
	c.carry(handoff.Files, c.notes(handoff.Files))
}
