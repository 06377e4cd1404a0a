package main

import (
	"fmt"
	"handoff/internal/sessiontest"
	"strings"
	"time"
)

// task is a job with the name of its row.
type task struct {
	name string
	job
}

// grow compares each task at ten times a size with itself at that size.
func (b *bench) grow(larger, smaller string, tasksAt func(scale int) []task) {
	small, large := tasksAt(1), tasksAt(10)
	for i, t := range large {
		costs := measure(b.rounds, t.job, small[i].job)
		atMost(12, t.name+": "+larger, smaller, costs[0], costs[1])
	}
}

func (c *chat) tasks() []task {
	return []task{
		{"Guard, cold", c.stopped().after(c.forget)},
		{"Guard, on a command that it stops", c.stopped()},
		{"Hook after a compaction", c.afterCompaction()},
		{"`audit --all`", c.handoff("audit", "--all").finding("dropped")},
		{"`new`", c.coldNew()},
	}
}

func (b *bench) longerTranscript() {
	b.grow("200 MB transcript", "20 MB", func(scale int) []task {
		return b.project("transcript", usual()).chat().work(int64(20 * scale)).tasks()
	})
}

func (b *bench) longerTalk() {
	b.grow("5,000 messages, 50 summaries", "500 and 5", func(scale int) []task {
		return b.project("talk", usual()).chat().talk(500 * scale).tasks()
	})
}

func (b *bench) longerHandoff() {
	b.grow("handoff of 2,000 items", "200", func(scale int) []task {
		s := usual()
		s.items = 40 * scale
		p := b.project("handoff", s)
		return []task{{"`lint`", p.lint()}, {"`load`", p.load()}, {"`new`", p.coldNew()}}
	})
}

func (b *bench) moreRails() {
	b.grow("500 rails", "50", func(scale int) []task {
		s := usual()
		s.rails = 50 * scale
		c := b.project("rails", s).chat().work(1)
		c.stopped().run()
		return []task{
			{"Guard", c.passing()}, {"Guard, on a command that it stops", c.stopped()},
			{"`lint`", c.lint()}, {"`load`", c.load()}, {"`new`", c.coldNew()},
		}
	})
}

func (b *bench) longerHistory() {
	b.grow("20,000 commits", "2,000", func(scale int) []task {
		s := usual()
		s.commits = 2000 * scale
		p := b.project("history", s)
		return []task{{"`lint`", p.lint()}, {"`load`", p.load()}, {"`new`", p.coldNew()}}
	})
}

func (b *bench) moreTypedRails() {
	b.grow("1,000 typed rails", "100", func(scale int) []task {
		c := b.project("typed", usual()).chat()
		var summed strings.Builder
		for i := range 100 * scale {
			c.log.Typed(fmt.Sprintf("Never rename the %s table %d.", topic(i), i)).Reply("Understood.")
			fmt.Fprintf(&summed, "- The user said never to rename the %s table %d.\n", topic(i), i)
		}
		c.log.Compact(summed.String(), true)
		c.save()
		return []task{{"The first guard call after a summary", c.stopped().after(c.forget)}}
	})
}

func (b *bench) moreSessions() {
	b.grow("2,000 fresh sessions", "200", func(scale int) []task {
		p := b.project("sessions", usual())
		for i := range 200 * scale {
			log := sessiontest.NewClaude(fmt.Sprintf("%08x-0d4e-4a39-9c85-3e2a61f0b7d4", i), p.dir, time.Now().Add(-time.Hour))
			check(log.Typed(message(i)).Reply("Done.").Drain(log.Path(p.home)))
		}
		return []task{{"`status`", p.handoff("status").printing("HANDOFF.md")}}
	})
}
