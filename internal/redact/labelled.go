package redact

import (
	"strings"
	"unicode"
)

// A label's value is looked for in the rest of its sentence, within these
// bounds. They also keep the search linear.
const (
	reachBytes  = 400
	reachAfter  = 10
	reachBefore = 5
)

const (
	// copulas tie a value to a label, as a colon does.
	copulas = " is s was are be to as now ist lautet est es é è to är er это "
	// otherNouns take over a value: "the token request's id is …".
	otherNouns = " commit commits hash sha checksum digest fingerprint id uuid order invoice ticket issue pr line port version " +
		"branch file field column named called name error status limit length "
	// ordinaryWords are said of a password, and are not one.
	ordinaryWords = " a an the my our their its it this that these is are was be not no in on at of to for from with by via as and or if so but " +
		"too very still also now only just same see ask use wrong correct incorrect right valid invalid empty blank weak strong short long " +
		"fine good safe secure insecure unset set reset sent kept known unknown hidden shown given written broken gone lost stale old new " +
		"optional mandatory necessary different identical random temporary present absent public private sensitive plain plaintext default " +
		"there below above elsewhere somewhere ready what which when where never always again "
)

// findLabelled finds the values that the text calls credentials.
func findLabelled(text, lower string) (found []Secret) {
	for l := range labels(text, lower) {
		after, ok := l.valuesAfter(text[:min(len(text), l.end+reachBytes)])
		if !ok {
			after = l.valueBefore(text)
		}
		found = append(found, after...)
	}
	return found
}

// valuesAfter looks for the value that follows the label. It also reports
// success for one that is redacted already, or the search would move on to the
// next word each time.
func (l label) valuesAfter(text string) ([]Secret, bool) {
	// The name may go on, as in API_KEY_2, or name something else, as in KEY_FILE.
	end := skip(text, l.end, isURLSafe)
	if suffix := strings.Trim(text[l.end:end], "_-0123456789"); suffix != "" && !listed(" prod production staging dev test live old new value ", suffix) {
		return nil, true
	}
	var passed []word
	for n := range reachAfter {
		w := nextWord(text, end)
		if w.text == "" || endsSentence(w.gap, n == 0) {
			break
		}
		if strings.Contains(w.text, replacement) {
			return nil, true
		}
		if n == 0 && l.isVerb(text, w) {
			break
		}
		tied := n == 0 || strings.ContainsAny(w.gap, ":=>→：是为は는은") || listed(copulas, passed[n-1].text)
		if l.kind == codeLabel {
			if code := l.codesAt(text, w.start); code != nil && (tied || listed(" code number ", passed[n-1].text)) {
				return code, true
			}
		}
		if l.isStated(text, passed, w) {
			if phrase, ok := l.wordsAt(text, w); ok {
				return []Secret{phrase}, true
			}
		}
		if n == 0 && l.isAssigned(text, w) || l.fits(w, tied) {
			return []Secret{w.secret()}, true
		}
		// With an object it is a verb: "the key, don't commit it: …".
		if listed(otherNouns, w.text) && !listed(" it this ", nextWord(text, w.end).text) {
			break
		}
		passed, end = append(passed, w), w.end
	}
	return nil, false
}

// isVerb knows "pin" and "pass" as verbs by the word that follows.
func (l label) isVerb(text string, next word) bool {
	return listed(" pin pass ", text[l.start:l.end]) && next.gap == " " && listed(" the a an it them this to on in with ", next.text)
}

// endsSentence reports whether a label's reach ends in gap. It goes on to the
// next line after a colon or a question, or if the label ends its line.
func endsSentence(gap string, first bool) bool {
	if line, _, breaks := strings.Cut(gap, "\n"); breaks {
		return !strings.ContainsAny(line, ":：=?") && (!first || strings.ContainsAny(line, ".)|"))
	}
	return strings.Contains(gap, ". ") || strings.Contains(gap, "。")
}

// isAssigned reports whether syntax gives w to the label, so that even an
// ordinary word is its value: NAME=word, --name word, name: "word".
func (l label) isAssigned(text string, w word) bool {
	if len(w.text) < 3 || isStandIn(w.text) || l.kind == loginLabel || l.kind == codeLabel || strings.Contains(w.gap, "\n") {
		return false
	}
	// What a variable is set to is no expression, whatever its punctuation.
	name := text[l.start:l.end]
	isVariable := name == strings.ToUpper(name) && name != strings.ToLower(name)
	if isVariable && strings.Trim(w.gap, `"'\`) == "=" {
		return !isReference(w.text) || l.kind != keyLabel && !hasAnyPrefix(w.text, "/", "~/") && !strings.Contains(w.text, "env")
	}
	if l.kind == keyLabel || isReference(w.text) {
		return false
	}
	operator := strings.Trim(w.gap, " \t\\*"+openingQuotes)
	if w.quoted {
		// Without an operator, backticks hold a name from the code, and a secret has a name too.
		follows := w.gap == ` "` || w.gap == " '"
		return listed(" = : := => ", operator) || follows && l.kind != secretLabel
	}
	isFlag := strings.HasSuffix(text[:l.start], "-") && w.gap == " " && strings.Contains(lastField(text[:l.start]), "--")
	isSetting := w.gap == "=" || w.gap == ">" && strings.HasPrefix(text[w.end:], "</")
	return (isFlag || isSetting) && !listed(ordinaryWords, w.text)
}

// fits reports whether w has the shape of the label's values. More shapes do
// where it is tied to the label than where it is merely near.
func (l label) fits(w word, tied bool) bool {
	value := w.text
	if strings.Contains(value, " ") || isReference(value) {
		return false
	}
	if name, _, ok := strings.Cut(strings.TrimRight(value, "="), "="); ok && all(name, isDotted) && isWordy(name) {
		return false // another setting, which has its own name
	}
	if isUUID(value) || len(value) >= 16 && all(value, isHex) {
		return tied && l.kind != loginLabel && !l.vague
	}
	isCommit := len(value) >= 7 && len(value) <= 12 && all(value, isHex)
	// A name such as oauth2-proxy has a digit too, but seldom two.
	unusual := looksChosen(value) && (count(value, isDigit) >= 2 || strings.ContainsAny(value, "!@#$%^&*"))
	switch l.kind {
	case codeLabel:
		return tied && !l.vague && unusual && !isCommit && all(value, isURLSafe)
	case passwordLabel, phraseLabel:
		return tied && (looksChosen(value) || len(value) >= 5 && all(value, isDigit)) || unusual && !isCommit
	case loginLabel:
		return unusual && !isCommit && (tied && !isName(value) || strings.ContainsAny(w.gap, "/") || isMixed(value))
	case secretLabel:
		if tied && (unusual || looksChosen(value) && isMixed(value)) {
			return true
		}
	}
	return len(value) >= 8 && (isGenerated(value) || tied && looksRandom(value) && (!isCommit || !strings.HasSuffix(w.gap, "`")))
}

// isName reports whether value is like an identifier or a branch: release-2024.
func isName(value string) bool { return all(value, isDotted) && strings.ContainsAny(value, "-_.") }

// isMixed reports whether value has upper case, lower case and digits.
func isMixed(value string) bool {
	return count(value, isUpper) > 0 && count(value, isLower) > 0 && count(value, isDigit) > 0
}

// isStated reports whether the text says outright that w, which comes after
// the passed words, is a password. Only grammar tells a plain word from a remark.
func (l label) isStated(text string, passed []word, w word) bool {
	isPassword := l.kind == passwordLabel || l.kind == phraseLabel
	isWholeWord := l.start == 0 || text[l.start-1] != '_'
	if !isPassword && l.kind != secretLabel || isWholeWord && strings.EqualFold(text[l.start:l.end], "pass") {
		return false
	}
	hasColon := strings.ContainsAny(w.gap, ":=：")
	if len(passed) == 0 {
		return hasColon || isPassword && w.gap == " " && hasAnySuffix(text[:l.start], "with ", "and ")
	}
	last := passed[len(passed)-1].text
	if !isPassword {
		return len(passed) == 1 && last == "is" && !strings.HasSuffix(w.gap, "`")
	}
	// In "the password prompt is …" the label is not the subject.
	isSubject := len(passed) == 1 || listed(" for of to on at ", passed[0].text)
	return isSubject && (hasColon && len(passed) > 1 || listed(" is s ", last) || w.quoted && listed(copulas, last))
}

// wordsAt finds a password of plain words at w: they are quoted, or end their clause.
func (l label) wordsAt(text string, w word) (Secret, bool) {
	if w.quoted {
		return w.secret(), !isReference(w.text) && !listed(ordinaryWords, w.text)
	}
	const minWord, minPhrase = 6, 3
	last, words := w, 0
	for next := w; isPlain(next.text) && !listed(conjunctions, next.text); next = nextWord(text, next.end) {
		if words > 0 && next.gap != " " {
			break
		}
		// A remark soon has a short function word; a passphrase may have any other.
		if isReference(next.text) || words < minPhrase && len(next.text) <= 4 && isOrdinary(next.text) {
			return Secret{}, false
		}
		last, words = next, words+1
	}
	following := nextWord(text, last.end)
	endsClause := following.gap != " " || following.text == "" || listed(conjunctions, following.text)
	isPhrase := words >= minPhrase && l.kind == phraseLabel || words > minPhrase && l.kind == passwordLabel
	isWord := words == 1 && len(w.text) >= minWord && !isOrdinary(w.text) && !strings.HasPrefix(following.gap, ":")
	return Secret{Start: w.start, End: last.end}, endsClause && (isPhrase || isWord)
}

const conjunctions = " and but so if for because please "

func isPlain(value string) bool {
	return value != "" && !strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-_!", r) })
}

// isOrdinary knows function words, and participles and adjectives by their ending.
func isOrdinary(value string) bool {
	value = strings.TrimRight(value, "!")
	return listed(ordinaryWords, value) || listed(otherNouns, strings.TrimSuffix(value, "s")) ||
		strings.Count(value, "-") < 2 && hasAnySuffix(value, "ed", "ing", "able", "ible", "ally", "tly", "tive", "tion", "-only")
}

// codesAt finds a short number, or a list of them, at text[start:]. Its digits
// may be in groups.
func (l label) codesAt(text string, start int) []Secret {
	minDigits := 4
	if l.vague {
		minDigits = 6
	}
	end := skip(text, start, func(c byte) bool { return isDigit(c) || in(" -", c) })
	code := strings.TrimRight(text[start:end], " -")
	rest := text[start+len(code):]
	goesOn := rest != "" && (isAlpha(rest[0]) || len(rest) > 1 && in(".:/", rest[0]) && isDigit(rest[1]))
	if count(code, isDigit) < minDigits || goesOn || isTerm(code) {
		return nil
	}
	found := []Secret{{Start: start, End: start + len(code)}}
	if next := nextWord(text, start+len(code)); strings.Trim(next.gap, ", \n`") == "" {
		found = append(found, l.codesAt(text, next.start)...)
	}
	return found
}

// valueBefore finds the value in "X is the password" and "use X as the key".
func (l label) valueBefore(text string) []Secret {
	from := max(0, l.start-reachBytes/2)
	fields := strings.Fields(text[from:l.start])
	end, tied := l.start, false
	for n := 1; n <= min(reachBefore+1, len(fields)); n++ {
		field := fields[len(fields)-n]
		start := from + strings.LastIndex(text[from:end], field)
		w := nextWord(text[:start+len(field)], start)
		if hasAnySuffix(field, ".", ":") || !tied && strings.Contains(text[start:end], "\n") {
			break
		}
		if tied && w.text != "" {
			isCode := l.kind == codeLabel && l.codesAt(w.text, 0) != nil
			if (isCode || l.fits(w, true)) && (n == len(fields) || !listed(otherNouns, fields[len(fields)-n-1])) {
				return []Secret{w.secret()}
			}
		}
		end, tied = start, listed(" is as ist als est comme es como é è это <- ← ", field) || hasAnySuffix(field, "t's") || tied && w.text == ""
	}
	return nil
}

func lastField(text string) string {
	text = text[max(0, len(text)-40):]
	return text[strings.LastIndexAny(text, " \n")+1:]
}
