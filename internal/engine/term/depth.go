package term

import "runtime"

// TooDeep is the error for a term that nests past MaxDepth.
func TooDeep() *Exception {
	return ResourceError("term_depth").Because("a term is nested more than " + maxDepthText + " levels deep")
}

// EaseStack is for a recursion whose levels take several calls each. In a browser it now and then
// switches goroutines, which is what empties the JavaScript stack. Elsewhere it does nothing.
func EaseStack(depth int) {
	if runtime.GOOS == "js" && depth%128 == 0 {
		runtime.Gosched()
	}
}
