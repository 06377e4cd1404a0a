package main

import (
	"fmt"
	"strings"
)

const start = "`handoff --version`"

func (b *bench) guard() {
	s := usual()
	s.rails = 50
	c := b.project("guard", s).chat().work(50)
	c.stopped().run()
	version, rounds := c.handoff("--version"), 5*b.rounds
	costs := measure(rounds, version, c.command("git", "rev-parse", "HEAD"), c.passing(), c.passing().after(c.call), c.stopped())
	atMost(5, "Start-up", "`git rev-parse HEAD`", costs[0], costs[1])
	atMost(1.5, "Guard: 50 rails, 50 MB transcript", start, costs[2], costs[0])
	atMost(1.5, "Guard, one tool call later", start, costs[3], costs[0])
	atMost(noTarget, "Guard, on a command that it stops", start, costs[4], costs[0])
	costs = measure(rounds, version, c.passing().after(func() {
		c.prompt().run() // the client runs this hook before it records the message
		c.turn()
	}))
	atMost(noTarget, "Guard, first call of a turn", start, costs[1], costs[0])

	program, ok := b.peer("cc-safety-net")
	if !ok {
		return
	}
	asPeer := func(j job) job {
		j.argv = []string{program, "hook", "--claude-code"}
		return j
	}
	costs = measure(b.rounds, c.passing().after(c.call), asPeer(c.passing()), c.stopped(), asPeer(c.beforeCommand("git push --force").printing(`"deny"`)))
	faster(10, "Guard, one tool call later", guardPeer, costs[0], costs[1])
	faster(8, "Guard, on a command that it stops", guardPeer, costs[2], costs[3])
}

func (b *bench) hugeTranscript() {
	c := b.project("new", usual()).chat().work(200)
	costs := measure(b.rounds, c.coldNew(), c.command("wc", "-l", c.path))
	c.handoff("load").printing(pendingTask).run()
	atMost(5, "`new`: 200 MB transcript, cold", "`wc -l`", costs[0], costs[1])
	within(64, "Its peak memory", costs[0])

	const conversation = "## Recent conversation"
	next := 0
	begin := c.handoff("hook", "claude").printing(conversation)
	begin.stdin = func() string {
		next++
		return c.payload("SessionStart", fields{"source": "startup", "session_id": fmt.Sprint("next-", next), "transcript_path": c.path + ".next"})
	}
	costs = measure(b.rounds, c.handoff("--version"), c.command("git", "status", "--porcelain"), c.handoff("load").printing(conversation), begin)
	floor := cost{cpu: costs[0].cpu + costs[1].cpu}
	atMost(3, "`load` after that", start+" and `git status`", costs[2], floor)
	atMost(3, "The start hook after that", start+" and `git status`", costs[3], floor)
}

func (b *bench) longTalk() {
	s := usual()
	s.rails = 50
	c := b.project("messages", s).chat().talk(1000)
	costs := measure(5*b.rounds, c.handoff("--version"), c.stopped(), c.stopped().after(c.turn))
	atMost(2.5, "Guard that stops, after 1,000 typed messages", start, costs[1], costs[0])
	atMost(noTarget, "The same, after one more message", start, costs[2], costs[0])
}

func (b *bench) replay() {
	const calls = 10000
	c := b.project("replay", usual()).chat()
	for i := range calls {
		if i%20 == 0 {
			c.turn()
		}
		c.call()
	}
	costs := measure(b.rounds, c.handoff("rails", "replay").printing(fmt.Sprint(calls)), c.passing())
	faster(100, "`rails replay`: 10,000 calls", "One hook process for each", costs[0], cost{cpu: calls * costs[1].cpu})
}

func (b *bench) hugeMessage() {
	c := b.project("message", usual()).chat()
	c.log.Typed("Why does this fail?\n" + source(0, 120e6)).Reply("The limit is too low.")
	c.save()
	costs := measure(3, c.coldNew(), c.stopped().after(c.forget))
	atMost(1, "`new`: a typed message of 120 MB", "The guard on it, cold", costs[0], costs[1])
}

func (b *bench) bigRepository() {
	s := usual()
	s.files, s.commits, s.packages = 20000, 5000, 200
	p := b.project("repository", s)
	p.stage()
	costs := measure(b.rounds, p.command("git", "status", "--porcelain"), p.handoff("lint", "--staged", "--new-only"), p.load(), p.lint())
	atMost(1.5, "`lint --staged`: 20,000 files, 200 instruction files, 5,000 commits", "`git status`", costs[1], costs[0])
	atMost(2, "`load`, there", "`git status`", costs[2], costs[0])
	atMost(noTarget, "`lint` of every file, there", "`git status`", costs[3], costs[0])
}

func (p *project) lint() job { return p.handoff("lint").printing("stale-state") }

func (p *project) load() job { return p.handoff("load").printing("Night crossings") }

func (b *bench) usualLint() {
	program, ok := b.peer("claudelint")
	if !ok {
		return
	}
	// Both must find the same fault in every run.
	const missing = "docs/gone.md"
	p := b.project("lint", usual())
	p.write("CLAUDE.md", strings.Replace(instructions(usual().rails), "## Layout", "See @"+missing+"\n\n## Layout", 1))
	costs := measure(b.rounds, p.handoff("lint").printing(missing), p.command(program, "check-all").finding(missing))
	faster(30, "`lint`: a usual project", lintPeer, costs[0], costs[1])
}
