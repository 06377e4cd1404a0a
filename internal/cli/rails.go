package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/internal/display"
	"handoff/internal/redact"
	"handoff/rails"
)

func railsCommand() command {
	list := command{
		name: "list", usage: "list the rails and permissions, with their guards", formats: []string{"json"}, flags: listFlags(), run: runRailsList,
	}
	return command{
		name: "rails", operands: "[COMMAND]", usage: "list, add and end rails (your standing rules) and permissions",
		description: "A rail is a rule such as \"Never push to main\"; its guard stops a tool call that would break it.\n" +
			"Without a command, it lists them, with the ids that keep and drop take.",
		formats: list.formats, flags: listFlags(), run: runRailsList,
		subcommands: []command{list, railsAddCommand(), railsGuardCommand(), railsAllowCommand(), railsKeepCommand(), railsDropCommand(), railsScanCommand(), railsCheckCommand(), railsReplayCommand()},
	}
}

func listFlags() []cli.Flag {
	return append([]cli.Flag{&cli.BoolFlag{Name: "unguarded", Usage: "list only the rails that have no guard"}}, sessionFlags()...)
}

var errNoSession = errors.New("no session was found for this folder; name one with --transcript FILE or --session ID")

type guardJSON struct {
	Decision   rails.Decision `json:"decision"`
	On         rails.Action   `json:"on"`
	Pattern    string         `json:"pattern"`
	Derived    bool           `json:"derived"`
	Branch     string         `json:"branch,omitempty"`
	Unless     []string       `json:"unless,omitempty"`
	Containing string         `json:"containing,omitempty"`
	Without    string         `json:"without,omitempty"`
}

type railJSON struct {
	ID     string      `json:"id"`
	Text   string      `json:"text"`
	File   string      `json:"file"`
	Line   int         `json:"line"`
	Guards []guardJSON `json:"guards"`
	Paths  []string    `json:"paths,omitempty"`
	Folder string      `json:"folder,omitempty"`
}

type permissionJSON struct {
	ID        string       `json:"id"`
	Text      string       `json:"text"`
	On        rails.Action `json:"on,omitempty"`
	Pattern   string       `json:"pattern"`
	Until     string       `json:"until"`
	Confirmed bool         `json:"confirmed"`
	File      string       `json:"file"`
	Line      int          `json:"line"`
}

type railsJSON struct {
	Rails       []railJSON       `json:"rails"`
	Permissions []permissionJSON `json:"permissions"`
}

func newRailJSON(rail rails.Rail) railJSON {
	out := railJSON{rail.ID, redact.Secrets(rail.Text), rail.File, rail.Line, []guardJSON{}, rail.Paths, rail.Folder}
	for _, guard := range rail.Guards {
		out.Guards = append(out.Guards, guardJSON{guard.Decision, guard.On, guard.Pattern, guard.Derived, guard.Branch, guard.Exceptions(), guard.Containing, guard.Without})
	}
	return out
}

func timeJSON(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.Format(time.RFC3339)
}

func runRailsList(in *invocation) error {
	in.coversPackages = true
	w, err := in.readAll(false)
	if err != nil {
		return err
	}
	binding := w.Binding()
	for _, fault := range binding.Faults {
		in.log.warn("%s:%d: %s", fault.File, fault.Line, fault.Message)
	}
	for _, file := range w.Files().LeftOut {
		in.log.note("%s is left out, so its rails have no guard: %s. To guard one, add it with `handoff rails add`.", file.Name, file.Why)
	}
	if all := len(binding.Rails); in.Bool("unguarded") {
		binding = rails.Set{Rails: slices.DeleteFunc(binding.Rails, hasGuard)}
		if len(binding.Rails) == 0 && all > 0 && !in.wantsJSON() {
			in.out.line("Every rail has a guard.")
			return nil
		}
	}
	if !in.wantsJSON() {
		in.printRails(binding)
		return nil
	}
	report := railsJSON{[]railJSON{}, []permissionJSON{}}
	for _, rail := range binding.Rails {
		report.Rails = append(report.Rails, newRailJSON(rail))
	}
	for _, p := range binding.Permissions {
		report.Permissions = append(report.Permissions, permissionJSON{
			p.ID, redact.Secrets(p.Text), p.On, p.Pattern, timeJSON(p.Until), p.Confirmed, p.File, p.Line,
		})
	}
	return in.out.json(report)
}

func (in *invocation) printRails(set rails.Set) {
	if len(set.Rails) == 0 {
		in.out.line("There are no rails. Add one with %s, or type %s to the agent.", in.out.bold("handoff rails add TEXT"), in.out.bold("rail: TEXT"))
	}
	for i, rail := range set.Rails {
		if i == 0 || railsTitle(rail) != railsTitle(set.Rails[i-1]) {
			in.out.line("%s", in.out.bold(railsTitle(rail)))
		}
		if in.Bool("unguarded") && rail.Line > 0 { // to read it in its place
			rail.Text = fmt.Sprintf("(line %d) %s", rail.Line, rail.Text)
		}
		in.printRail(rail)
	}
	for i, p := range set.Permissions {
		if i == 0 {
			in.out.line("%s", in.out.bold("Permissions"))
		}
		if i == 0 || p.ID != set.Permissions[i-1].ID {
			in.out.line("  %s  %s", in.out.faint(p.ID), display.Excerpt(p.Text, 300))
		}
		in.out.line("            %s", in.permissionStatus(p))
	}
}

func railsTitle(rail rails.Rail) string {
	switch {
	case rail.File == "":
		return "Typed in the session"
	case rail.Folder != "" && len(rail.Paths) == 0:
		return rail.File + ", for " + rail.Folder + "/"
	case len(rail.Paths) > 0:
		return fmt.Sprintf("%s, for %v", rail.File, rail.Paths)
	}
	return rail.File
}

func (in *invocation) printRail(rail rails.Rail) {
	in.out.hanging("  "+in.out.faint(rail.ID)+"  ", display.Excerpt(rail.Text, 300))
	for _, guard := range rail.Guards {
		text := in.out.colour(decisionColour(guard.Decision), guard.Tag().String())
		if guard.Derived {
			text += in.out.faint(" derived")
		}
		in.out.line("            %s", text)
	}
}

func (in *invocation) permissionStatus(p rails.Permission) styled {
	scope, end := "no pattern, so it lifts no guard;", "no end"
	if p.Pattern != "" {
		scope = p.Tag().String()
	}
	if !p.Until.IsZero() {
		end = "until " + in.localTime(p.Until)
	} else if p.File == "" {
		end = "for this session"
	}
	switch {
	case p.Expired(in.Now):
		return in.out.faint(scope + " " + end + ", expired")
	case !p.Confirmed:
		return in.out.colour(yellow, scope+" "+end+", not confirmed: handoff rails keep "+p.ID)
	}
	return in.out.colour(green, scope+" "+end)
}

// showGuards lists the rails that have a guard, so that no derived one comes as a surprise.
func (in *invocation) showGuards(all []rails.Rail) {
	guarded := slices.DeleteFunc(slices.Clone(all), func(r rails.Rail) bool { return !hasGuard(r) })
	if len(guarded) > 0 {
		in.out.line("\n%s", in.out.bold("These rails stop a tool call (if one should not, end its line with [guard off]):"))
	}
	for _, rail := range guarded {
		in.printRail(rail)
	}
	in.warnOfNoisyGuards(all)
	if n := len(all) - len(guarded); n > 0 {
		in.out.line("")
		in.out.hanging("", fmt.Sprintf("Without a guard: %d of %s. To guard those that can be, ask your agent to use its rails skill (/rails in Claude Code), or run `handoff rails guard ID --ask COMMAND`; `handoff rails` shows the ids.", n, display.Count(len(all), "rail")))
	}
}

func hasGuard(r rails.Rail) bool { return len(r.Guards) > 0 }
