//go:build !js

package term

// MaxDepth is how deeply a term may nest. A last argument, such as the tail of
// a list, does not count: walks loop on it, and recurse only on the others.
const MaxDepth, maxDepthText = 500_000, "500,000"
