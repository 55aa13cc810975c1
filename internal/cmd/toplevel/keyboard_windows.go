package toplevel

import (
	"io"
	"os"
	"strings"
	"sync"
	"unicode/utf16"

	"golang.org/x/sys/windows"

	"chessprolog/internal/cmd/system"
)

// editorReadsBytes is false because the editor takes the Windows console's events, and takes no more than it needs.
const editorReadsBytes = false

// awaitInput serves only an editor that reads bytes.
func awaitInput(*os.File, bool) bool { return true }

// device is the Windows console. It cannot be asked whether a line is ready, so a read has to wait inside it.
type device struct {
	reading sync.Mutex // held for as long as a read waits
	unread  string     // what the console has given, and Prolog has not taken
}

// endRead types Enter for a read that still waits, which would otherwise take the next query from the editor.
// Cancelling the read is not enough: the console would go on collecting its line.
func (d *device) endRead() {
	if !d.reading.TryLock() {
		if system.PressEnter() != nil {
			return
		}
		d.reading.Lock()
	}
	d.unread = ""
	d.reading.Unlock()
}

func (k *Keyboard) readTyped(p []byte) (int, error) {
	turn := k.turn.Load()
	k.reading.Lock()
	defer k.reading.Unlock()
	for k.turn.Load() == turn {
		if k.unread != "" {
			n := copy(p, k.unread)
			k.unread = k.unread[n:]
			return n, nil
		}
		typed, err := readConsole(k.File)
		if err != nil {
			return 0, err
		}
		k.unread = typed
	}
	return 0, nil
}

// readConsole returns a line, or in raw mode some keys. It returns nothing if Ctrl-C has ended the read,
// which File.Read would report as the end of the input.
func readConsole(file *os.File) (string, error) {
	const controlD, controlZ = "\x04", "\x1a"
	units := make([]uint16, 4096)
	var count uint32
	err := windows.ReadConsole(windows.Handle(file.Fd()), &units[0], uint32(len(units)), &count, nil)
	if err != nil && err != windows.ERROR_OPERATION_ABORTED {
		return "", err
	}
	typed := string(utf16.Decode(units[:count]))
	if strings.HasPrefix(typed, controlD) || strings.HasPrefix(typed, controlZ) {
		return "", io.EOF
	}
	return strings.ReplaceAll(typed, "\r\n", "\n"), nil
}
