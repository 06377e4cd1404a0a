package rails

// New returns the rail that a plain sentence sets, with the guards that follow
// from its words. Nothing in the sentence is read as a tag.
func New(sentence string, _ Options) Rail {
	return Rail{ID: ID(sentence), Text: sentence}
}
