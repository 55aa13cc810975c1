package term

// MaxDepth is how deeply a term may nest. A last argument, such as the tail of
// a list, does not count: walks loop on it, and recurse only on the others.
const MaxDepth = 500_000

// TooDeep is the error for a term that nests past MaxDepth.
func TooDeep() *Exception {
	return ResourceError("term_depth").Because("a term is nested more than 500,000 levels deep")
}
