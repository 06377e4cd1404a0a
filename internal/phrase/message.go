package phrase

// longestFiller is in bytes. A longer message says something, and need not be read to show it.
const longestFiller = 120

// IsFiller reports whether a message, such as "hi" or "yes, go on", says nothing of the task.
func IsFiller(text string) bool {
	defer forgive()
	if len(text) > longestFiller {
		return false
	}
	tokens, _ := read(text)
	return tokens.consistsOf(filler, function, assent, proceed, lead, idiom)
}

// AnnouncesPaste reports whether a line, such as "got this feedback:", introduces someone else's text.
func AnnouncesPaste(line string) bool {
	defer forgive()
	tokens, _ := read(line)
	return tokens.has(paste) && !tokens.has(standing, never)
}

// EndsOpen reports whether a line stops on a word that no sentence ends with, such as "the" or "without".
func EndsOpen(line string) bool {
	defer forgive()
	tokens, _ := read(line)
	return tokens.closes(definite, preposition, joiner, condition, before, negation, must) && !tokens.closes(lead)
}

// SaysSomething reports whether a message tells of the task. "ok", "commit this" and "merged" do not.
func SaysSomething(text string) bool {
	defer forgive()
	if len(text) > longestFiller {
		return true
	}
	tokens, lex := read(text)
	terms := lex.terms(tokens.without(assent, filler, proceed))
	isAboutAStep := len(terms.Steps()) > 0 && len(terms.Telling().Without(terms.Steps())) <= 1
	return len(terms) > 0 && !isAboutAStep && !IsFiller(text)
}

// OpensWithAnswer reports whether a message starts with a yes or a no, and so needs what came before it.
func OpensWithAnswer(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.opens(yes, dissent) && !tokens.opens(forbid)
}

// PointsAhead reports whether a lead-in has a word such as "this" or "here".
func PointsAhead(text string) bool {
	defer forgive()
	tokens, _ := read(text)
	return tokens.has(deictic)
}
