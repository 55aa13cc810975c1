//go:build !windows

package system

import (
	"os"
	"syscall"
)

const shellExpands = true

var closedPipeErrors = []error{syscall.EPIPE}

// EnableEscapes makes a terminal obey ANSI escapes, and reports whether it does. Outside Windows they all do.
func EnableEscapes(*os.File) bool { return true }

// KeysWaiting reports whether the Windows console holds more keys, as it does in the middle of a paste.
func KeysWaiting() bool { return false }
