package terms

// Format returns a term as write/1 prints it, without operators or spaces: f(a,1), [a,b], [a|T].
// A bound variable is its value, and a free one is its name.
func Format(t Term) string {
	panic("not written yet: Format, in 19-terms/format.go")
}
