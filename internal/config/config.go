// Package config reads .handoff.yaml.
package config

// Config holds a project's settings. Start from [Default] or [Parse].
type Config struct {
	File    string // path of the handoff; empty to search for it
	Budget  Budget
	Stale   Stale
	Nudge   int  // context size in tokens at which to suggest a handoff; 0 is never
	Notices bool // whether the hooks tell the user what they kept, ended and loaded
	// Rules maps a lint rule's id to "error", "warning" or "off". The ids are
	// not checked here.
	Rules  map[string]string
	Guards Guards
	Cost   Cost
}

// Budget limits, in characters, what is delivered to an agent.
type Budget struct {
	Brief      int // at the start of a session
	Redelivery int // after a compaction
	History    int // and then for the record of what was typed; 0 is off
}

// Stale says how far the state may fall behind.
type Stale struct {
	Commits int
	Days    int
}

// Guards configures the checks on tool calls.
type Guards struct {
	Derived  bool // whether a plain sentence gets a guard without a tag
	OwnFiles bool // whether an agent is bound only by the instruction files that it loads
}

// Cost configures the replay of sessions.
type Cost struct {
	Weights Weights
	Restart Restart
}

// Weights are the relative prices of the kinds of token.
type Weights struct {
	Input          float64
	CacheWrite     float64
	CacheWriteHour float64
	CacheRead      float64
	Output         float64
}

// Restart is the context size in tokens after each kind of reset; 0 is unset.
type Restart struct {
	Handoff int
	Compact int
}

// Default returns the settings of a project without a configuration file.
func Default() Config {
	return Config{
		Budget:  Budget{Brief: 6000, Redelivery: 2000, History: 7000},
		Stale:   Stale{Commits: 10, Days: 7},
		Nudge:   200_000,
		Notices: true,
		Guards:  Guards{Derived: true},
		Cost:    Cost{Weights: Weights{Input: 1, CacheWrite: 1.25, CacheWriteHour: 2, CacheRead: 0.1, Output: 5}},
	}
}

// settings describes the file's keys and binds them to c.
func (c *Config) settings() setting {
	weights, restart := &c.Cost.Weights, &c.Cost.Restart
	return group(
		key{"file", path(&c.File)},
		key{"budget", group(
			key{"brief", integer(&c.Budget.Brief, 1, 1_000_000)},
			key{"redelivery", integer(&c.Budget.Redelivery, 1, 1_000_000)},
			key{"history", integer(&c.Budget.History, 0, 1_000_000)},
		)},
		key{"stale", group(
			key{"commits", integer(&c.Stale.Commits, 0, 1_000_000)},
			key{"days", integer(&c.Stale.Days, 0, 36_500)},
		)},
		key{"nudge", tokens(&c.Nudge)},
		key{"notices", boolean(&c.Notices)},
		key{"rules", severities(&c.Rules)},
		key{"guards", group(key{"derived", boolean(&c.Guards.Derived)}, key{"own_files", boolean(&c.Guards.OwnFiles)})},
		key{"cost", group(
			key{"weights", group(
				key{"input", weight(&weights.Input)},
				key{"cache_write", weight(&weights.CacheWrite)},
				key{"cache_write_1h", weight(&weights.CacheWriteHour)},
				key{"cache_read", weight(&weights.CacheRead)},
				key{"output", weight(&weights.Output)},
			)},
			key{"restart", group(
				key{"handoff", tokens(&restart.Handoff)},
				key{"compact", tokens(&restart.Compact)},
			)},
		)},
	)
}
