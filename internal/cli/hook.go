package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"handoff/internal/agent"
	"handoff/internal/agents"
	"handoff/internal/hook"
)

// statusHookMisused stands in for statusFailed, which makes an agent block the prompt, tool call or compaction.
const statusHookMisused = 1

// hookCommand is there for the help: [Run] calls [runHook] before it builds any command.
func hookCommand() command {
	return command{
		name: "hook", operands: "AGENT", usage: "answer an agent's hook; `handoff init` installs the calls",
		description: "AGENT is one of: " + strings.Join(agent.Names(), ", ") + ". The payload comes on standard input and names the project, " +
			"so -C, --file and --task have no effect. It never exits 2: a fault is logged for `handoff status`, and the agent goes on.",
		least: 1, most: 1,
		run: func(in *invocation) error {
			if runHook(in.Process, in.operands()) != statusFine {
				return errFindings
			}
			return nil
		},
	}
}

// hookArguments reports whether the command is `hook`, and returns its other arguments.
func hookArguments(args []string) (rest []string, isHook bool) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case slices.Contains([]string{"-h", "--help", "--version"}, arg):
			return nil, false
		case arg == "-C" || arg == "--file" || arg == "--task":
			i++
		case isHook || isFlag(arg):
			rest = append(rest, arg)
		case arg == "hook":
			isHook = true
		default:
			return nil, false
		}
	}
	return rest, isHook
}

func runHook(p Process, args []string) (status int) {
	host := hook.Host{Env: agents.NewEnv(p.Getenv), Now: p.Now}
	var a agent.Agent
	var event hook.Event
	report := func(fault error) {
		defer func() { _ = recover() }() // there is nowhere left to report it
		newPrinter(p.Stderr).fail(fault)
		hook.LogFault(host, a.Name, cmp.Or(event.Dir, "."), fault)
	}
	defer func() {
		if cause := recover(); cause != nil {
			report(fmt.Errorf("the hook crashed: %v; please report this as a bug", cause))
		}
	}()

	a, err := hookAgent(args)
	if err != nil {
		report(err)
		return statusHookMisused
	}
	if isDevice(p.Stdin) {
		newPrinter(p.Stderr).fail(errors.New("an agent runs this command, with a payload on standard input; to install its hooks, run `handoff init`"))
		return statusHookMisused
	}
	if event, err = a.Decode(p.Stdin, host.Env); err != nil {
		report(err)
	} else if event.Moment != "" && !a.IsDuplicate(event, host.Env) {
		event.Dir = cmp.Or(event.Dir, ".")
		if caller, ok := agent.Named(event.Caller); ok {
			a = caller
		}
		if output := a.Encode(event, hook.Handle(host, a.Client, event)); len(output) > 0 {
			if _, err := p.Stdout.Write(output); err != nil {
				report(fmt.Errorf("cannot write the answer: %w; check the hook's timeout", err))
			}
		}
	}
	return statusFine
}

func hookAgent(args []string) (agent.Agent, error) {
	if len(args) != 1 {
		return agent.Agent{}, errors.New("hook takes the name of an agent and nothing else; the usage is `handoff hook AGENT`")
	}
	return namedAgent(args[0])
}

func namedAgent(name string) (agent.Agent, error) {
	if a, ok := agent.Named(name); ok {
		return a, nil
	}
	return agent.Agent{}, oneOf("agent", name, agent.Names())
}
