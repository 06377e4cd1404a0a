// Package heading tells what kind of handoff section a title names.
//
// Titles are matched by their words against the lists in words/, one file a
// language. The format of those files is described in vocabulary.go.
package heading

import "slices"

const (
	other = "other"
	state = "state"
)

// Kind returns the kind of the section with the given raw title: goal, state,
// next, rails, permissions, decisions, dead-ends, facts, files, commands,
// questions, or else other.
func Kind(title string) string {
	if kind := ownKind(title); kind != "" {
		return kind
	}
	parts := split(title)
	if opensWithDate(title) && len(parts) > 0 && strongest(find(parts[0])).rank <= weak {
		// A day's entry reports work, whatever its asides mention.
		return state
	}
	best := partsSense(parts)
	switch {
	case best.rank <= weak && opensWithPriority(title) && !isDiaryEntry(title):
		return "next"
	case best.rank == weak && (best.kind == "commands" || best.kind == "files") && hasDate(title):
		// A run, a deployment or a document with a date is the record of one.
		return state
	case best.rank != document && hasTick(title) && reportsProgress(parts) && Label(title) == other:
		// What precedes "✅ done" is the name of a job, whatever words that holds.
		return state
	case best.kind != "":
		return best.kind
	case isDiaryEntry(title):
		return state
	}
	return other
}

// Label is the stricter form of [Kind] for a "Label:" line in running text.
// Apart from a parenthesis or what follows a dash, the label must be little
// more than a section's name. Sentences and metadata are other.
func Label(text string) string {
	if kind := ownKind(text); kind != "" {
		return kind
	}
	if parts := split(text); len(parts) > 0 {
		return bareKind(parts[0])
	}
	return other
}

// IsReference reports whether a title, such as "Tech stack", names what lasts however the work stands.
func IsReference(title string) bool { return partsSense(split(title)) == sense{other, name} }

// NamesFailures tells the titles of dead ends proper from those of tips and warnings, which share their kind.
func NamesFailures(title string) bool { return partsSense(split(title)) == sense{"dead-ends", strong} }

// ownKind answers for the titles that handoff writes, without loading a list.
func ownKind(title string) string {
	switch title {
	case "Goal":
		return "goal"
	case "State":
		return state
	case "Next steps":
		return "next"
	case "Rails":
		return "rails"
	case "Permissions":
		return "permissions"
	case "Decisions":
		return "decisions"
	case "Dead ends":
		return "dead-ends"
	case "Facts":
		return "facts"
	case "Files":
		return "files"
	case "Commands":
		return "commands"
	case "Open questions":
		return "questions"
	case "Handoff", "Original text":
		return other
	}
	return ""
}

// partsSense lets the head of a title decide unless it is weak or unknown.
// Its kind is "" when no part holds a known word.
func partsSense(parts []string) sense {
	if len(parts) == 0 {
		return sense{}
	}
	best := strongest(find(parts[0]))
	if best.rank == document {
		// What follows "Handoff:" is the task's name, whatever words that holds.
		if len(parts) > 1 {
			return sense{bareKind(parts[1]), document}
		}
		return best.sense
	}
	for _, part := range parts[1:] {
		if best.rank > weak {
			break
		}
		// A weak word in an aside is usually chance, unless it reports progress.
		m := strongest(find(part))
		if m.rank > best.rank && (m.rank > weak || m.kind == state) {
			best = m
		}
	}
	return best.sense
}

// reportsProgress reports whether some part of a title ends in a word for how far the work is.
func reportsProgress(parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool {
		matches := find(part)
		return len(matches) > 0 && matches[len(matches)-1].kind == state && matches[len(matches)-1].end == len(part)
	})
}

// bareKind returns the kind of a part that holds nothing but a section's name
// and known qualifiers.
func bareKind(part string) string {
	matches := find(part)
	best := strongest(matches)
	if best.rank <= weak || !covers(matches, part) {
		return other
	}
	return best.kind
}
