package term

// MaxDepth is low in a browser, where Go's calls use the JavaScript stack. That overflows
// on a term a few thousand levels deep, and nothing can recover from it.
const MaxDepth, maxDepthText = 1000, "1,000"
