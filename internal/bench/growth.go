package main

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
