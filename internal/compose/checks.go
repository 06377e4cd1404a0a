package compose

import (
	"slices"
	"strings"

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

const maxChecks, mostCommands = 3, 10

func (c *composer) writeCommands() {
	checks, notes := c.checks(), c.notes(handoff.Commands)
	if len(checks) > 0 && (!c.hasNews() || c.Behind) && len(notes) == 0 {
		return
	}
	items := slices.Concat(notes, checks)
	for _, old := range c.doc.Items(handoff.Commands) {
		command, _, _ := strings.Cut(old.Markdown, ": ")
		repeated := slices.ContainsFunc(items, func(item handoff.Item) bool { return strings.HasPrefix(item.Markdown+": ", command+": ") })
		hasRoom := len(items) < mostCommands && (len(items) < len(notes)+maxChecks || !isCheck(old))
		if hasRoom && !repeated && isExtracted(old) && !c.wasEdited(old) {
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
	var items, unknown []handoff.Item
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
		outcome := c.outcome(e, masked)
		text := c.code(check, 200) + ": " + outcome
		if edited {
			text += "; files edited since"
		}
		item := c.said(handoff.Agent, e.Time, text+".")
		if commands = append(commands, check); strings.HasPrefix(outcome, "result unknown") {
			unknown = append(unknown, item)
		} else {
			items = append(items, item)
		}
		if len(items) == maxChecks || len(commands) == 3*maxChecks {
			break
		}
	}
	if len(items) == 0 { // it still shows how the work is checked
		items = unknown[:min(len(unknown), 1)]
	}
	return within(items, 400)
}

// isRepeated reports whether every part of a check ran again later.
func isRepeated(check string, later []string) bool {
	parts := strings.Split(strings.Join(later, " && "), " && ")
	return !slices.ContainsFunc(strings.Split(check, " && "), func(part string) bool { return !slices.Contains(parts, part) })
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
		return "printed " + c.code(success, 120)
	}
	return "result unknown"
}
