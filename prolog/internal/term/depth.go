package term

// TooDeep is the error for a term that nests past MaxDepth.
func TooDeep() *Exception {
	return ResourceError("term_depth").Because("a term is nested more than " + maxDepthText + " levels deep")
}
