//go:build !unix

package toplevel

import "os"

// awaitInput does not wait here: Ctrl-C itself ends a read from the Windows console.
func awaitInput(*os.File) bool { return true }
