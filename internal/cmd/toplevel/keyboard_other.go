//go:build !unix

package toplevel

import "os"

// editorReadsBytes is false because the editor takes the Windows console's events, and takes no more than it needs.
const editorReadsBytes = false

// awaitInput does not wait here: Ctrl-C itself ends a read from the Windows console.
func awaitInput(*os.File, bool) bool { return true }
