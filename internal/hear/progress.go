package hear

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"handoff/internal/session"
)

// Progress is how far a session has been heard, so that no message has to be heard twice.
// It counts messages and plans, and not events, whose indexes depend on how a session was read.
type Progress struct {
	Steps int
	Sum   uint32 // of those steps; a rewind or another past changes it

	Lines    []Line
	Open     []int // the indexes of the lines that a later one may end
	Unrails  []string
	Previous int // the message before the one that is being heard
}

// step is the next thing to hear: a message with the reply before it, a plan, or a line from outside.
type step struct {
	event     *session.Event
	number    int // among the messages and plans
	reply     string
	inherited *Line
}

// Events hears a session. A line that the user has dropped since saying it counts as ended.
func Events(events []session.Event, past Past) Heard {
	return Resume(new(Progress), events, past)
}

// Resume is like [Events], but goes on from some progress if that still holds, and brings it up to date.
func Resume(progress *Progress, events []session.Event, past Past) Heard {
	steps, indexes := stepsOf(events, past)
	if progress.Steps > len(steps) || sumOf(0, steps[:progress.Steps]) != progress.Sum {
		*progress = Progress{}
	}
	for _, s := range steps[progress.Steps:] {
		switch {
		case s.inherited != nil:
			progress.inherit(*s.inherited)
		case s.event.Kind == session.Plan:
			progress.approvePlan(s.number)
		default:
			progress.message(*s.event, s.number, s.reply)
			progress.Previous = s.number
		}
	}
	progress.Steps, progress.Sum = len(steps), sumOf(progress.Sum, steps[progress.Steps:])

	h := Heard{Lines: slices.Clone(progress.Lines), unrails: progress.Unrails, removed: past.Removed}
	for i := range h.Lines {
		l := &h.Lines[i]
		for _, number := range []*int{&l.Event, &l.Ended, &l.DoubtedAt} {
			if *number >= 0 && *number < len(indexes) {
				*number = indexes[*number]
			}
		}
		if l.IsLive() && !l.IsGrantInAFile() && len(past.Removed) > 0 && past.Removed.Covers(l.ID(), l.Time) {
			l.Ended = len(events)
		}
	}
	return h
}

// stepsOf also returns the index of each message and plan among the events.
// A line from outside joins at its own time, so that no earlier word ends it.
func stepsOf(events []session.Event, past Past) (steps []step, indexes []int) {
	waiting := slices.SortedStableFunc(slices.Values(past.Lines), func(a, b Line) int { return a.Time.Compare(b.Time) })
	reply := ""
	for i := range events {
		e := &events[i]
		for ; len(waiting) > 0 && (waiting[0].Time.Before(e.Time) || e.Time.IsZero()); waiting = waiting[1:] {
			steps = append(steps, step{inherited: &waiting[0]})
		}
		switch e.Kind {
		case session.Reply:
			reply = e.Text
		case session.Plan:
			steps, indexes = append(steps, step{event: e, number: len(indexes)}), append(indexes, i)
		case session.Typed:
			steps, indexes = append(steps, step{event: e, number: len(indexes), reply: reply}), append(indexes, i)
			reply = ""
		default:
		}
	}
	for i := range waiting {
		steps = append(steps, step{inherited: &waiting[i]})
	}
	return steps, indexes
}

// sumOf adds all that decides how some steps are heard to a checksum.
func sumOf(sum uint32, steps []step) uint32 {
	var data []byte
	add := func(number int64, texts ...string) {
		data = binary.AppendVarint(data, number)
		for _, text := range texts {
			data = append(append(data, text...), 0)
		}
	}
	for _, s := range steps {
		data = data[:0]
		if l := s.inherited; l != nil {
			add(l.Time.UnixNano(), string(l.Kind), l.Text)
			add(int64(len(l.Later)), l.Later...)
			data, _ = binary.Append(data, binary.LittleEndian, []bool{l.Sure, l.Marked, l.Doubted}) // they have a fixed size
		} else {
			add(s.event.Time.UnixNano(), s.event.Text, s.event.About, s.reply)
			add(int64(s.event.Kind)<<8 | int64(s.event.Via))
		}
		sum = crc32.Update(sum, crc32.IEEETable, data)
	}
	return sum
}
