package phrase

import (
	"slices"
	"strings"

	"handoff/internal/concept"
)

// item is one entry of a list such as "commit, push to main or open a PR".
type item struct {
	verbs    []class // concepts, and nouns made from them, in order
	literals []string
	branches []string
	folders  []string // named by a word, as in "the payments folder"
	tests    bool     // its object is the project's tests
	unknown  bool     // it has a word that may narrow it
	narrowed bool     // such words follow a command or path, and so hold for the list before it too
}

func (c item) hasObject() bool {
	return len(c.literals)+len(c.branches)+len(c.folders) > 0 || c.tests || c.unknown
}

// hasVerb is false of "`.env` files".
func (c item) hasVerb() bool {
	return slices.ContainsFunc(c.verbs, func(v class) bool { return v != concept.File })
}

func (c item) has(verbs ...class) bool {
	return slices.ContainsFunc(c.verbs, func(v class) bool { return slices.Contains(verbs, v) })
}

// sharedVerbs are those that the next object takes over. The "push" of `git push` is not among them.
func (c item) sharedVerbs() []class {
	if at := slices.Index(c.verbs, verbEnd); at > 1 {
		return c.verbs[:at-1]
	}
	return c.verbs
}

// deeds reads a list of steps. With atHand set, "it" and "this" mean the work at hand.
func (s sentence) deeds(part span, atHand bool) (deeds []Deed) {
	list := s.items(part, atHand)
	shareAmong(list)
	for i, c := range list {
		if i > 0 && (len(c.verbs) == 0 || !c.hasVerb() && c.hasObject()) {
			// A verb that is not understood goes on to the next object, as does a word that narrows a command or path.
			previous := list[i-1]
			c.verbs = slices.Concat(previous.sharedVerbs(), c.verbs)
			c.unknown = c.unknown || previous.unknown && (len(previous.verbs) == 0 || len(previous.literals) > 0)
			list[i] = c
		}
		if len(c.verbs) == 0 && part.has(banned, alone) && !slices.ContainsFunc(c.literals, isCommand) {
			c.verbs = []class{concept.Change}
		}
		// A bare command is banned only by a word that bans, and "releases are immutable" bans no release.
		onlyNamed := len(c.verbs) == 0 && !part.has(forbid, never, none, negation, banned, approval, confirm)
		onlyImmutable := part.has(immutable) && len(c.literals)+len(c.folders) == 0
		// A permission to use --force may be about any program, and must not open git's.
		isVague := atHand && len(c.literals) == 1 && c.literals[0] == "--force"
		bansNothing := onlyNamed || onlyImmutable || part.has(obligatory)
		if !c.unknown && !isVague && !bansNothing {
			deeds = append(deeds, c.deeds()...)
		}
	}
	return deeds
}

func (s sentence) items(part span, atHand bool) (list []item) {
	for start, i := 0, 0; i <= len(part); i++ {
		if i < len(part) && !part.divides(start, i) {
			continue
		}
		if c := s.item(part[start:i], atHand); len(c.verbs) > 0 || c.hasObject() {
			list = append(list, c)
		}
		start = i + 1
	}
	return list
}

// divides reports whether the token at i stands between two entries, of which the first starts at start.
func (s span) divides(start, i int) bool {
	t := s[i]
	isAdverb := t.is(adverb, lead) && t.text != "and"
	return t.kind == pause || t.is(alternative, joiner) && !isAdverb && !s[start:i].isOpenAtEnd()
}

// shareAmong gives each entry what the list says only once.
func shareAmong(list []item) {
	// What stands before the first verb applies to all: "on main, never …", "on Fridays, never …".
	if len(list) > 1 && len(list[0].verbs) == 0 && len(list[0].literals)+len(list[0].folders) == 0 {
		for i := range list {
			list[i].branches, list[i].unknown = append(list[i].branches, list[0].branches...), list[i].unknown || list[0].unknown
		}
	}
	// "Commit or push to main" shares an object, and "edit a or b" a verb.
	for i := len(list) - 2; i >= 0; i-- {
		c, next := &list[i], list[i+1]
		isCommand := c.has(verbEnd) // `git push` has no object to come
		takesNextObject := !c.hasObject() && (!isCommand || len(next.branches) > 0)
		switch {
		case next.narrowed && (isCommand || len(c.literals) > 0):
			c.unknown, c.narrowed = true, true
		case takesNextObject && !next.has(concept.PR, concept.Deploy, concept.Publish, concept.Run):
			if onFiles := []class{concept.Read, concept.Change}; c.has(onFiles...) && next.has(onFiles...) {
				list[i+1].verbs = slices.Concat(c.verbs, next.verbs) // for the objects after the next
			}
			next.verbs = c.verbs
			*c = next
		case len(c.verbs) == 0 && !c.unknown && i == 0:
			c.verbs = next.verbs
		}
		if len(next.folders) > 0 && len(next.verbs) == 0 && len(c.literals) == 1 && !isPath(c.literals[0]) { // "the `a` or `b` folders"
			c.folders, c.literals = c.literals, nil
		}
	}
}

func (s sentence) item(part span, atHand bool) (c item) {
	for i := 0; i < len(part); {
		i += max(1, s.readWord(&c, part, i, atHand))
	}
	if at := slices.IndexFunc(part, func(t token) bool { return t.kind == code }); at >= 0 && (c.unknown || len(c.literals) > 1) {
		c.narrowed = at+1 < len(part) && !part[:at].has(verb)
	}
	return c
}

// readWord adds the phrase at index i to c, and returns its length.
func (s sentence) readWord(c *item, part span, i int, atHand bool) int {
	before, t, after := part[:i], part[i], part[i+1:]
	sense, length := t.concept()
	expectsCommand := c.has(concept.Run, concept.Use) || len(c.verbs) == 0 && t.text != "make" && t.text != "go"
	if command, n := commandAt(part[i:], expectsCommand); n > 0 {
		c.literals = append(c.literals, command)
		return n
	}
	switch frame := max(t.frameLength(), t.fixedLength(consentWords...)); {
	case t.kind == code, t.kind == quoted, t.kind == name:
		s.readLiteral(c, part, i)
	case sense == concept.Production && c.has(concept.Deploy, concept.Publish):
	case part[i:].narrows(atHand), sense == concept.Run && before.closes(determiner):
		c.unknown = true
	case sense == concept.Main:
		c.branches = append(c.branches, mainBranches(t.text)...)
	case s.namesBeside(part, i, concept.Folder):
		c.folders = append(c.folders, t.raw)
	case s.namesBeside(part, i, concept.Branch) && (!t.is(verb) || before.closes(function)),
		(t.text == "develop" || sense == concept.Production) && c.has(concept.Push, concept.Merge, concept.Commit):
		c.branches = append(c.branches, t.raw)
	case slices.Contains(deedWords, sense) && (length >= frame || t.is(forbid, myself) && length > 1):
		if t.text == "open" && !after.has(concept.PR) {
			sense = concept.Read
		}
		c.verbs, c.unknown = append(c.verbs, sense), c.unknown || c.tests && sense != concept.File // "test changes"
		return length
	case sense == concept.Test:
		c.tests = true
	case s.isEnglish() && frame == 0 && len(c.verbs) == 0 && !c.hasObject() && t.is(act):
		c.verbs = append(c.verbs, otherVerb)
		return t.length(act, verb)
	case t.is(deictic) && t.length(deictic) >= frame && !t.is(here, complement):
		namesSetting := after.first(2).has(concept.Branch, concept.Remote, concept.Session) || after.opens(finite, place)
		c.unknown = c.unknown || !atHand && !namesSetting
	case frame > 0 || slices.Contains(harmlessWords, sense):
		return part[i:].overlapping(max(frame, length))
	case !t.isCharacter() || s.lex.language == "zh" || isHan(t.text): // the rest are endings and particles
		c.unknown = true
	}
	return length
}

// narrows reports whether the span opens with a word that looks harmless, and yet limits a ban: "existing tests".
func (s span) narrows(atHand bool) bool {
	switch s[0].text {
	case "existing", "through":
		return !atHand && !s.opens(approval)
	case "keep":
		return s[1:].opens(gerund)
	}
	return s[0].text == "during"
}

var (
	consentWords = []class{
		approval, confirm, noAsk, freely, atWill, myself, intend, reserved, alone, keep, none, speaker, you, filler, belongs, determiner, purpose, adverb,
	}
	deedWords = []class{
		concept.Commit, concept.Push, concept.ForcePush, concept.Force, concept.PR, concept.Merge,
		concept.Rebase, concept.Amend, concept.Stash, concept.Tag, concept.Deploy, concept.Publish,
		concept.Change, concept.Delete, concept.Create, concept.Read, concept.Run, concept.Use, concept.Branch, concept.File,
	}
	harmlessWords = []class{
		concept.Plain, concept.Code, concept.Explicit, concept.Remote, concept.Folder, concept.Ask, concept.Allow,
		concept.Said, concept.User, concept.Keep, concept.Session, concept.Today, concept.ThisWeek, concept.Except,
	}
)

// overlapping extends a phrase of n tokens by one that starts inside it, as the words for "never" and "do not" may.
func (s span) overlapping(n int) int {
	for i := 1; i < min(n, len(s)); i++ {
		n = max(n, i+s[i].fixedLength(forbid))
	}
	return n
}

func mainBranches(word string) []string {
	if word == "main" || word == "master" || word == "trunk" {
		return []string{word}
	}
	return []string{"main", "master"}
}

// namesBeside reports whether the word at i is the name of the folder or branch that stands next to it.
func (s sentence) namesBeside(part span, i int, noun class) bool {
	t := part[i]
	if t.isCharacter() || t.frameLength() > 0 || t.is(determiner, forbid, none, noun, concept.Plain, concept.Remote) ||
		t.is(concept.Change, concept.Create, concept.Delete, concept.Read) {
		return false
	}
	precedes := part[i+1:].opens(noun) || s.isUnspaced() && part[i+1:].skip(function).opens(noun)
	follows := part[:i].closes(noun) || part[:i].closes(function) && part[:i-1].closes(noun)
	return precedes || follows && !s.isEnglish()
}

func (s sentence) readLiteral(c *item, part span, i int) {
	text := part[i].text
	words, isWords := gitWords(text)
	afterPreposition := i > 0 && slices.Contains([]string{"to", "into", "on", "onto"}, part[i-1].text)
	isTarget := afterPreposition || part[:i].closes(concept.Branch, alternative) && len(c.verbs) == 0 || !s.isEnglish()
	mayBeBranch := !strings.ContainsAny(text, " .") && !strings.HasSuffix(text, "/")
	switch {
	case isWords:
		for _, w := range words {
			if sense, _ := w.concept(); sense == concept.Main {
				c.branches = append(c.branches, w.text)
			} else {
				c.verbs = append(c.verbs, sense, verbEnd)
			}
		}
	case (text == "--force" || text == "-f") && part.has(concept.Push):
		c.verbs = append(c.verbs, concept.Force)
	case mayBeBranch && (part[i+1:].opens(concept.Branch) || isTarget && part.has(concept.Push, concept.ForcePush, concept.Merge, concept.Commit)):
		c.branches = append(c.branches, text)
	case part[i+1:].opens(concept.Folder) && !strings.HasSuffix(text, "*"):
		c.folders = append(c.folders, strings.TrimSuffix(text, "/"))
	case part[:i].closes(means) && c.has(concept.Change, concept.Read, concept.Delete): // "edit files with `sed`"
		c.unknown, c.literals = true, append(c.literals, text)
	default:
		c.literals = append(c.literals, text)
	}
}

// gitWords reads "commit/push", "main/master" and `git push` as words like any other.
func gitWords(literal string) (words span, ok bool) {
	words = tokenize(strings.ReplaceAll(strings.TrimPrefix(literal, "git "), "/", " "))
	lexiconOf(english).mark(words, class.isConcept)
	isList := len(words) > 1 && !strings.Contains(literal, " ")
	isVerb := len(words) == 1 && strings.HasPrefix(literal, "git ")
	isBranch := words.opens(concept.Main) && !strings.HasSuffix(literal, "/")
	return words, (isList || isVerb || isBranch) && !words.anyToken(func(w token) bool {
		return !w.is(concept.Commit, concept.Push, concept.Merge, concept.Rebase, concept.PR, concept.Main, concept.Stash, concept.Tag)
	})
}

// otherVerb stands for one that no guard can tell, such as "print". It shares its object with the rest of its list.
const otherVerb = class("other")

// verbEnd follows a verb that stands on its own, where the next is not its object. No list has it.
const verbEnd = class("verb-end")
