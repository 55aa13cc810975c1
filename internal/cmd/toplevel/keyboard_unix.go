//go:build unix

package toplevel

import (
	"os"

	"golang.org/x/sys/unix"
)

const editorReadsBytes = true

// awaitInput reports whether a read would return at once. If patient, it waits a moment for that.
func awaitInput(file *os.File, patient bool) bool {
	var readable unix.FdSet
	var wait unix.Timeval
	if patient {
		wait.Usec = 100_000
	}
	fd := int(file.Fd())
	readable.Set(fd)
	n, err := unix.Select(fd+1, &readable, nil, nil, &wait)
	return err != unix.EINTR && (err != nil || n > 0)
}
