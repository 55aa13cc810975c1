package system

import (
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

const shellExpands = false

var closedPipeErrors = []error{syscall.EPIPE, windows.ERROR_BROKEN_PIPE, windows.ERROR_NO_DATA, windows.ERROR_PIPE_NOT_CONNECTED}

// EnableEscapes makes a terminal obey ANSI escapes, and reports whether it does. A console before Windows 10 cannot.
func EnableEscapes(terminal *os.File) bool {
	const wanted = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING
	console := windows.Handle(terminal.Fd())
	var mode uint32
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|wanted) == nil
}

// KeysWaiting reports whether the Windows console holds more keys, as it does in the middle of a paste.
func KeysWaiting() bool {
	var events uint32 // the first is the release of the last key
	return windows.GetNumberOfConsoleInputEvents(windows.Stdin, &events) == nil && events > 1
}
