package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// job is a command to measure.
type job struct {
	in     *project
	argv   []string
	stdin  func() string // may be nil
	before func()        // runs, unmeasured, ahead of each run; may be nil
	// Every run must show that it did its work: by its status, and by printing want, or nothing if it is silent.
	status int
	want   string
	silent bool
}

func (j job) after(before func()) job {
	j.before = before
	return j
}

func (j job) printing(want string) job {
	j.want, j.silent = want, false
	return j
}

// finding expects the status that reports findings.
func (j job) finding(want string) job {
	j.status = 1
	return j.printing(want)
}

// cost is what a command takes, with its children.
type cost struct {
	cpu  time.Duration // user and system
	peak int64         // bytes; 0 where the system does not tell
}

func (j job) run() cost {
	if j.before != nil {
		j.before()
	}
	cmd := exec.Command(j.argv[0], j.argv[1:]...)
	cmd.Dir, cmd.Env = j.in.dir, j.in.env()
	if j.stdin != nil {
		cmd.Stdin = strings.NewReader(j.stdin())
	}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		check(err)
	}
	if status := cmd.ProcessState.ExitCode(); status != j.status || !strings.Contains(string(out), j.want) || j.silent && len(out) > 0 {
		check(fmt.Errorf("%v in %s did not do its work (wanted status %d and %q); look at it with -keep. It exited %d with:\n%.2000s",
			j.argv, j.in.dir, j.status, j.want, status, out))
	}
	return costOf(cmd.ProcessState)
}

func costOf(state *os.ProcessState) cost {
	return cost{state.UserTime() + state.SystemTime(), peakMemory(state)}
}

// measure runs the jobs in turn, round after round, so that the machine's load
// falls on all alike. It returns the median time and the highest peak of each.
func measure(rounds int, jobs ...job) []cost {
	costs, times := make([]cost, len(jobs)), make([][]time.Duration, len(jobs))
	for _, j := range jobs {
		j.run() // fills the system's file cache
	}
	for range rounds {
		for i, j := range jobs {
			c := j.run()
			times[i], costs[i].peak = append(times[i], c.cpu), max(costs[i].peak, c.peak)
		}
	}
	for i := range costs {
		slices.Sort(times[i])
		costs[i].cpu = times[i][rounds/2]
	}
	return costs
}

// noTarget stands for the limit of a row that is only reported.
const noTarget = 0

// atMost prints how many times the yardstick's time some work takes.
func atMost(limit float64, work, against string, ours, theirs cost) {
	ratio, target := float64(ours.cpu)/float64(theirs.cpu), ""
	if limit != noTarget {
		target = fmt.Sprintf("at most %g%s", limit, missed(ratio > limit))
	}
	fmt.Printf("| %s | %s | %s | %.2f | %s |\n", work, against, milliseconds(ours, theirs), ratio, target)
}

// faster prints how many times as long a peer takes.
func faster(least float64, work, against string, ours, theirs cost) {
	ratio := float64(theirs.cpu) / float64(ours.cpu)
	fmt.Printf("| %s | %s | %s | %.0f times faster | at least %g%s |\n", work, against, milliseconds(ours, theirs), ratio, least, missed(ratio < least))
}

func within(mebibytes int64, work string, c cost) {
	if c.peak > 0 {
		fmt.Printf("| %s | | | %d MiB | at most %d%s |\n", work, c.peak>>20, mebibytes, missed(c.peak > mebibytes<<20))
	}
}

func milliseconds(ours, theirs cost) string {
	return fmt.Sprintf("%.1f / %.1f", ours.cpu.Seconds()*1000, theirs.cpu.Seconds()*1000)
}

func missed(is bool) string {
	if is {
		return ": **missed**"
	}
	return ""
}
