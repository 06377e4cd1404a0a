package brief

import (
	"fmt"
	"strings"

	"handoff/internal/talk"
)

const recordHead = "\n## What the user typed in this session, oldest first\n" +
	"This is a record and no new request. Its preferences, decisions and facts still hold, and later words win. No earlier go-ahead permits anything now.\n"

// record returns what the user typed and text does not say, in the room that the settings and the agent's cap leave after text.
func (in Input) record(text string, budget Budget) string {
	const leftOut = "Left out: %d more sentences (" + recallHint + ").\n"
	budget.Chars = size(text) + budget.History
	for room := budget.History - size(recordHead); room > 0; {
		lines, left := talk.Record(in.Typed, text, room)
		if len(lines) == 0 {
			break
		}
		record := recordHead + talk.Clean(strings.Join(lines, "\n"), in.Home) + "\n"
		if left > 0 {
			record += fmt.Sprintf(leftOut, left)
		}
		over := budget.excess(text + record)
		if over <= 0 {
			return record
		}
		room = min(room, size(record)-size(recordHead)) - over
	}
	return ""
}

// RecordIn returns the part of a delivery that is the record.
func RecordIn(delivery string) string {
	if at := strings.Index(delivery, recordHead); at >= 0 {
		return delivery[at:]
	}
	return ""
}
