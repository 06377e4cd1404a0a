package phrase

import "strings"

// class is a part that words play in a sentence. One that starts with "=" is a
// concept: its words are synonyms, across languages too. Package concept names those.
type class string

func (c class) isConcept() bool { return strings.HasPrefix(string(c), "=") }

// The frame of a sentence.
const (
	rewrite     class = "rewrite"     // contractions and spellings, replaced first
	spelling    class = "spelling"    // endings that tell the language from its neighbours
	idiom       class = "idiom"       // phrases whose words mean nothing apart: never mind
	function    class = "function"    // the commonest words; they also tell the language
	lead        class = "lead"        // may stand before an order: please, also
	joiner      class = "joiner"      // and, but
	condition   class = "condition"   // opens a dependent clause: if, when
	relative    class = "relative"    // that, which
	preposition class = "preposition" // opens a phrase that may stand before an order
	subject     class = "subject"     // pronouns that make a statement of what follows
	you         class = "you"         // the agent, alone or with the user: you, we
	deictic     class = "deictic"     // needs the moment to be understood: this, it
	finite      class = "finite"      // verb forms that only statements have: is, works
	inflected   class = "inflected"   // endings that no imperative has
	gerund      class = "gerund"      // -ing
	asking      class = "asking"      // marks a question: why, did you
	polite      class = "polite"      // makes an order of a question: can you
	verb        class = "verb"        // forms that can give an order
	idle        class = "idle"        // verbs whose negation forbids nothing: know, worry
	embedding   class = "embedding"   // verbs that a statement follows: check, note
	alternative class = "alternative" // or
	definite    class = "definite"    // the
	determiner  class = "determiner"  // opens a noun phrase: a, my, each
	object      class = "object"      // me, it, them
	plainVerb   class = "plain-verb"  // verbs that are seldom nouns: ask, keep
	governing   class = "governing"   // a verb after one of these gives no order: to, will
	suggestion  class = "suggestion"  // proposes, and does not rule: let us, I think
	supposing   class = "supposing"   // opens a case that is only imagined: suppose
	numeral     class = "numeral"     // one, two
	complement  class = "complement"  // a "that" that points at nothing: that you
	participle  class = "participle"  // -ed
	adverb      class = "adverb"      // joiners that also stand inside a clause: also, just
	turn        class = "turn"        // joiners after which a clause has its own subject: but, so
	contrast    class = "contrast"    // but
	indefinite  class = "indefinite"  // a
	speaker     class = "speaker"     // I, me
	past        class = "past"        // was, yesterday
	future      class = "future"      // will, can
)

// Force.
const (
	forbid   class = "forbid"   // opens a negative order: do not
	negation class = "negation" // not
	never    class = "never"
	none     class = "none"     // opens a ban without a verb: no
	lack     class = "lack"     // nouns after "no" that report, and ban nothing: errors, luck
	must     class = "must"     // must, should
	mustNot  class = "must-not" // must not
	banned   class = "banned"   // is off limits
	wish     class = "wish"     // I want
	unwish   class = "unwish"   // I do not want
	prefer   class = "prefer"
	instead  class = "instead"
	ensure   class = "ensure" // make sure
	keep     class = "keep"
	alone    class = "alone" // as it is
	only     class = "only"
	limit    class = "limit"    // at most
	hedge    class = "hedge"    // where possible
	may      class = "may"      // you can
	freely   class = "freely"   // without asking
	atWill   class = "at-will"  // leaves the occasion to the agent: whenever you like
	noAsk    class = "no-ask"   // stop asking
	confirm  class = "confirm"  // ask me
	approval class = "approval" // needs my sign-off
	myself   class = "myself"   // the user keeps a step: leave it to me
	intend   class = "intend"   // I will
	wait     class = "wait"     // hold off
	assent   class = "assent"   // yes
	yes      class = "yes"      // assent that is never a mere "ok, now …"
	proceed  class = "proceed"  // go ahead
	dissent  class = "dissent"  // no, stop
	filler   class = "filler"   // hello, thanks
)

// Scope and time.
const (
	standing  class = "standing" // always, from now on
	always    class = "always"
	onward    class = "onward" // scope that no single job has: from now on
	place     class = "place"  // scope in space, not in time: everywhere
	every     class = "every"
	yet       class = "yet"    // for now, until
	once      class = "once"   // this time
	later     class = "later"  // puts work off
	before    class = "before" // before, first, without, unless
	routine   class = "routine"
	recurring class = "recurring" // each, every, daily
	here      class = "here"
	moment    class = "moment"  // ties an order to this point of the talk: before we continue
	someday   class = "someday" // puts work off only beside a verb of leaving: tomorrow, eventually
)

// What the sentence is about.
const (
	process      class = "process"  // the agent's way of working: commits, tests, dependencies
	act          class = "act"      // verbs for what an agent does
	work         class = "work"     // the task as a whole: implement, make changes
	shipping     class = "shipping" // steps that people give a go-ahead for: commit, deploy
	reserved     class = "reserved" // after "I will", a step that the user keeps: handle
	belongs      class = "belongs"  // states a convention: goes in
	banList      class = "ban-list" // a title over things not to do
	product      class = "product"  // the program being built: button, users
	private      class = "private"
	manner       class = "manner" // a form of answer or a unit
	speak        class = "speak"  // answering and writing
	paste        class = "paste"  // what people announce a paste with: log, feedback
	reason       class = "reason"
	irreversible class = "irreversible" // steps that are hard to take back: delete, send, pay
	option       class = "option"       // something that was offered: option, approach
	oneOff       class = "one-off"      // verbs for a job that gets finished: fix, rename, find
	review       class = "review"       // what the user does before a step: see, approve
	inquiry      class = "inquiry"      // questions
	doubt        class = "doubt"        // unsure, in doubt
	purpose      class = "purpose"      // to
	gaps         class = "gaps"         // says that something is missing: planned, limitations
	callOff      class = "call-off"     // verbs that end a task undone: cancel, scrap
	noTask       class = "no-task"      // a line of a task list that holds no task
)

// What stands around an order, and decides what it names.
const (
	prelude   class = "prelude"    // may stand before what is ordered: time to, get
	aside     class = "aside"      // may follow a verb, and is no object: asap
	toward    class = "toward"     // to, onto
	inside    class = "inside"     // in, under
	gitObject class = "git-object" // what git acts on: the fix, the rest
	release   class = "release"    // what is published: package, version
	stage     class = "stage"      // where work is sent: staging, prod
	borrow    class = "borrow"     // verbs that leave a file as it is: copy, import
	provided  class = "provided"   // opens a condition that may not be met yet: once, if
	ownCheck  class = "own-check"  // opens a condition that the agent settles itself: tests, done
)

// Neighbours that decide the sense of another word.
const (
	attribute   class = "attribute"    // makes a step part of a longer noun: commit message
	separate    class = "separate"     // makes a step one to be done: in its own commit
	inquiring   class = "inquiring"    // after "asked", makes a question of it: whether
	immutable   class = "immutable"    // bans a change, and nothing else
	obligatory  class = "obligatory"   // is as firm as a ban, and bans nothing
	absent      class = "absent"       // after "no …", says that it is not there or not called for
	capacity    class = "capacity"     // after "memory", the machine's
	noted       class = "noted"        // before "memory", the agent's
	naming      class = "naming"       // before a number that names and does not count: step, port
	measureWord class = "measure-word" // may stand between a number and its unit
	example     class = "example"      // before a command or path, makes it a case of what was said: such as
	means       class = "means"        // before a command, makes it the way of doing what was said: with
	adding      class = "adding"       // verbs that put words into a text: append
	measured    class = "measured"     // marks a figure as found, not wanted: currently
)
