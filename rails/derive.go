package rails

import "handoff/internal/phrase"

// New returns the rail that a plain sentence sets, with the guards that follow
// from its words. Nothing in the sentence is read as a tag.
func New(sentence string, opts Options) Rail {
	return Rail{ID: ID(sentence), Text: sentence, Guards: derive(sentence, opts)}
}

// derive gives an ask guard to each ban that is wholly understood.
func derive(text string, opts Options) (guards []Guard) {
	if opts.NoDerived {
		return nil
	}
	for _, s := range phrase.Sentences(text) {
		for _, deed := range phrase.Bans(text[s.Start:s.End]) {
			if on := Action(deed.On); on.Validate(deed.Pattern) == nil {
				guards = append(guards, Guard{Decision: Ask, On: on, Pattern: deed.Pattern, Branch: deed.Branch, Derived: true})
			}
		}
	}
	return guards
}
