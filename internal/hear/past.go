package hear

import (
	"slices"

	"handoff/internal/phrase"
	"handoff/internal/state"
)

// Past is what bears on a session from outside it.
type Past struct {
	Removed state.Removed
	// Lines were typed in other sessions. A permission among them is there only
	// so that it can be taken back; its line in a file is what grants.
	Lines []Line
}

// Add adds a line from outside the session.
func (past *Past) Add(l state.Line) {
	past.Lines = append(past.Lines, Line{Kind: l.Kind, Text: l.Text, Time: l.Time, Marked: l.Marked, Later: l.Later, Sure: l.Kind != phrase.Permission, Event: Inherited, Ended: -1})
}

// After returns the past of the session that follows one which was heard with this past. Permissions never carry
// over; holds and unsure lines only within one sitting, and unsure ones only once.
func (past Past) After(heard Heard, sameSitting bool) Past {
	past.Lines = slices.DeleteFunc(heard.Live(phrase.Rail, phrase.Hold, phrase.Fact, phrase.Deferral), func(l Line) bool {
		return !l.Sure && l.Event == Inherited || !sameSitting && (!l.Sure || l.Kind == phrase.Hold)
	})
	for i := range past.Lines {
		past.Lines[i].Event = Inherited
	}
	return past
}

// inherit adds a line from outside, unless it is one of this session's own.
func (p *Progress) inherit(line Line) {
	for i := len(p.Lines) - 1; i >= 0 && p.Lines[i].Time.Equal(line.Time); i-- {
		if own := &p.Lines[i]; own.ID() == line.ID() {
			own.Sure = own.Sure || line.Sure
			return
		}
	}
	p.add(line)
}
