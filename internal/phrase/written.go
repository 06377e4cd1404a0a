package phrase

// Restricts reports whether a sentence of an instruction file forbids something.
func Restricts(sentence string) bool {
	tokens, _ := read(sentence)
	return tokens.opens(forbid)
}

// GivesReason reports whether a decision or dead end says why.
func GivesReason(text string) bool {
	tokens, _ := read(text)
	// "Store credit: the accountant cannot book it" needs no "because".
	for i, t := range tokens {
		if t.kind == pause && t.text != "," && t.text != "、" && i > 0 && len(tokens[i:].without()) >= 2 {
			return true
		}
	}
	return tokens.has(reason)
}

// IsFiller reports whether a message, such as "hi" or "yes, go on", says nothing of the task.
func IsFiller(text string) bool {
	tokens, _ := read(text)
	return len(tokens.without(filler, function)) == 0
}

// Commands reports whether a sentence forbids something in the imperative.
func Commands(sentence string) bool { return Restricts(sentence) }

// LeadsBans reports whether a title, such as "Never:", makes a prohibition of each item under it.
func LeadsBans(title string) bool {
	tokens, _ := read(title)
	return tokens.opens(forbid) && len(tokens.without(forbid)) == 0
}

// OpensWithReason reports whether a line, such as "Why: …", explains the one before it.
func OpensWithReason(text string) bool {
	tokens, _ := read(text)
	return tokens.opens(reason)
}

// SaysNoTask reports whether a line under "Pending tasks" only says that there is none, or that one is done.
func SaysNoTask(text string) bool {
	tokens, _ := read(text)
	return len(tokens) == 0 || tokens.skip(function).opens("notask")
}
