package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"handoff/internal/cost"
	"handoff/internal/redact"
	"handoff/internal/session"
)

func costCommand() command {
	return command{
		name: "cost", usage: "replay your sessions to see what a handoff or a compaction at each size would have saved", formats: []string{"json"},
		flags: append(sessionFlags(),
			&cli.BoolFlag{Name: "all", Usage: "replay the sessions of every project"},
			&cli.StringSliceFlag{Name: "at", Usage: "try a reset at `TOKENS`, such as 200k", DefaultText: "round sizes up to the largest context"}),
		run: runCost,
	}
}

// costReport is the sessions that were read, and their replays.
type costReport struct {
	cost.History
	unmetered, damaged, patchy int // sessions without usage, skipped, and read in part

	model    cost.Model
	baseline float64
	replays  []cost.Replay // for each threshold, the handoff and then the compaction
}

func runCost(in *invocation) error {
	sizes, err := parseThresholds(in.StringSlice("at"))
	if err != nil {
		return err
	}
	if in.Bool("all") && in.namesSession() {
		return errors.New("--all replays every session, and --transcript or --session only one; leave one of them out")
	}
	p, err := in.open()
	if err != nil {
		return err
	}
	var r costReport
	if err := in.readHistory(&r); err != nil {
		return err
	}
	r.model, r.baseline = r.Model(p.Config.Cost), r.Baseline(p.Config.Cost.Weights)
	if len(sizes) == 0 || r.Calls == 0 {
		sizes = r.model.Thresholds(r.Peak())
	}
	for _, at := range sizes {
		r.replays = append(r.replays, r.Replay(at, r.model.Handoff, r.model.Weights), r.Replay(at, r.model.Compact, r.model.Weights))
	}
	if in.wantsJSON() {
		return in.out.json(in.costJSON(&r))
	}
	in.printCost(&r)
	return nil
}

// parseThresholds returns the values of --at, each once and the smallest first.
func parseThresholds(values []string) (sizes []int, err error) {
	const least, most = 1e3, 1e9
	for _, value := range values {
		n, err := strconv.ParseFloat(strings.NewReplacer("k", "e3", "m", "e6", "_", "").Replace(strings.ToLower(value)), 64)
		if valid := err == nil && least <= n && n <= most && n == math.Trunc(n); !valid {
			return nil, fmt.Errorf("--at %q is not a context size; give a whole number of tokens from 1k to 1000m, such as 200k, and repeat --at for more", value)
		}
		sizes = append(sizes, int(n))
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}

func (in *invocation) readHistory(r *costReport) error {
	var warnings []string
	add := func(s *session.Session) {
		if !r.Add(s) {
			r.unmetered++
		}
		if len(s.Warnings) > 0 {
			r.patchy++
		}
		warnings = append(warnings, s.Warnings...)
	}
	opts := session.Options{Work: true}
	if in.namesSession() {
		s, err := in.workspace.Choose(in.choice(), opts)
		if err != nil {
			return err
		}
		add(s)
	} else {
		listed := in.workspace.Sessions(time.Time{})
		if in.Bool("all") {
			listed = session.List(in.workspace.Env, session.Scope{})
		}
		refs, bar := slices.Collect(listed), in.newProgressBar()
		slices.Reverse(refs) // a parent mostly comes before its forks
		for i, ref := range refs {
			bar.show(i, len(refs))
			switch s, err := session.Load(ref, opts); {
			case err != nil:
				r.damaged, warnings = r.damaged+1, append(warnings, err.Error())
			case len(s.Events) == 0 && len(s.Warnings) > 0:
				r.damaged, warnings = r.damaged+1, append(warnings, s.Warnings[0])
			default:
				add(s)
			}
		}
		bar.clear()
	}
	const shown = 3
	for _, warning := range warnings[:min(len(warnings), shown)] {
		in.log.warn("%s", warning)
	}
	if len(warnings) > shown {
		in.log.warn("%d more like these", len(warnings)-shown)
	}
	return nil
}

// saving returns the share of the baseline that a replay saves; a loss is negative.
func (r *costReport) saving(replay cost.Replay) float64 {
	if r.baseline == 0 {
		return 0
	}
	return 1 - replay.Cost/r.baseline
}

func (r *costReport) bestWith(method cost.Method) (cost.Replay, bool) {
	return cost.Best(slices.DeleteFunc(slices.Clone(r.replays), func(other cost.Replay) bool { return other.Method != method }), r.baseline)
}

type replayJSON struct {
	At     int         `json:"at"`
	Method cost.Method `json:"method"`
	Resets int         `json:"resets"`
	Cost   float64     `json:"cost"`
	Saving float64     `json:"saving"`
}

type resetJSON struct {
	Method  cost.Method `json:"method"`
	Written int         `json:"written"`
	Restart int         `json:"restart"`
	Source  cost.Source `json:"source"`
	Samples int         `json:"samples"`
}

type weightsJSON struct {
	Input          float64 `json:"input"`
	CacheWrite     float64 `json:"cache_write"`
	CacheWriteHour float64 `json:"cache_write_1h"`
	CacheRead      float64 `json:"cache_read"`
	Output         float64 `json:"output"`
}

type rereadJSON struct {
	File  string `json:"file"`
	Times int    `json:"times"`
}

type costJSON struct {
	Sessions    int           `json:"sessions"`
	Unmetered   int           `json:"without_usage"`
	Damaged     int           `json:"skipped"`
	Patchy      int           `json:"partly_read"`
	Calls       int           `json:"calls"`
	Compactions int           `json:"compactions"`
	Baseline    *float64      `json:"baseline"`
	Replays     []replayJSON  `json:"replays"`
	Best        *replayJSON   `json:"best"`
	Rereads     []rereadJSON  `json:"rereads"`
	Weights     weightsJSON   `json:"weights"`
	Methods     []resetJSON   `json:"methods"`
	Settings    []settingJSON `json:"settings"`
}

func (in *invocation) costJSON(r *costReport) costJSON {
	round := func(n float64) float64 { return math.Round(n*1e4) / 1e4 }
	convert := func(replay cost.Replay) replayJSON {
		return replayJSON{replay.At, replay.Method, replay.Resets, round(replay.Cost), round(r.saving(replay))}
	}
	out := costJSON{
		Sessions: len(r.Tracks), Unmetered: r.unmetered, Damaged: r.damaged, Patchy: r.patchy, Calls: r.Calls, Compactions: r.Compactions,
		Replays: []replayJSON{}, Rereads: in.rereads(r), Weights: weightsJSON(r.model.Weights),
		Methods: []resetJSON{resetJSON(r.model.Handoff), resetJSON(r.model.Compact)}, Settings: r.settings(),
	}
	if r.Calls > 0 {
		out.Baseline = new(round(r.baseline))
	}
	for _, replay := range r.replays {
		out.Replays = append(out.Replays, convert(replay))
	}
	if best, ok := cost.Best(r.replays, r.baseline); ok {
		out.Best = new(convert(best))
	}
	return out
}

// rereads lists the files that were read again after a compaction, the most often first.
func (in *invocation) rereads(r *costReport) []rereadJSON {
	files := []rereadJSON{}
	for _, path := range slices.Sorted(maps.Keys(r.Rereads)) {
		files = append(files, rereadJSON{redact.Secrets(in.workspace.Name(filepath.FromSlash(path))), r.Rereads[path]})
	}
	slices.SortStableFunc(files, func(a, b rereadJSON) int { return cmp.Compare(b.Times, a.Times) })
	return files
}
