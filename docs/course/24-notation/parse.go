package notation

// Parse is parse/2. It reports false unless the whole text is one move.
func Parse(text string) (Move, bool) {
	panic("not written yet: Parse, in 24-notation/parse.go")
}
