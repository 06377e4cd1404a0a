package phrase

import (
	"slices"
	"strings"
)

// conjunct is one entry of a list such as "commit, push to main or open a PR".
type conjunct struct {
	verbs    []class // concepts, and nouns made from them, in order
	literals []string
	branches []string
	folders  []string // named by a word, as in "the payments folder"
	unknown  bool     // it has a word that may narrow it
}

func (c conjunct) hasObject() bool {
	return len(c.literals)+len(c.branches)+len(c.folders) > 0 || c.unknown
}

func (c conjunct) has(verbs ...class) bool {
	return slices.ContainsFunc(c.verbs, func(v class) bool { return slices.Contains(verbs, v) })
}

// deeds reads a list of steps. With atHand set, "it" and "this" mean the work at hand.
func (s sentence) deeds(part span, atHand bool) (deeds []Deed) {
	var list []conjunct
	for start, i := 0, 0; i <= len(part); i++ {
		if i < len(part) && part[i].kind != pause && (!part[i].is(alternative, joiner) || part[i].is(adverb, lead) && part[i].text != "and" || part[start:i].isOpenAtEnd()) {
			continue
		}
		if c := s.conjunct(part[start:i], atHand); len(c.verbs) > 0 || c.hasObject() {
			list = append(list, c)
		}
		start = i + 1
	}
	// What stands before the first verb applies to all: "on main, never …", "on Fridays, never …".
	if len(list) > 1 && len(list[0].verbs) == 0 && len(list[0].literals)+len(list[0].folders) == 0 {
		for i := range list {
			list[i].branches, list[i].unknown = append(list[i].branches, list[0].branches...), list[i].unknown || list[0].unknown
		}
	}
	// "Commit or push to main" shares an object, and "edit a or b" a verb.
	for i := len(list) - 2; i >= 0; i-- {
		if next := list[i+1]; !list[i].hasObject() && !next.has("=pr", "=deploy", "=publish", "=run") {
			next.verbs = list[i].verbs
			list[i] = next
		} else if len(list[i].verbs) == 0 && !list[i].unknown {
			list[i].verbs = next.verbs
		}
	}
	for i, c := range list {
		if len(c.verbs) == 0 && i > 0 {
			// After a verb that is not understood, neither is its next object.
			c.verbs, c.unknown = list[i-1].verbs, c.unknown || list[i-1].unknown && len(list[i-1].verbs) == 0
			list[i] = c
		}
		if len(c.verbs) == 0 && part.has(banned, alone) && !slices.ContainsFunc(c.literals, isCommand) {
			c.verbs = []class{"=change"}
		}
		// A bare command is banned only by a word that bans, and "releases are immutable" bans no release.
		if len(c.verbs) == 0 && !part.has(forbid, never, none, negation, banned) || part.has(immutable) && len(c.literals)+len(c.folders) == 0 || part.has(obligatory) {
			continue
		}
		if !c.unknown {
			deeds = append(deeds, c.deeds()...)
		}
	}
	return deeds
}

func (s sentence) conjunct(part span, atHand bool) (c conjunct) {
	for i := 0; i < len(part); {
		i += max(1, s.readWord(&c, part, i, atHand))
	}
	return c
}

// readWord adds the phrase at index i to c, and returns its length.
func (s sentence) readWord(c *conjunct, part span, i int, atHand bool) int {
	t, after := part[i], part[i+1:]
	concept, length := t.concept()
	if command, n := commandAt(part[i:], c.has("=run", "=use") || len(c.verbs) == 0 && t.text != "make" && t.text != "go"); n > 0 {
		c.literals = append(c.literals, command)
		return n
	}
	switch frame := max(t.frameLength(), t.fixedLength(consentWords...)); {
	case t.kind == code, t.kind == quoted, t.kind == name:
		s.readLiteral(c, part, i)
	case concept == "=production" && c.has("=deploy", "=publish"):
	case t.text == "during", t.text == "through" && !t.is(approval) && !atHand, concept == "=run" && i > 0 && part[i-1].is(determiner):
		c.unknown = true
	case concept == "=main":
		c.branches = append(c.branches, mainBranches(t.text)...)
	case s.namesBeside(part, i, "=folder"):
		c.folders = append(c.folders, t.raw)
	case s.namesBeside(part, i, "=branch") && (!t.is(verb) || i > 0 && part[i-1].is(function)), (t.text == "develop" || concept == "=production") && c.has("=push", "=merge", "=commit"):
		c.branches = append(c.branches, t.raw)
	case slices.Contains(deedWords, concept) && (length >= frame || t.is(forbid, myself) && length > 1):
		if t.text == "open" && !after.means("pr") {
			concept = "=read"
		}
		c.verbs = append(c.verbs, concept)
		return length
	case t.is(deictic) && t.length(deictic) >= frame && !t.is(hereabouts, complement):
		c.unknown = c.unknown || !atHand && !after[:min(len(after), 2)].has("=branch", "=remote", "=session") && !after.opens(finite, place)
	case frame > 0 || slices.Contains(harmlessWords, concept):
		return part[i:].overlapping(max(frame, length))
	case !t.isCharacter() || s.lex.language == "zh" || isHan(t.text): // the rest are endings and particles
		c.unknown = true
	}
	return length
}

var (
	consentWords = []class{approval, confirm, noAsk, freely, atWill, myself, intend, reserved, alone, keep, none, speaker, you, filler, belongs, determiner, purpose, adverb}
	deedWords    = []class{
		"=commit", "=push", "=force-push", "=force", "=pr", "=merge", "=rebase", "=amend", "=stash", "=tag", "=deploy", "=publish",
		"=change", "=delete", "=create", "=read", "=run", "=use", "=branch", "=file",
	}
	harmlessWords = []class{"=plain", "=code", "=explicit", "=remote", "=folder", "=ask", "=allow", "=said", "=user", "=keep", "=session", "=today", "=this-week", "=except"}
)

// overlapping extends a phrase of n tokens by one that starts inside it, as the words for "never" and "do not" may.
func (s span) overlapping(n int) int {
	for i := 1; i < min(n, len(s)); i++ {
		n = max(n, i+s[i].fixedLength(forbid))
	}
	return n
}

func isHan(text string) bool { return text >= "\u3400" && text < "\ua000" }

func mainBranches(word string) []string {
	if word == "main" || word == "master" || word == "trunk" {
		return []string{word}
	}
	return []string{"main", "master"}
}

// namesBeside reports whether the word at i is the name of the folder or branch that stands next to it.
func (s sentence) namesBeside(part span, i int, noun class) bool {
	t := part[i]
	if t.isCharacter() || t.frameLength() > 0 || t.is(determiner, forbid, none, noun, "=plain", "=remote") || t.is("=change", "=create", "=delete", "=read") {
		return false
	}
	precedes := part[i+1:].opens(noun) || s.isUnspaced() && part[i+1:].skip(function).opens(noun)
	return precedes || !s.isEnglish() && i > 0 && (part[i-1].is(noun) || i > 1 && part[i-2].is(noun) && part[i-1].is(function))
}

func (s sentence) readLiteral(c *conjunct, part span, i int) {
	text := part[i].text
	// "commit/push", "main/master" and `git push` are words like any other.
	words := tokenize(strings.ReplaceAll(strings.TrimPrefix(text, "git "), "/", " "))
	lexiconOf(english).mark(words, class.isConcept)
	isWords := len(words) > 0 && (len(words) > 1 && !strings.Contains(text, " ") || len(words) == 1 && strings.HasPrefix(text, "git ") || words[0].is("=main") && !strings.HasSuffix(text, "/"))
	for _, w := range words {
		isWords = isWords && w.is("=commit", "=push", "=merge", "=rebase", "=pr", "=main", "=stash", "=tag")
	}
	isTarget := i > 0 && (slices.Contains([]string{"to", "into", "on", "onto"}, part[i-1].text) || part[i-1].is("=branch", alternative) && len(c.verbs) == 0) || !s.isEnglish()
	switch {
	case isWords:
		for _, w := range words {
			if concept, _ := w.concept(); concept == "=main" {
				c.branches = append(c.branches, w.text)
			} else {
				c.verbs = append(c.verbs, concept, also)
			}
		}
	case (text == "--force" || text == "-f") && part.means("push"):
		c.verbs = append(c.verbs, "=force")
	case !strings.ContainsAny(text, " .") && !strings.HasSuffix(text, "/") && (part[i+1:].opens("=branch") || isTarget && part.has("=push", "=force-push", "=merge", "=commit")):
		c.branches = append(c.branches, text)
	case part[i+1:].opens("=folder") && !strings.HasSuffix(text, "*"):
		c.folders = append(c.folders, strings.TrimSuffix(text, "/"))
	default:
		c.literals = append(c.literals, text)
	}
}

// also follows a verb that stands on its own, where the next is not its object.
const also class = "also"

// programs are the ones that people name without backticks.
const programs = " git gh npm npx yarn pnpm bun pip pip3 uv poetry cargo go make docker docker-compose kubectl helm terraform tofu pulumi aws gcloud az " +
	"sudo rm ssh scp curl wget psql mysql brew apt apt-get rails rake prisma alembic pkill killall systemctl chmod vercel wrangler fly "

func isCommand(text string) bool {
	program, _, hasMore := strings.Cut(text, " ")
	return strings.Contains(programs, " "+program+" ") || hasMore && program == strings.ToLower(program) && !strings.ContainsAny(text, "(){};=:") && len(program) > 1 && hasFlag(text)
}

func hasFlag(text string) bool { return strings.Contains(text, " -") }

// commandAt reads a command that is written as plain words, such as "terraform apply".
func commandAt(s span, expected bool) (command string, length int) {
	const longest = 4
	if !expected || s[0].kind != word || s[0].raw != s[0].text || !strings.Contains(programs, " "+s[0].text+" ") {
		return "", 0
	}
	words := []string{s[0].text}
	for _, t := range s[1:min(len(s), longest)] {
		if t.kind == pause || t.isCharacter() || t.kind == word && (t.frameLength() > 0 || t.is(speaker, you, myself, determiner, freely, "=plain") || len(words) > 2) {
			break
		}
		words = append(words, t.raw)
	}
	// `git push` and `git force push` are read as verbs, which may have a target.
	if words[0] == "git" && len(s) > 1 && s[1].is(deedWords...) && !hasFlag(strings.Join(words, " ")) {
		return "", 0
	}
	return strings.Join(words, " "), len(words)
}
