package rails

import "handoff/internal/phrase"

// New returns the rail that a plain sentence sets, with the guards that follow
// from its words. Nothing in the sentence is read as a tag.
func New(sentence string, opts Options) Rail {
	return Rail{ID: ID(sentence), Text: sentence, Guards: derive(sentence, opts)}
}

// derive gives an ask guard to each call that a rule plainly forbids.
func derive(text string, opts Options) (guards []Guard) {
	if opts.NoDerived {
		return nil
	}
	for _, deed := range phrase.Forbidden(text) {
		guard := Guard{
			Decision: Ask, On: Action(deed.On), Pattern: deed.Pattern, Derived: true,
			Branch: deed.Branch, Unless: deed.Unless, Containing: deed.Containing, Without: deed.Without,
		}
		if guard.Validate() == nil {
			guards = append(guards, guard)
		}
	}
	return guards
}
