package system

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

const shellExpands = false

var closedPipeErrors = []error{
	syscall.EPIPE, windows.ERROR_BROKEN_PIPE, windows.ERROR_NO_DATA, windows.ERROR_PIPE_NOT_CONNECTED,
}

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

// keyEvent is the INPUT_RECORD of Windows, for a key.
type keyEvent struct {
	kind, _                  uint16
	down                     int32
	repeats, key, scan, char uint16
	modifiers                uint32
}

// PressEnter puts the Enter key into the console's input, as if it were typed.
func PressEnter() error {
	const enterScanCode = 0x1c
	enter := keyEvent{
		kind: windows.KEY_EVENT, down: 1, repeats: 1, key: windows.VK_RETURN, scan: enterScanCode, char: '\r',
	}
	var written uint32
	// x/sys/windows has no wrapper for this function, and a bare system call takes its pointers as numbers.
	write := windows.NewLazySystemDLL("kernel32.dll").NewProc("WriteConsoleInputW")
	ok, _, err := write.Call(
		uintptr(windows.Stdin), uintptr(unsafe.Pointer(&enter)), 1, uintptr(unsafe.Pointer(&written)))
	if ok == 0 {
		return err
	}
	return nil
}
