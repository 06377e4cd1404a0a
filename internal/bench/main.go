// Command bench measures handoff against yardsticks, on fixtures that it makes
// in a scratch folder. Run it from the checkout: go run ./internal/bench
package main

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// bench is one run of the benchmark.
type bench struct {
	dir     string // the scratch folder
	handoff string // the binary
	rounds  int
	peers   func() string // installs them when a row first needs them
}

// group is a part of the table that shares its fixtures.
type group struct {
	name string
	run  func(*bench)
}

func groups() []group {
	return []group{
		{"guard", (*bench).guard}, {"new", (*bench).hugeTranscript}, {"repository", (*bench).bigRepository}, {"lint", (*bench).usualLint},
		{"messages", (*bench).longTalk}, {"replay", (*bench).replay}, {"paste", (*bench).hugeMessage},
		{"transcript", (*bench).longerTranscript}, {"talk", (*bench).longerTalk}, {"typed", (*bench).moreTypedRails}, {"sessions", (*bench).moreSessions},
		{"handoff", (*bench).longerHandoff}, {"rails", (*bench).moreRails}, {"history", (*bench).longerHistory},
	}
}

func main() {
	var names []string
	for _, g := range groups() {
		names = append(names, g.name)
	}
	var b bench
	only := flag.String("only", strings.Join(names, ","), "the `groups` of rows to measure")
	keep := flag.Bool("keep", false, "leave the scratch folder, to profile on its fixtures")
	flag.IntVar(&b.rounds, "rounds", 9, "how often each command runs; the quickest ones run five times as often")
	flag.StringVar(&b.handoff, "binary", "", "measure this `file` instead of building one")
	peers := flag.String("peers", "", "install the peers into this `folder`, where later runs find them")
	flag.Parse()
	b.peers = sync.OnceValue(func() string { return b.installPeers(*peers) })
	wanted := strings.Split(*only, ",")
	if b.rounds < 1 || slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(names, name) }) {
		fmt.Fprintf(os.Stderr, "bench: nothing to measure; give at least one round, and groups out of %v\n", names)
		os.Exit(2)
	}
	if err := b.run(wanted, *keep); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
}

// failure ends the run: no figure counts once a fixture or a command has gone wrong.
type failure struct{ error }

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (b *bench) run(wanted []string, keep bool) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			err = r.error
		default:
			panic(r)
		}
	}()
	b.dir = must(filepath.EvalSymlinks(must(os.MkdirTemp("", "handoff-bench-"))))
	if keep {
		fmt.Fprintln(os.Stderr, "The fixtures stay in", b.dir)
	} else {
		defer func() { check(os.RemoveAll(b.dir)) }()
	}
	if b.handoff == "" {
		b.build()
	}
	b.handoff = must(filepath.Abs(b.handoff))
	fmt.Printf("%s/%s, %d cores, %s, %s\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), must(exec.Command("git", "--version").Output()))
	fmt.Print("| Work | Against | CPU ms | Ratio | Target |\n|---|---|--:|--:|---|\n")
	for _, g := range groups() {
		if slices.Contains(wanted, g.name) {
			g.run(b)
		}
	}
	return nil
}

// build makes the binary as a release does.
func (b *bench) build() {
	b.handoff = filepath.Join(b.dir, "handoff")
	build := exec.Command("go", "build", "-tags", "urfave_cli_no_docs", "-ldflags", "-s -w", "-o", b.handoff, "handoff")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		check(fmt.Errorf("cannot build handoff: %w; run this from its checkout\n%s", err, out))
	}
}
